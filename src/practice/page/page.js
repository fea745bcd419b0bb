// Puts the page together from its address: ?game=NAME&size=9&seed=1, and any switches.

import { setUpSwitches } from "./switches.js";
import { Table, fetchDeal, find, record } from "./table.js";
import { addTool } from "./tools.js";

/** @typedef {{id: string, name: string, sizes: number[], page: import("./table.js").Game}} Listed */

/** @returns {Promise<Listed[]>} every game, with its script */
async function loadGames() {
  /** @type {Omit<Listed, "page">[]} */
  const games = await (await fetch("/games")).json();
  /** @type {Listed[]} */
  const loaded = [];
  // One at a time: of many connections that open at once, the server can leave one waiting.
  for (const game of games) loaded.push({ ...game, page: (await import(`/games/${game.id}/page.js`)).default });
  return loaded;
}

/** @param {Listed[]} games @param {Listed} game @param {number} size @returns {void} */
function showChoices(games, game, size) {
  const [names, sizes] = /** @type {HTMLSelectElement[]} */ ([find("[name=game]"), find("[name=size]")]);
  names.replaceChildren(...games.map((each) => new Option(each.name, each.id, false, each === game)));
  sizes.replaceChildren(...game.sizes.map((each) => new Option(`${each} × ${each}`, String(each), false, each === size)));
  names.onchange = () => showChoices(games, games[names.selectedIndex], games[names.selectedIndex].page.usualSize);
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
  }
  window.addEventListener("mousedown", note, true);
  window.addEventListener("mouseup", note, true);
  window.addEventListener("keydown", (event) => {
    if (event.key.length > 1) return;
    record.keys += event.key;
    record.modified = record.modified || event.ctrlKey || event.altKey;
  });
}

/** @returns {Promise<void>} */
async function main() {
  const query = new URLSearchParams(location.search);
  const games = await loadGames();
  const game = games.find((each) => each.id === query.get("game")) ?? games[0];
  const switches = setUpSwitches(query, find("#switches"), game.page.switches);
  const size = Number(query.get("size") ?? game.page.usualSize);
  const seed = Number(query.get("seed") ?? Math.floor(Math.random() * 1e9));
  document.documentElement.classList.toggle("dark", switches.dark > 0);
  history.scrollRestoration = "manual";
  showChoices(games, game, size);
  keepRecord();
  find("#rules").textContent = game.page.rules;
  find("#dialog button").onclick = () => (find("#cover").hidden = true);

  const puzzle = await game.page.prepare(await fetchDeal(game.id, size, seed), switches);
  const begin = () => {
    find("#start").hidden = true;
    const table = new Table(switches, seed, puzzle);
    game.page.play(find("#game"), puzzle, table);
    table.surround();
    addTool(switches);
    find("#game").animate({ opacity: [0, 1] }, switches.fade);
  };
  find("#start button").onclick = begin;
  if (switches.start) find("#start").hidden = false;
  else begin();
  record.ready = true;
}

main().catch((error) => (find("#rules").textContent = `No puzzle: ${error.message}`));
