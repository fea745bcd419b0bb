// Puts the page together from its address: ?game=queens&size=9&seed=1, and any switches.

import { playQueens, showExample, twoStars } from "./queens.js";
import { jigsaw, playSudoku } from "./sudoku.js";
import { readSwitches, showSwitches } from "./switches.js";
import { Table, find, record } from "./table.js";

/** @typedef {import("./table.js").Deal} Deal */

const GAMES = {
  queens: {
    play: playQueens,
    variant: twoStars,
    sizes: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    usual: 9,
    rules: "One queen in each row, column and colour. No two may touch. Click once for a cross and twice for a queen.",
  },
  sudoku: {
    play: playSudoku,
    variant: jigsaw,
    sizes: [4, 6, 9],
    usual: 6,
    rules: "Each digit once in every row, column and box. Select a cell, then type or use the pad.",
  },
};
const EXAMPLE_SIZE = 5;
const TUTORIAL_STEP = 700;

/** @param {string | null} name @returns {keyof typeof GAMES} */
const gameNamed = (name) => (name === "sudoku" ? name : "queens");

/** @param {string} game @param {number} size @param {number} seed @returns {Promise<Deal>} */
async function deal(game, size, seed) {
  const response = await fetch(`puzzle?game=${game}&size=${size}&seed=${seed}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {keyof typeof GAMES} game @param {number} size @returns {void} */
function showChoices(game, size) {
  const [games, sizes] = /** @type {HTMLSelectElement[]} */ ([find("[name=game]"), find("[name=size]")]);
  games.value = game;
  sizes.replaceChildren(...GAMES[game].sizes.map((each) => new Option(`${each} × ${each}`, String(each), false, each === size)));
  games.onchange = () => showChoices(gameNamed(games.value), GAMES[gameNamed(games.value)].usual);
}

/** @returns {void} */
function keepRecord() {
  Object.assign(window, { record });
  /** @param {MouseEvent} event @returns {void} */
  function note(event) {
    record.buttons = event.buttons;
    if (event.type !== "mouseup") return;
    record[event.target instanceof Element && event.target.matches("#game, #game :not(.ratings *)") ? "clicks" : "strays"] += 1;
    record.modified = record.modified || event.ctrlKey || event.altKey;
    record.clickedAt = performance.timeOrigin + event.timeStamp;
  }
  window.addEventListener("mousedown", note, true);
  window.addEventListener("mouseup", note, true);
  window.addEventListener("keydown", (event) => {
    if (event.key.length > 1) return;
    record.keys += event.key;
    record.modified = record.modified || event.ctrlKey || event.altKey;
  });
}

/** @param {boolean} tutorial @returns {Promise<void>} */
async function showExamples(tutorial) {
  const examples = await Promise.all([1, 2, 3].map((seed) => deal("queens", EXAMPLE_SIZE, seed)));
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

/** @returns {Promise<void>} */
async function main() {
  const query = new URLSearchParams(location.search);
  const [game, switches] = [gameNamed(query.get("game")), readSwitches(query)];
  const size = Number(query.get("size") ?? GAMES[game].usual);
  const seed = Number(query.get("seed") ?? Math.floor(Math.random() * 1e9));
  document.documentElement.classList.toggle("dark", switches.dark > 0);
  history.scrollRestoration = "manual";
  showChoices(game, size);
  showSwitches(find("#switches"), switches);
  keepRecord();
  find("#rules").textContent = GAMES[game].rules;
  find("#dialog button").onclick = () => (find("#cover").hidden = true);

  const plain = await deal(game, size, seed);
  const puzzle = switches.variant ? GAMES[game].variant(plain) : plain;
  if (game === "queens") await showExamples(switches.tutorial > 0);
  const begin = () => {
    find("#start").hidden = true;
    const table = new Table(switches, seed, puzzle);
    GAMES[game].play(find("#game"), puzzle, table);
    table.surround();
    find("#game").animate({ opacity: [0, 1] }, switches.fade);
  };
  find("#start button").onclick = begin;
  if (switches.start) find("#start").hidden = false;
  else begin();
  record.ready = true;
}

main().catch((error) => (find("#rules").textContent = `No puzzle: ${error.message}`));
