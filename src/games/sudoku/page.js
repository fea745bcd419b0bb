// Sudoku: select a cell, then type a digit or press the pad. In Notes mode a digit is a pencil mark.

import { add, addBoard, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */

/** @param {Deal} deal @returns {number[]} each cell's box */
function plainBoxes({ size, box, answer }) {
  return answer.map((_, at) => Math.floor(at / size / box[0]) * size + Math.floor((at % size) / box[1]));
}

/**
 * The same puzzle with ragged boxes. Boxes that lie one above the other trade two cells that hold the same digit.
 * @param {Deal} deal @returns {Deal}
 */
function jigsaw(deal) {
  const { size, box, answer } = deal;
  const groups = plainBoxes(deal);
  for (let row = box[0]; row < size; row += box[0]) {
    for (let col = 0; col < size; col += box[1]) {
      const lower = Array.from({ length: box[1] }, (_, nth) => row * size + col + nth);
      const pairs = lower.flatMap((above) => lower.map((below) => [above - size, below]));
      const [a, b] = pairs.find(([above, below]) => answer[above] === answer[below]) ?? [0, 0];
      [groups[a], groups[b]] = [groups[b], groups[a]];
    }
  }
  return { ...deal, groups };
}

/** @param {Deal} deal @param {Table} table @returns {{digits: number[], pencil: Set<number>[]}} */
function opening({ size, cells, answer }, { switches }) {
  const digits = [...(switches.solved ? answer : cells)];
  const pencil = cells.map(() => new Set());
  if (switches.started) {
    const open = cells.flatMap((given, at) => (given ? [] : [at]));
    [open[0], open[3], open[6]].forEach((at) => (digits[at] = answer[at]));
    [open[2], open[open.length - 2]].forEach((at) => (digits[at] = (answer[at] % size) + 1));
    pencil[open[4]].add(1).add(size);
  }
  return { digits, pencil };
}

/** @param {HTMLElement} cell @param {number} digit @param {number[]} pencil @returns {void} */
function show(cell, digit, pencil) {
  cell.textContent = digit ? String(digit) : "";
  if (digit || pencil.length === 0) return;
  const small = add(cell, "div", "pencil");
  for (let each = 1; each <= 9; each++) add(small, "span", "").textContent = pencil.includes(each) ? String(each) : "";
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playSudoku(parent, deal, table) {
  const { size, answer } = deal;
  const { hover, ratings, keyless, chat, padfirst, toggle } = table.switches;
  const boxes = deal.groups ?? plainBoxes(deal);
  table.lateCell = deal.cells.lastIndexOf(0, size * (size - 1));
  parent.classList.toggle("tinting", hover > 0);
  parent.style.setProperty("--fade", `${hover}ms`);
  const cells = addBoard(parent, "sudoku", size, boxes);
  const { digits, pencil } = opening(deal, table);
  let chosen = -1;
  /** The digit that a click on a cell enters, if the pad comes first. */
  let armed = 1;
  let notes = table.switches.notes > 0;

  /** @param {number} a @param {number} b @returns {boolean} */
  const peers = (a, b) => a !== b && (a % size === b % size || Math.floor(a / size) === Math.floor(b / size) || boxes[a] === boxes[b]);

  /** @returns {void} */
  function changed() {
    const now = { digits: [...digits], pencil: pencil.map((marks) => [...marks]), chosen, notes };
    table.paint(() => {
      cells.forEach((cell, at) => {
        show(cell, now.digits[at], now.pencil[at]);
        cell.classList.toggle("chosen", at === now.chosen);
        cell.classList.toggle("conflict", now.digits.some((digit, other) => digit === now.digits[at] && peers(at, other)));
      });
      notesButton.setAttribute("aria-pressed", String(now.notes));
    });
    if (!record.won && digits.every((digit, at) => digit === answer[at])) table.win();
  }

  /** @param {number} digit 0 erases @returns {void} */
  function enter(digit) {
    if (chosen < 0 || deal.cells[chosen] || record.won) return;
    if (notes && digit) {
      if (!pencil[chosen].delete(digit)) pencil[chosen].add(digit);
      return;
    }
    if (digits[chosen] === answer[chosen] && digit !== answer[chosen]) record.undone += 1;
    digits[chosen] = digit;
    pencil[chosen].clear();
    table.moved();
  }

  /** @param {HTMLElement} element @param {() => unknown} act @returns {HTMLElement} */
  function onClick(element, act) {
    element.addEventListener("click", (event) => {
      if (table.takes(event)) act();
      changed();
    });
    return element;
  }

  /** @param {HTMLElement} row @param {string} textContent @param {() => unknown} act @returns {HTMLElement} */
  const addButton = (row, textContent, act) => onClick(Object.assign(add(row, "button", ""), { textContent }), act);

  /** @param {number} at @returns {void} */
  function choose(at) {
    chosen = toggle && chosen === at ? -1 : at;
    if (!padfirst) return;
    enter(armed);
    chosen = -1;
  }

  cells.forEach((cell, at) => onClick(cell, () => choose(at)).classList.toggle("given", deal.cells[at] > 0));
  const [pad, tools] = [add(parent, "div", ratings ? "pad ratings" : "pad"), add(parent, "div", "tools")];
  for (let digit = 1; digit <= size; digit++) addButton(pad, String(digit), () => ratings || enter((armed = digit)));
  const notesButton = addButton(tools, "Notes", () => (notes = !notes));
  addButton(tools, "Erase", () => enter(0));

  window.addEventListener("keydown", ({ key, ctrlKey, altKey, metaKey, target }) => {
    if (keyless || chat || ctrlKey || altKey || metaKey || target instanceof HTMLInputElement) return;
    if (/^[1-9]$/.test(key) && Number(key) <= size) enter(Number(key));
    else if (key === "Backspace" || key === "Delete") enter(0);
    else if (key === "n") notes = !notes;
    changed();
  });
  changed();
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 6,
  rules: "Each digit once in every row, column and box. Select a cell, then type or use the pad.",
  switches: {
    variant: "A jigsaw board",
    keyless: "Ignore the keyboard",
    padfirst: "Choose the digit on the pad first, and then the cell",
    toggle: "A click on the selected cell deselects it",
    notes: "Start in Notes mode",
    hover: "Tint the cell under the pointer, and fade it over (ms)",
    ratings: "Rating buttons in place of the number pad",
    mask: "Cover the number pad after (moves)",
  },
  async prepare(deal, { variant }) {
    const plain = { ...deal, box: deal.facts.box };
    return variant ? jigsaw(plain) : plain;
  },
  play: playSudoku,
};
