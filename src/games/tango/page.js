// Tango: a click cycles empty, sun, moon. Givens ignore it.

import { addBoard, fetchDeal, find, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */

const EMPTY = 0;
const CONFLICT_DELAY = 900;
const EXAMPLE_SIZE = 4;
/** The drawing of each mark, in the usual icons and in a special edition's. */
const SHAPES = [
  ["", '<circle class="sun" cx="12" cy="12" r="10.5"/>', '<path class="moon" d="M13 2a10 10 0 1 1-11 13a9 9 0 0 0 11-13z"/>'],
  ["", '<path fill="#e0503c" d="M12 22L3 12a5.5 5.5 0 0 1 9-6a5.5 5.5 0 0 1 9 6z"/>', '<path fill="#2f9e7a" d="M12 1l8 11-8 11-8-11z"/>'],
];
/** @type {Record<string, string>} */
const SIGNS = { "=": "M1.5 3.3h7M1.5 6.7h7", x: "M2.3 2.3l5.4 5.4M7.7 2.3l-5.4 5.4" };

/** @param {HTMLElement} cell @param {number} mark @param {number} icons @returns {void} */
function show(cell, mark, icons) {
  if (cell.dataset.mark === String(mark)) return;
  cell.dataset.mark = String(mark);
  cell.querySelector(".symbol")?.remove();
  if (mark) cell.insertAdjacentHTML("beforeend", `<svg class="symbol" viewBox="0 0 24 24">${SHAPES[icons ? 1 : 0][mark]}</svg>`);
}

/** @param {Element} parent @param {Deal} deal @param {boolean} shaded @returns {HTMLElement[]} */
function addTangoBoard(parent, { size, cells: givens, facts }, shaded) {
  const cells = addBoard(parent, "tango", size, Array(size * size).fill(0));
  cells.forEach((cell, at) => cell.classList.toggle("given", shaded && givens[at] !== EMPTY));
  for (const [row, col, otherRow, , sign] of facts.signs) {
    const drawing = `<svg class="sign ${row === otherRow ? "right" : "below"}" viewBox="0 0 10 10"><path d="${SIGNS[sign]}"/></svg>`;
    cells[row * size + col].insertAdjacentHTML("beforeend", drawing);
  }
  return cells;
}

/**
 * The cells of every three alike together.
 * @param {number[]} marks @param {number} size @returns {number[]}
 */
function triples(marks, size) {
  const runs = marks.flatMap((_, at) => [at % size < size - 2 ? [at, at + 1, at + 2] : [], [at, at + size, at + 2 * size]]);
  return runs.filter((run) => run.every((at) => marks[at] && marks[at] === marks[run[0]])).flat();
}

/** @param {Deal} deal @param {Table} table @returns {number[]} */
function opening({ cells, answer }, { switches }) {
  const marks = [...(switches.solved ? answer : cells)];
  const open = cells.flatMap((given, at) => (given ? [] : [at]));
  // Two right symbols and two wrong ones.
  if (switches.started) open.slice(0, 4).forEach((at, nth) => (marks[at] = nth % 2 ? 3 - answer[at] : answer[at]));
  return marks;
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playTango(parent, deal, table) {
  const { icons, unshaded } = table.switches;
  table.lateCell = deal.cells.lastIndexOf(EMPTY, (deal.size - 1) * deal.size - 2);
  const cells = addTangoBoard(parent, deal, !unshaded);
  const marks = opening(deal, table);
  const left = [...marks];
  let conflictTimer = 0;

  /** @returns {void} */
  function changed() {
    const [picture, clashing] = [[...marks], triples(marks, deal.size)];
    const won = marks.every((mark, at) => mark === deal.answer[at]);
    table.paint(() => {
      cells.forEach((cell, at) => show(cell, picture[at], icons));
      cells.forEach((cell, at) => clashing.includes(at) || cell.classList.remove("conflict"));
      parent.classList.toggle("won", won);
      clearTimeout(conflictTimer);
      conflictTimer = setTimeout(() => clashing.forEach((at) => cells[at].classList.add("conflict")), CONFLICT_DELAY);
    });
    if (won) table.win();
  }

  /** @param {MouseEvent} event @param {number} at @returns {void} */
  function click(event, at) {
    event.preventDefault();
    if (!table.takes(event) || deal.cells[at] !== EMPTY) return;
    if (left[at] === deal.answer[at]) record.undone += 1;
    const own = event.type === "click" ? 1 : 2;
    if (table.switches.buttons) marks[at] = marks[at] === own ? EMPTY : own;
    else marks[at] = (marks[at] + 1) % 3;
    changed();
    if (marks[at] === deal.answer[at]) table.moved();
  }

  parent.classList.toggle("hovering", table.switches.hover > 0);
  cells.forEach((cell, at) => {
    cell.onclick = (event) => click(event, at);
    if (table.switches.buttons) cell.oncontextmenu = (event) => click(event, at);
  });
  changed();
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 6,
  rules: "Half suns and half moons in each row and column, and never three alike together. = joins equals and x opposites.",
  switches: {
    icons: "Special icons",
    unshaded: "Givens are not shaded",
    hover: "Tint the cell under the pointer",
    buttons: "A click places a sun, and a right-click a moon",
  },
  async prepare(deal, { icons }) {
    const example = await fetchDeal("tango", EXAMPLE_SIZE, 1);
    addTangoBoard(find("#examples"), example, true).forEach((cell, at) => show(cell, example.answer[at], icons));
    return deal;
  },
  play: playTango,
};
