// Patches: drag from a corner to the opposite one. A click removes a patch, and a drag across one is refused.

import { followDrags } from "../../practice/page/drags.js";
import { add, addBoard, find, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */
/** @typedef {[row: number, col: number, shape: string, area: number | null]} Clue */
/** @typedef {number[]} Patch Its row, column, height and width. */

const COLOURS = "0A84E0 E8501E 139A50 8050E0 C08A00 0C96A8 E0406C 5A7A1E 3A50B8 E07400 B030A8 8A5A40 C82020 5F7890".split(" ");
/**
 * The width and the height of each rectangle of a badge, in cells.
 * @type {Record<string, number[][]>}
 */
const BADGES = { square: [[0.6, 0.6]], wide: [[0.75, 0.5]], tall: [[0.5, 0.75]], any: [[0.75, 0.5], [0.5, 0.75]] };
const INSET = 0.05;
const POP_UP_TIME = 1200;
const STRIPES = `<pattern id="stripes" width="0.2" height="0.2" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
  <rect class="stripe" width="0.06" height="0.2"/></pattern>`;

/** @param {Patch} patch @param {number} row @param {number} col @returns {boolean} */
const holds = ([top, left, height, width], row, col) => row >= top && row < top + height && col >= left && col < left + width;
/** @param {Patch} a @param {Patch} b @returns {boolean} */
const overlap = (a, b) => [0, 1].every((axis) => a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);
/** @param {Patch[]} patches @param {Patch} patch @returns {boolean} */
const isAmong = (patches, patch) => patches.some((other) => String(other) === String(patch));
/** @param {number} clue @returns {string} */
const colourOf = (clue) => `#${COLOURS[clue % COLOURS.length]}`;

/** @param {Clue[]} clues @param {Patch} patch @returns {boolean} whether it holds one clue, and fits that */
function fits(clues, patch) {
  const [held, [, , height, width]] = [clues.filter(([row, col]) => holds(patch, row, col)), patch];
  const shape = height === width ? "square" : height < width ? "wide" : "tall";
  return held.length === 1 && ["any", shape].includes(held[0][2]) && [null, height * width].includes(held[0][3]);
}

/** @param {Clue} clue @param {string} colour @returns {string} */
function badge([row, col, shape, area], colour) {
  const parts = BADGES[shape].map(([width, height]) => {
    return `<rect class="${shape}" x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="0.06"/>`;
  });
  const text = `<text transform="scale(${area !== null && area > 9 ? 0.016 : 0.02})" y="6.7">${area ?? ""}</text>`;
  return `<g class="badge" fill="${colour}" transform="translate(${col + 0.5} ${row + 0.5})">${parts.join("")}${text}</g>`;
}

/** @param {Clue[]} clues @param {Patch} patch @param {boolean} isWrong @returns {string} */
function patchShape(clues, patch, isWrong) {
  const [row, col, height, width] = patch;
  const clue = clues.findIndex(([y, x]) => holds(patch, y, x));
  const colour = clue < 0 ? "#8a8a8a" : colourOf(clue);
  const place = `x="${col + INSET}" y="${row + INSET}" width="${width - 2 * INSET}" height="${height - 2 * INSET}" rx="0.1"`;
  const label = `<g class="label" color="${colour}" transform="translate(${col + width / 2} ${row + height / 2}) scale(0.01)">
    <rect x="-13" y="-13" width="26" height="26" rx="6"/><text y="6">${height * width}</text></g>`;
  if (isWrong) return `<rect class="patch wrong" ${place}/><rect ${place} fill="url(#stripes)"/>${label}`;
  return `<rect class="patch" ${place} fill="${colour}" stroke="${colour}"/>${label}`;
}

/**
 * A started board has one right patch, and one that is a row or a column short.
 * @param {Patch[]} solution @param {Table} table @returns {Patch[]}
 */
function opening(solution, { switches }) {
  if (!switches.started) return switches.solved ? [...solution] : [];
  const [[row, col, height, width], right] = [...solution].sort((a, b) => b[2] * b[3] - a[2] * a[3]);
  return [right, height > width ? [row, col, height - 1, width] : [row, col, height, width - 1]];
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playPatches(parent, { size, facts }, table) {
  /** @type {{clues: Clue[], solution: Patch[]}} */
  const { clues, solution } = { clues: facts.clues, solution: facts.solution };
  const [largest] = [...solution].sort((a, b) => b[2] + b[3] - a[2] - a[3]);
  table.lateCell = largest[0] * size + largest[1];
  addBoard(parent, "patches", size, Array(size * size).fill(0));
  const layer = add(find("#game .board"), "div", "layer");
  const lines = Array.from({ length: size - 1 }, (_, line) => `M0 ${line + 1}h${size}M${line + 1} 0v${size}`).join("");
  const badges = clues.map((clue, nth) => badge(clue, colourOf(nth))).join("");
  layer.innerHTML = `<svg viewBox="0 0 ${size} ${size}">${STRIPES}<path class="rule" d="${lines}"/><g id="drawn"></g>${badges}</svg>`;
  let drawn = opening(solution, table);
  let anchor = 0;
  const { sweep, grow } = table.switches;
  /** @type {Patch | null} */
  let preview = null;
  /** @type {Patch | undefined} the patch that a drag makes larger */
  let base;

  /** @returns {void} */
  function changed() {
    const won = solution.every((patch) => isAmong(drawn, patch));
    const shapes = drawn.map((patch) => patchShape(clues, patch, !grow && !fits(clues, patch)));
    if (preview) shapes.push(patchShape(clues, preview, false));
    table.paint(() => {
      layer.querySelectorAll("#drawn").forEach((group) => (group.innerHTML = shapes.join("")));
      parent.classList.toggle("won", won);
    });
    if (won) table.win();
  }

  /** @param {Patch} patch @returns {void} */
  function commit(patch) {
    if (drawn.some((other) => overlap(patch, other))) return;
    drawn.push(patch);
    table.moved();
    if (grow || fits(clues, patch)) return;
    const popUp = Object.assign(add(find("#stage"), "div", "pop-up"), { textContent: "That patch does not fit a clue" });
    setTimeout(() => popUp.remove(), POP_UP_TIME);
  }

  /** @returns {void} */
  function removeAtAnchor() {
    const clicked = drawn.find((patch) => holds(patch, Math.floor(anchor / size), anchor % size));
    if (clicked && isAmong(solution, clicked)) record.undone += 1;
    drawn = drawn.filter((patch) => patch !== clicked);
  }

  followDrags(table, {
    press(at) {
      anchor = at;
    },
    enter(at) {
      const [row, col] = [Math.floor(anchor / size), anchor % size];
      if ((sweep || grow) && !clues.some((clue) => clue[0] === row && clue[1] === col)) return;
      if (grow && !preview) base = drawn.find((patch) => holds(patch, row, col));
      drawn = drawn.filter((patch) => patch !== base);
      const [top, left, height, width] = (sweep && preview) || base || [row, col, 1, 1];
      const [rows, cols] = [[top, top + height - 1, Math.floor(at / size)], [left, left + width - 1, at % size]];
      const [first, last] = [Math.min, Math.max].map((pick) => [pick(...rows), pick(...cols)]);
      preview = [...first, last[0] - first[0] + 1, last[1] - first[1] + 1];
      changed();
    },
    release() {
      if (preview) commit(preview);
      else removeAtAnchor();
      preview = null;
      changed();
    },
  });
  changed();
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 6,
  rules: "Drag rectangles that cover the board, each with one clue to its shape or area. Click a patch to remove it.",
  switches: {
    skip: "Miss cells of a drag at random (%)",
    slip: "Lose the drag after (cells)",
    sweep: "A drag starts on the clue, and takes in all that it passes",
    grow: "A drag starts on the clue, and a second makes the patch larger",
  },
  async prepare(deal) {
    for (const shape of Object.keys(BADGES)) {
      add(find("#examples"), "div", "legend").innerHTML = `<svg viewBox="0 0 1 1">${badge([0, 0, shape, null], "#8a8a8a")}</svg>${shape}`;
    }
    return deal;
  },
  play: playPatches,
};
