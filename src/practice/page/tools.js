// Makes the board a picture in some tool, which follows the pointer and knows nothing of cells.

import { add, find, record } from "./table.js";

/** @param {HTMLElement} board @param {number} width in pixels @returns {void} */
function addBrush(board, width) {
  const canvas = /** @type {HTMLCanvasElement} */ (add(find("#stage"), "canvas", "layer"));
  Object.assign(canvas, { width: board.offsetWidth, height: board.offsetHeight });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  Object.assign(pen, { lineWidth: width, lineCap: "round", strokeStyle: width > 15 ? "#f08020" : "#222" });
  let last = [0, 0];
  /** @param {MouseEvent} event @returns {void} */
  const paint = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const now = [event.x - left, event.y - top];
    const [x, y] = event.type === "mousedown" ? now : last;
    last = now;
    if (event.buttons === 1) pen.stroke(new Path2D(`M${x} ${y}L${now[0] + 0.1} ${now[1]}`));
  };
  board.addEventListener("mousedown", paint);
  board.addEventListener("mousemove", paint);
}

/** @param {HTMLElement} board @returns {void} */
function addMap(board) {
  let [x, y] = [0, 0];
  window.addEventListener("mousemove", (event) => {
    if (event.buttons !== 1) return;
    [x, y] = [x + event.movementX, y + event.movementY];
    board.style.translate = `${x}px ${y}px`;
    record.shifted = Math.max(record.shifted, Math.hypot(x, y));
  });
}

/** @param {HTMLElement} board @returns {void} */
function addCard(board) {
  board.draggable = true;
  board.addEventListener("dragend", () => (record.buttons = 0));
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", () => Object.assign(record, { drops: record.drops + 1, clicks: record.clicks + 1 }));
}

/** @param {import("./switches.js").Switches} switches @returns {void} */
export function addTool({ still, brush, map }) {
  const board = find("#game .board");
  if (brush) addBrush(board, brush);
  else if (map) addMap(board);
  else if (still) addCard(board);
}
