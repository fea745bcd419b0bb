// The page's switches. Each is a parameter of the address, and a line of the form under the board.

/** What each switch does. One whose label ends in a unit takes a number; the others are on or off. */
const LABELS = {
  dark: "Dark theme",
  started: "Start with right and wrong marks",
  solved: "Start solved",
  still: "Show a picture of the board, which a double click likes",
  brush: "Show the picture in a drawing program, whose brush is this wide (pixels)",
  map: "Show the picture on a map, which a drag moves",
  dim: "Dim the won board behind a dialog",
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
  prompt: "Dim the page behind a small dialog on the board after (moves)",
  results: "Show the results after (ms)",
};

/** @typedef {Record<string, number>} Switches */

/** @type {Switches} */
const DEFAULTS = { results: 2000 };

/**
 * Reads the switches from the address, and puts them in the form.
 * @param {URLSearchParams} query @param {HTMLElement} panel @param {Record<string, string>} own the game's labels
 * @returns {Switches}
 */
export function setUpSwitches(query, panel, own) {
  /** @type {Switches} */
  const switches = {};
  for (const [name, label] of Object.entries({ ...own, ...LABELS })) {
    const [given, isNumeric] = [query.get(name), label.endsWith(")")];
    switches[name] = given === "" && !isNumeric ? 1 : given ? Number(given) || 0 : DEFAULTS[name] ?? 0;
    const input = document.createElement("input");
    const state = isNumeric ? { type: "number", min: "0", value: switches[name] } : { type: "checkbox", value: 1 };
    Object.assign(input, { name, checked: switches[name] > 0, ...state });
    input.setAttribute("form", "choices");
    panel.appendChild(document.createElement("label")).append(label, input);
  }
  switches.still = switches.still || switches.brush || switches.map;
  return switches;
}
