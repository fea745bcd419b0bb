// Wend: drag each word from its first letter. A right word locks, and a click on another's first letter takes it away.

import { followDrags } from "../../practice/page/drags.js";
import { add, addBoard, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */
/** @typedef {{size: number, letters: string, solution: number[][]}} Puzzle Cells go by their index. */

const BANDS = ["#00b4d0", "#f68e00", "#4eba0e", "#a75ae6", "#f43f72", "#6f70f1", "#eeb500", "#00b382"];
/** The page has no word list, so any letters stay on the board, if they are at least this many. */
const SHORTEST = 3;

/** @param {Puzzle} puzzle @param {number} a @param {number} b @returns {boolean} */
function isOpen({ size, letters }, a, b) {
  const distance = Math.abs(Math.floor(a / size) - Math.floor(b / size)) + Math.abs((a % size) - (b % size));
  return distance === 1 && /[A-Z]/.test(letters[b] ?? "");
}

/** @param {Puzzle} puzzle @param {number[]} word @returns {number} its row of slots, or -1 if it is not right */
function rowOf({ solution }, word) {
  return solution.findIndex((right) => right.join() === word.join());
}

/** @param {number[][]} points @param {string} colour @returns {string} */
function band(points, colour) {
  const chevrons = points.slice(1).map(([x, y], step) => {
    const [across, down] = [x - points[step][0], y - points[step][1]];
    const turn = `translate(${x - across / 2} ${y - down / 2}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
    return `<path class="chevron" transform="${turn}" d="M-.04 -.09L.04 0L-.04 .09"/>`;
  });
  const ring = `<circle transform="translate(${points[0]})" r="0.33" fill="${colour}" stroke="#fffc" stroke-width="0.035"/>`;
  return `<path stroke="${colour}" stroke-width="0.6" d="M${points.join("L")}"/>${ring}${chevrons.join("")}`;
}

/**
 * Adds a board and its slots, and returns what draws words on them. The word in hand is not yet judged.
 * @param {Element} parent @param {Puzzle} puzzle @param {boolean} hasSlots
 * @returns {(words: number[][], inHand: number, cursor: number) => void}
 */
function addWendBoard(parent, puzzle, hasSlots) {
  const { size, letters, solution } = puzzle;
  const cells = addBoard(parent, "wend", size, Array(size * size).fill(0));
  const layer = add(cells[0].parentElement ?? parent, "div", "layer");
  const slots = Object.assign(add(parent, "div", "slots"), { hidden: !hasSlots });
  const rows = solution.map((word) => ({ word, row: add(slots, "div", "") }));
  /** @param {number} at @returns {number[]} */
  const middle = (at) => [(at % size) + 0.5, Math.floor(at / size) + 0.5];
  /** @param {number[]} word @returns {string} */
  const colour = (word) => BANDS[word[0] % BANDS.length];
  return (words, inHand, cursor) => {
    const found = words.filter((word, nth) => nth !== inHand && rowOf(puzzle, word) >= 0);
    const groups = cells.map((_, at) => (letters[at] === "#" ? -2 : found.findIndex((word) => word.includes(at))));
    const outlines = groups.map((group, at) => {
      const [x, y] = middle(at);
      const right = x < size - 1 && groups[at + 1] !== group ? `M${x + 0.5} ${y - 0.5}v1` : "";
      return right + (y < size - 1 && groups[at + size] !== group ? `M${x - 0.5} ${y + 0.5}h1` : "");
    });
    const texts = [...letters].map((letter, at) => {
      const kind = words.some((word) => word.includes(at)) ? "drawn" : "";
      return letter === "#" ? "" : `<text class="${kind}" transform="translate(${middle(at)}) scale(0.021)" y="6">${letter}</text>`;
    });
    const bands = words.map((word) => band(word.map(middle), colour(word))).join("");
    layer.innerHTML = `<svg viewBox="0 0 ${size} ${size}"><path class="outline" d="${outlines.join("")}"/>${bands}${texts.join("")}</svg>`;
    cells.forEach((cell, at) => {
      cell.classList.toggle("wall", letters[at] === "#");
      cell.classList.toggle("found", groups[at] >= 0);
      cell.classList.toggle("cursor", at === cursor);
      if (groups[at] >= 0) cell.style.setProperty("--band", colour(found[groups[at]]));
    });
    for (const { word, row } of rows) {
      const isFound = found.some((own) => own[0] === word[0]);
      row.replaceChildren();
      word.forEach((at) => (add(row, "span", "").textContent = isFound ? letters[at] : ""));
      if (isFound) row.style.setProperty("--band", colour(word));
    }
  };
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playWend(parent, { size, facts }, table) {
  const { keys, noslots, started, solved } = table.switches;
  /** @type {number[][][]} */
  const paths = facts.solution;
  const solution = paths.map((path) => path.map(([row, col]) => row * size + col));
  const puzzle = { size, letters: facts.cells.join(""), solution };
  const longest = solution[solution.length - 1];
  table.lateCell = longest[longest.length - 3];
  const draw = addWendBoard(parent, puzzle, !noslots);
  const opening = solved ? solution : started ? [solution[0], longest.slice(1, 5).reverse()] : [];
  let words = opening.map((word) => [...word]);
  /**
   * The word that is being drawn.
   * @type {number[] | undefined}
   */
  let inHand;
  let cursor = -1;

  /** @returns {void} */
  function changed() {
    const [picture, nth, at] = [words.map((word) => [...word]), inHand ? words.indexOf(inHand) : -1, cursor];
    table.paint(() => draw(picture, nth, at));
    if (!inHand && words.filter((word) => rowOf(puzzle, word) >= 0).length === solution.length) table.win();
  }

  /** @param {number} at @returns {void} */
  function begin(at) {
    const old = words.find((word) => word.includes(at));
    if (puzzle.letters[at] === "#" || (old && rowOf(puzzle, old) >= 0)) return;
    inHand = old ?? [at];
    inHand.length = inHand.indexOf(at) + 1;
    if (!old) words.push(inHand);
    changed();
  }

  /** @param {number} at @returns {void} */
  function goTo(at) {
    if (!inHand || !isOpen(puzzle, inHand[inHand.length - 1], at)) return;
    if (at === inHand[inHand.length - 2]) inHand.pop();
    else if (words.some((word) => word.includes(at))) return;
    else inHand.push(at);
    changed();
    table.moved();
  }

  /** @returns {void} */
  function end() {
    words = words.filter((word) => word.length >= SHORTEST);
    inHand = undefined;
    changed();
  }

  window.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size, Enter: 0, " ": 0 }[event.key];
    if (step === undefined || cursor < 0 || record.won) return;
    event.preventDefault();
    if (step === 0) return inHand ? end() : begin(cursor);
    goTo(cursor + step);
    cursor = inHand ? inHand[inHand.length - 1] : isOpen(puzzle, cursor, cursor + step) ? cursor + step : cursor;
    changed();
  });
  let isDragging = false;
  followDrags(table, {
    press(at) {
      end();
      isDragging = !keys || words.some((word) => word[0] === at);
      cursor = keys ? at : -1;
      if (isDragging) begin(at);
      else changed();
    },
    enter(at) {
      if (!keys) goTo(at);
    },
    release() {
      if (isDragging) end();
    },
  });
  changed();
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 6,
  rules: "Drag words through the letters, one for each row of slots, until every letter is used once.",
  switches: {
    skip: "Miss cells of a drag at random (%)",
    slip: "Lose the drag after (cells)",
    keys: "A click only selects: Enter and the arrow keys draw",
    noslots: "Hide the slots",
  },
  async prepare(deal) {
    return deal;
  },
  play: playWend,
};
