// Turns the mouse into presses, cells entered and releases, with the faults that the switches ask for.

import { find, record } from "./table.js";

/**
 * @typedef {object} Dragged What a game does with a drag. Cells go by their index.
 * @property {(at: number) => void} press
 * @property {(at: number) => void} enter
 * @property {() => void} release
 */

/** @param {import("./table.js").Table} table @param {Dragged} game @returns {void} */
export function followDrags(table, game) {
  const { size, switches } = table;
  const board = find("#game .board");
  /**
   * The cell that a drag is in.
   * @type {number | null}
   */
  let current = null;
  let entered = 0;

  /** @param {MouseEvent} event @returns {number} */
  function cellOf(event) {
    const { left, top, width, height } = board.getBoundingClientRect();
    const [row, col] = [(event.y - top) / height, (event.x - left) / width].map((share) => Math.floor(share * size));
    return Math.min(Math.max(row, 0), size - 1) * size + Math.min(Math.max(col, 0), size - 1);
  }

  /** @returns {void} */
  function end() {
    if (current !== null && !record.won) game.release();
    current = null;
  }

  board.addEventListener("mousedown", (event) => {
    if (event.button !== 0 || !table.takes(event)) return;
    current = cellOf(event);
    game.press(current);
  });
  board.addEventListener("mousemove", (event) => {
    if (current === null || current === cellOf(event) || record.won) return;
    current = cellOf(event);
    entered += 1;
    if (!table.happens(switches.skip)) game.enter(current);
    if (entered === switches.slip) end();
  });
  window.addEventListener("mouseup", end);
}
