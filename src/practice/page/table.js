// What every game stand on: the grid of cells, and the faults that the switches ask for.

/** @typedef {import("./switches.js").Switches} Switches */
/**
 * @typedef {object} Deal A puzzle.
 * @property {number} size
 * @property {number[]} cells Row by row: the number of each given symbol, or 0. A game may put its own here.
 * @property {number[]} answer The same for the solution.
 * @property {Record<string, any>} facts The game's keys in the JSON of `solve`.
 * @property {number[]} box The height and the width of a box, in a game that has them.
 * @property {number[]} [groups] What heavy lines enclose, if not boxes.
 */
/**
 * @typedef {object} Game What a game's script exports.
 * @property {number} usualSize
 * @property {string} rules
 * @property {Record<string, string>} switches The labels of its own switches.
 * @property {(deal: Deal, switches: Switches) => Promise<Deal>} prepare
 * @property {(parent: HTMLElement, deal: Deal, table: Table) => void} play
 */

/** What the page has been through. Tests read it as `window.record`. */
export const record = {
  ready: false,
  won: false,
  /** Symbols that were entered. */
  moves: 0,
  /** Right symbols that were taken away again. */
  undone: 0,
  /** Clicks on the game, lost ones included, and clicks anywhere else. */
  clicks: 0,
  strays: 0,
  /** Double clicks on a picture of the board. */
  likes: 0,
  /** How far the picture has been moved, in pixels, and how often it has been dropped. */
  shifted: 0,
  drops: 0,
  /** Every key that went down but modifiers, and whether Ctrl or Alt was down with a click or a key. */
  keys: "",
  modified: false,
  /** The buttons that are down now. */
  buttons: 0,
  /** When the board was won, in milliseconds since 1970. */
  wonAt: 0,
};

/** @param {string} game @param {number} size @param {number} seed @returns {Promise<Deal>} */
export async function fetchDeal(game, size, seed) {
  const response = await fetch(`/puzzle?game=${game}&size=${size}&seed=${seed}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} selector @returns {HTMLElement} */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {Element} parent @param {string} tag @param {string} className @returns {HTMLElement} */
export function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/**
 * Adds a board, with heavy lines between cells of different groups.
 * @param {Element} parent @param {string} game @param {number} size @param {number[]} groups
 * @returns {HTMLElement[]} the cells, row by row
 */
export function addBoard(parent, game, size, groups) {
  const board = add(parent, "div", `board ${game}`);
  board.style.setProperty("--size", String(size));
  return groups.map((group, at) => {
    const [row, col] = [Math.floor(at / size), at % size];
    const classes = {
      "last-col": col === size - 1,
      "last-row": row === size - 1,
      "edge-left": col > 0 && groups[at - 1] !== group,
      "edge-right": col < size - 1 && groups[at + 1] !== group,
      "edge-top": row > 0 && groups[at - size] !== group,
      "edge-bottom": row < size - 1 && groups[at + size] !== group,
    };
    const cell = add(board, "div", "cell");
    Object.entries(classes).forEach(([name, on]) => cell.classList.toggle(name, on));
    return cell;
  });
}

/**
 * Lays a panel over the board, where it takes the clicks. Its place is given in cells.
 * @param {string} kind @param {string} words @param {number} size
 * @param {{row: number, col: number, rows: number, cols: number}} place @returns {void}
 */
function addPanel(kind, words, size, { row, col, rows, cols }) {
  const board = find("#game .board");
  const pitch = board.clientWidth / size;
  const panel = Object.assign(add(find("#stage"), "div", `panel ${kind}`), { textContent: words });
  const [top, left] = [board.clientTop + row * pitch, board.clientLeft + col * pitch];
  Object.assign(panel.style, { top: `${top}px`, left: `${left}px`, height: `${rows * pitch}px`, width: `${cols * pitch}px` });
}

export class Table {
  /** @param {Switches} switches @param {number} seed @param {Deal} deal */
  constructor(switches, seed, deal) {
    this.size = deal.size;
    /** A cell that must be played, late in the game. The game names it. */
    this.lateCell = 0;
    this.switches = switches;
    this.random = (seed % 2147483646) + 1;
    this.takenAt = -Infinity;
    this.dealt = false;
    this.begunAt = performance.now();
  }

  /**
   * Adds what the switches want around a board that has just been dealt.
   * @returns {void}
   */
  surround() {
    const { cut, note, dialog, popup, still, chat } = this.switches;
    const { size } = this;
    const { row, col } = this.latePlace();
    if (cut) addPanel("plain", "", size, { row: size - cut, col: -0.2, rows: cut + 0.2, cols: size + 0.4 });
    if (cut) addPanel("plain", "", size, { row: -0.2, col: size - cut, rows: size + 0.4, cols: cut + 0.2 });
    if (note) addPanel("note", "New message", size, { row, col: Math.min(col, size - 2), rows: 1, cols: 2 });
    if (dialog) addPanel("plain raised", "Allow notifications?", size, { row: 1.8, col: 0.9, rows: 2.3, cols: 3.2 });
    if (popup === 1) this.popUp();
    if (still) find("#game").ondblclick = () => (find("#rules").textContent = `Liked ${++record.likes} times`);
    if (chat) {
      const box = Object.assign(add(find("#examples"), "input", ""), { placeholder: "Write a message" });
      window.addEventListener("keydown", () => box.focus({ preventScroll: true }), true);
    }
  }

  /** @returns {{row: number, col: number}} */
  latePlace() {
    return { row: Math.floor(this.lateCell / this.size), col: this.lateCell % this.size };
  }

  /** @returns {void} */
  popUp() {
    addPanel("plain raised", "Tip", this.size, { ...this.latePlace(), rows: 1, cols: 1 });
  }

  /**
   * Draws a lot.
   * @param {number} percent @returns {boolean}
   */
  happens(percent) {
    this.random = (this.random * 48271) % 2147483647;
    return this.random % 100 < percent;
  }

  /**
   * Whether a click on the game counts, or the press that starts a drag.
   * @param {Event} event @returns {boolean}
   */
  takes(event) {
    const { drop, swallow, quick, still } = this.switches;
    const isFirst = record.clicks === (event.type === "mousedown" ? 0 : 1);
    const lost = this.happens(drop) || (swallow > 0 && isFirst);
    if (lost || still || record.won || event.timeStamp - this.takenAt < quick) return false;
    this.takenAt = event.timeStamp;
    return true;
  }

  /**
   * Draws the deal at once, and every change as late as the switch says.
   * @param {() => void} draw @returns {void}
   */
  paint(draw) {
    if (this.dealt && this.switches.lag > 0) setTimeout(draw, this.switches.lag);
    else draw();
    this.dealt = true;
  }

  /**
   * Counts a symbol, and does what the switches want after that many.
   * @returns {void}
   */
  moved() {
    record.moves += 1;
    const { scroll, cover, veil, mask, popup, prompt } = this.switches;
    if (record.moves + 1 === popup) this.popUp();
    if (record.moves === prompt) {
      addPanel("plain prompt", "Well done!", this.size, { row: 2, col: 2, rows: 1.5, cols: 2 });
      Object.assign(find("#cover"), { hidden: false, className: "clear" });
      find("#dialog").hidden = true;
    }
    if (record.moves === scroll) window.scrollBy(0, 66);
    if (record.moves === mask && document.querySelector(".pad")) {
      const { top, height } = find(".pad").getBoundingClientRect();
      const banner = Object.assign(add(document.body, "div", "banner"), { textContent: "Are you still there?" });
      Object.assign(banner.style, { top: `${top}px`, height: `${height}px` });
    }
    if (record.moves === cover || record.moves === veil) {
      find("#dialog h2").textContent = "Are you still there?";
      find("#dialog").hidden = record.moves === veil;
      find("#cover").hidden = false;
    }
  }

  /** @returns {void} */
  win() {
    Object.assign(record, { won: true, wonAt: performance.timeOrigin + performance.now() });
    document.title = "Solved - queensbot practice";
    find("#time").textContent = `in ${((performance.now() - this.begunAt) / 1000).toFixed(1)} s`;
    const show = () => void (find("#results").hidden = false);
    if (this.switches.solved) return;
    if (this.switches.dim) {
      Object.assign(find("#cover"), { hidden: false, className: "faint" });
      find("#dialog h2").textContent = "Solved";
      return;
    }
    if (this.switches.results > 0) setTimeout(show, this.switches.results);
    else show();
  }
}
