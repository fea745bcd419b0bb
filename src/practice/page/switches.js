// The page's switches. Each is a parameter of the address, and a line of the form under the board.

/** What each switch does. One whose label ends in a unit takes a number; the others are on or off. */
const LABELS = {
  dark: "Dark theme",
  started: "Start with right and wrong marks",
  solved: "Start solved",
  locked: "Queens: two are locked",
  auto: "Queens: auto-place crosses",
  direct: "Queens: one right-click places a queen",
  tutorial: "Queens: open the tutorial",
  keyless: "Sudoku: ignore the keyboard",
  notes: "Sudoku: start in Notes mode",
  variant: "Another game's board: two stars, or jigsaw",
  still: "Show a picture of the board, which a double click likes",
  hover: "Sudoku: tint the cell under the pointer, and fade it over (ms)",
  ratings: "Sudoku: rating buttons in place of the number pad",
  chat: "Send every key to a message box",
  cut: "Hide the bottom and the right behind a panel (cells)",
  note: "Lay a pale notification over the board",
  dialog: "Lay a dialog over the board",
  popup: "Lay a pop-up over one open cell before (move)",
  start: "Wait for the Start button",
  fade: "Fade in over (ms)",
  drop: "Drop clicks at random (%)",
  swallow: "Swallow the first click",
  quick: "Ignore a click that follows within (ms)",
  lag: "Paint late by (ms)",
  scroll: "Scroll after (moves)",
  cover: "Cover with a dialog after (moves)",
  veil: "Cover with a clear veil after (moves)",
  mask: "Sudoku: cover the number pad after (moves)",
  results: "Show the results after (ms)",
};

/** @typedef {Record<keyof typeof LABELS, number>} Switches */

/** @type {Partial<Switches>} */
const DEFAULTS = { results: 2000 };

const NAMES = /** @type {(keyof Switches)[]} */ (Object.keys(LABELS));

/** @param {keyof Switches} name @returns {boolean} */
const isNumeric = (name) => LABELS[name].endsWith(")");

/** @param {URLSearchParams} query @returns {Switches} */
export function readSwitches(query) {
  /** @param {keyof Switches} name @returns {number} */
  const value = (name) => {
    const given = query.get(name);
    if (given === "" && !isNumeric(name)) return 1;
    return given ? Number(given) || 0 : DEFAULTS[name] ?? 0;
  };
  return /** @type {Switches} */ (Object.fromEntries(NAMES.map((name) => [name, value(name)])));
}

/** @param {HTMLElement} panel @param {Switches} switches @returns {void} */
export function showSwitches(panel, switches) {
  for (const name of NAMES) {
    const input = document.createElement("input");
    const state = isNumeric(name) ? { type: "number", min: "0", value: switches[name] } : { type: "checkbox", value: 1 };
    Object.assign(input, { name, checked: switches[name] > 0, ...state });
    input.setAttribute("form", "choices");
    panel.appendChild(document.createElement("label")).append(LABELS[name], input);
  }
}
