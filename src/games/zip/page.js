// Zip: drag from the path's head through every cell. A backward drag or a press on the path takes it back.

import { followDrags } from "../../practice/page/drags.js";
import { add, addBoard, fetchDeal, find, record } from "../../practice/page/table.js";

/** @typedef {import("../../practice/page/table.js").Deal} Deal */
/** @typedef {import("../../practice/page/table.js").Table} Table */
/** @typedef {{size: number, numbers: number[], walls: number[][], solution: number[]}} Puzzle Cells go by their index. */

const EXAMPLE_SIZE = 3;
const BAND = 0.63;
/** How far the hue turns from the path's start to its end, in degrees. */
const HUE_TURN = 50;

/** @param {Deal} deal @returns {Puzzle} */
function puzzleOf({ size, facts }) {
  /** @param {number[]} cell @returns {number} */
  const index = ([row, col]) => row * size + col;
  /** @type {number[][]} */
  const walls = facts.walls;
  return {
    size,
    numbers: facts.numbers.map(index),
    walls: walls.map((wall) => [index(wall), index(wall.slice(2))]),
    solution: facts.solution.map(index),
  };
}

/** @param {Puzzle} puzzle @param {number} a @param {number} b @returns {boolean} */
function isOpen({ size, walls }, a, b) {
  const distance = Math.abs(Math.floor(a / size) - Math.floor(b / size)) + Math.abs((a % size) - (b % size));
  return distance === 1 && !walls.some((wall) => wall.includes(a) && wall.includes(b));
}

/**
 * Adds a board, and returns what draws a path on it.
 * @param {Element} parent @param {Puzzle} puzzle @returns {(path: number[]) => void}
 */
function addZipBoard(parent, { size, numbers, walls, solution }) {
  const cells = addBoard(parent, "zip", size, Array(size * size).fill(0));
  const layer = add(cells[0].parentElement ?? parent, "div", "layer");
  /** @param {number} at @returns {number[]} */
  const middle = (at) => [(at % size) + 0.5, Math.floor(at / size) + 0.5];
  const [radius, wall] = [Math.min(Math.max(0.045 * size, 0.275), 0.36), Math.min(Math.max(0.03 * size, 0.18), 0.24)];
  const wallShapes = walls.map(([a, b]) => {
    const [x, y] = middle(b);
    return `<path class="wall" stroke-width="${wall}" d="M${x - 0.5} ${y - 0.5}${b === a + 1 ? "v1" : "h1"}"/>`;
  });
  const discs = numbers.map((at, nth) => {
    const text = `<text transform="scale(${radius / 16})" y="7">${nth + 1}</text>`;
    return `<g transform="translate(${middle(at)})"><g class="disc"><circle r="${radius}"/>${text}</g></g>`;
  });
  layer.innerHTML = `<svg viewBox="0 0 ${size} ${size}"><g class="band"></g>${wallShapes.join("")}${discs.join("")}</svg>`;
  const firstHue = (solution[1] * 67) % 360;
  /** @param {number} step @returns {string} */
  const colour = (step) => `hsl(${firstHue + (HUE_TURN * step) / solution.length} 72% 48%)`;
  return (path) => {
    const links = path.slice(1).map((at, step) => {
      return `<path stroke="${colour(step)}" stroke-width="${BAND}" d="M${middle(path[step])}L${middle(at)}"/>`;
    });
    layer.querySelectorAll(".band").forEach((band) => (band.innerHTML = links.join("")));
    layer.querySelectorAll(".disc").forEach((disc, nth) => disc.classList.toggle("reached", path.indexOf(numbers[nth]) > 0));
    cells.forEach((cell, at) => {
      cell.classList.toggle("visited", path.includes(at));
      cell.style.setProperty("--hue", colour(path.indexOf(at)));
    });
  };
}

/**
 * A started path is right up to a turning, and then wrong for a few cells.
 * @param {Puzzle} puzzle @param {Table} table @returns {number[]}
 */
function opening(puzzle, { switches }) {
  const { solution } = puzzle;
  if (!switches.started) return solution.slice(0, switches.solved ? solution.length : 1);
  /** @param {number[]} path @returns {number | undefined} */
  const wrongTurn = (path) =>
    solution.find((at) => isOpen(puzzle, at, path[path.length - 1]) && !path.includes(at) && at !== solution[path.length]);
  const path = solution.slice(0, puzzle.size);
  while (path.length < solution.length - 1 && wrongTurn(path) === undefined) path.push(solution[path.length]);
  for (let wrong = 0; wrong < 3; wrong += 1) {
    const at = wrongTurn(path);
    if (at !== undefined) path.push(at);
  }
  return path;
}

/** @param {HTMLElement} parent @param {Deal} deal @param {Table} table @returns {void} */
function playZip(parent, deal, table) {
  const { arrows, clicks, noresume, noclick, noback, solved } = table.switches;
  const puzzle = puzzleOf(deal);
  const { solution } = puzzle;
  table.lateCell = solution[solution.length - 4];
  const draw = addZipBoard(parent, puzzle);
  const path = opening(puzzle, table);
  let isGrabbed = false;

  /** @returns {number} */
  const rightCells = () => [...path, -1].findIndex((at, step) => at !== solution[step]);

  /** @returns {void} */
  function changed() {
    const [picture, won] = [[...path], rightCells() === solution.length];
    table.paint(() => {
      draw(picture);
      parent.classList.toggle("won", won);
      parent.classList.toggle("tilting", won && !solved);
    });
    if (won) table.win();
  }

  /** The right cells that the board opened with. A step that is taken back and made again costs the player nothing. */
  const players = rightCells();

  /** @param {number} length @returns {void} */
  function cutTo(length) {
    record.undone += Math.max(Math.min(rightCells(), players) - length, 0);
    path.length = length;
    changed();
  }

  /** @param {number} at @returns {void} */
  function goTo(at) {
    if (at < 0 || at >= solution.length || path.includes(at) || !isOpen(puzzle, at, path[path.length - 1])) return;
    path.push(at);
    changed();
    table.moved();
  }

  window.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -puzzle.size, ArrowDown: puzzle.size }[event.key];
    if (!arrows || !step) return;
    event.preventDefault();
    goTo(path[path.length - 1] + step);
  });
  followDrags(table, {
    press(at) {
      if (clicks) goTo(at);
      const step = path.indexOf(at);
      const isTaken = step === 0 || step === path.length - 1 || (step > 0 && !noclick);
      if (isTaken) cutTo(step + 1);
      isGrabbed = isTaken && !arrows && !clicks && (step === 0 || !noresume);
    },
    enter(at) {
      if (!isGrabbed) return;
      if (at === path[path.length - 2] && !noback) cutTo(path.length - 1);
      goTo(at);
    },
    release() {},
  });
  changed();
}

/** @type {import("../../practice/page/table.js").Game} */
export default {
  usualSize: 7,
  rules: "Drag one path through every cell, from 1 through the numbers in order. It cannot cross a wall.",
  switches: {
    skip: "Miss cells of a drag at random (%)",
    slip: "Lose the drag after (cells)",
    clicks: "Only a click on the next cell draws",
    arrows: "Only the arrow keys draw",
    noresume: "A drag starts only at the 1",
    noclick: "A click does not take the path back",
    noback: "A backward drag does not take it back",
  },
  async prepare(deal) {
    const discs = add(find("#examples"), "div", "discs");
    ["1", "2", "3"].forEach((number) => (add(discs, "span", "").textContent = number));
    const example = puzzleOf(await fetchDeal("zip", EXAMPLE_SIZE, 1));
    addZipBoard(find("#examples"), example)(example.solution);
    return deal;
  },
  play: playZip,
};
