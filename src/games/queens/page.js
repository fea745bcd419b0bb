// Queens: a click cycles empty, cross, queen; dragging paints crosses.

import { addBoard, fetchDeal, find, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */

const [EMPTY, CROSS, QUEEN] = [0, 1, 2];
const FILLS = "BBA3E2 FFC992 96BEFF B3DFA0 DFDFDF FF7B60 E6F388 B9B29E DFA0BF A3D2D8 62EFEA 5FB878 E3B63C 7F8FE0".split(" ");
/** A press that travels further than this many pixels is a drag. */
const DRAG = 10;
const CONFLICT_DELAY = 900;
const EXAMPLE_SIZE = 5;
const TUTORIAL_STEP = 700;
/** The drawing of each mark. */
const SHAPES = [
  "",
  '<svg class="cross" viewBox="0 0 10 10"><path d="M1 1l8 8M9 1l-8 8"/></svg>',
  '<svg class="crown" viewBox="0 0 24 24"><path d="M1 6.5l6 4.5 5-8 5 8 6-4.5-2.5 11h-17zM3.5 19h17v2.5h-17z"/></svg>',
];
/** A Star Battle board with two stars in each row, column and region: its regions, and its only solution. */
const TWO_STARS = {
  cells: "6664444466644333666455556615555571111555771115257700122200000222",
  answer: "0101000000000101010100000000010110100000000010101010000000001010",
};

/** @returns {Omit<Deal, "facts">} */
function twoStars() {
  return { size: 8, cells: [...TWO_STARS.cells].map(Number), answer: [...TWO_STARS.answer].map(Number), box: [8, 8] };
}

/** @param {Element} parent @param {Deal} deal @returns {HTMLElement[]} */
function addQueensBoard(parent, deal) {
  const cells = addBoard(parent, "queens", deal.size, deal.cells);
  cells.forEach((cell, at) => cell.style.setProperty("--fill", `#${FILLS[deal.cells[at]]}`));
  return cells;
}

/** @param {HTMLElement} cell @param {number} mark @returns {void} */
function show(cell, mark) {
  if (cell.dataset.mark === String(mark)) return;
  cell.dataset.mark = String(mark);
  cell.innerHTML = SHAPES[mark];
}

/**
 * A board to look at, with its first `queens` queens.
 * @param {Element} parent @param {Deal} deal @param {number} queens @returns {void}
 */
function showExample(parent, deal, queens) {
  addQueensBoard(parent, deal).forEach((cell, at) => show(cell, deal.answer[at] && at < queens * deal.size ? QUEEN : EMPTY));
}

/** @param {Deal} deal @param {number} a @param {number} b @returns {boolean} */
function attacks({ size, cells }, a, b) {
  const [down, across] = [Math.abs(Math.floor(a / size) - Math.floor(b / size)), Math.abs((a % size) - (b % size))];
  return a !== b && (down === 0 || across === 0 || cells[a] === cells[b] || (down === 1 && across === 1));
}

/** @param {Deal} deal @param {Table} table @returns {{marks: number[], locked: number[]}} */
function opening({ size, answer }, { switches }) {
  const right = answer.flatMap((queen, at) => (queen ? [at] : []));
  const marks = answer.map((queen) => (queen && switches.solved ? QUEEN : EMPTY));
  const locked = switches.locked ? [right[1], right[size - 1]] : [];
  if (switches.started) {
    /** @param {number} at @param {number} by @returns {number} */
    const along = (at, by) => at - (at % size) + ((at + by) % size);
    [right[2], along(right[0], 1), along(right[4], 3)].forEach((at) => (marks[at] = CROSS));
    [right[0], along(right[3], 2), along(right[4], 1)].forEach((at) => (marks[at] = QUEEN));
  }
  locked.forEach((at) => (marks[at] = QUEEN));
  return { marks, locked };
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playQueens(parent, deal, table) {
  const { auto, buttons, direct, still, variant } = table.switches;
  table.lateCell = deal.answer.indexOf(1, (deal.size - 2) * deal.size);
  const cells = addQueensBoard(parent, deal);
  const { marks, locked } = opening(deal, table);
  /** @type {{at: number, x: number, y: number, dragged: boolean} | null} */
  let press = null;
  let conflictTimer = 0;

  /** @param {number} at @returns {boolean} */
  const attacked = (at) => marks.some((mark, other) => mark === QUEEN && attacks(deal, at, other));
  /** @param {number} at @returns {number} */
  const shown = (at) => (marks[at] === EMPTY && auto && attacked(at) ? CROSS : marks[at]);

  /** @returns {void} */
  function changed() {
    const picture = marks.map((_, at) => shown(at));
    const clashing = marks.flatMap((mark, at) => (mark === QUEEN && attacked(at) && !variant ? [deal.cells[at]] : []));
    const won = marks.every((mark, at) => (mark === QUEEN) === (deal.answer[at] === 1));
    table.paint(() => {
      cells.forEach((cell, at) => show(cell, picture[at]));
      cells.forEach((cell, at) => clashing.includes(deal.cells[at]) || cell.classList.remove("conflict"));
      parent.classList.toggle("won", won);
      clearTimeout(conflictTimer);
      const stripe = () => cells.forEach((cell, at) => cell.classList.toggle("conflict", clashing.includes(deal.cells[at])));
      conflictTimer = setTimeout(stripe, CONFLICT_DELAY);
    });
    if (won) table.win();
  }

  /** @param {number} at @param {number} button @returns {void} */
  function cycle(at, button) {
    if (marks[at] === QUEEN && deal.answer[at]) record.undone += 1;
    const own = button === 2 ? QUEEN : CROSS;
    if (buttons || direct) marks[at] = marks[at] === own ? EMPTY : own;
    else marks[at] = (shown(at) + 1) % 3;
    changed();
    if (marks[at] === QUEEN) table.moved();
  }

  parent.addEventListener("contextmenu", (event) => event.preventDefault());
  cells.forEach((cell, at) => {
    cell.addEventListener("mousedown", (event) => (press = { at, x: event.x, y: event.y, dragged: false }));
    cell.addEventListener("dblclick", () => table.switches.double && marks[at] === QUEEN && cycle(at, 0));
    cell.addEventListener("mousemove", (event) => {
      if (!press || !event.buttons || record.won || still) return;
      press.dragged = press.dragged || Math.hypot(event.x - press.x, event.y - press.y) > DRAG;
      if (!press.dragged) return;
      [press.at, at].forEach((painted) => (marks[painted] = marks[painted] || CROSS));
      changed();
    });
    cell.addEventListener("mouseup", (event) => {
      const clicked = press?.at === at && !press.dragged && (buttons || event.button === (direct ? 2 : 0));
      press = null;
      if (clicked && table.takes(event) && !locked.includes(at)) cycle(at, event.button);
    });
  });
  changed();
}

/** @param {Deal} deal @returns {Deal} with each cell's region, from 0 */
const withRegions = (deal) => ({ ...deal, cells: [...deal.facts.regions.join("")].map((letter) => letter.charCodeAt(0) - 65) });

/** @param {boolean} tutorial @returns {Promise<void>} */
async function showExamples(tutorial) {
  const examples = await Promise.all([1, 2, 3].map((seed) => fetchDeal("queens", EXAMPLE_SIZE, seed).then(withRegions)));
  examples.forEach((example, nth) => showExample(find("#examples"), example, 2 * nth + 1));
  if (!tutorial) return;
  let queens = 0;
  const step = () => {
    find("#lesson").replaceChildren();
    showExample(find("#lesson"), examples[0], queens++ % (EXAMPLE_SIZE + 1));
  };
  step();
  setInterval(step, TUTORIAL_STEP);
  find("#dialog h2").textContent = "How to play";
  find("#cover").hidden = false;
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 9,
  rules: "One queen in each row, column and colour. No two may touch. Click once for a cross and twice for a queen.",
  switches: {
    variant: "A two-star board",
    locked: "Two are locked",
    auto: "Auto-place crosses",
    direct: "One right-click places a queen",
    buttons: "A click places a cross, and a right-click a queen",
    double: "A double click takes its queen off again",
    tutorial: "Open the tutorial",
  },
  async prepare(deal, { variant, tutorial }) {
    await showExamples(tutorial > 0);
    return variant ? { ...deal, ...twoStars() } : withRegions(deal);
  },
  play: playQueens,
};
