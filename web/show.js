// Puts a view on the page. Only the library's own SVG is ever taken as markup.

/** @type {Record<string, string>} */
const HEADINGS = { unsolvable: "no solution", unsure: "not sure", "no-board": "No board found", error: "That could not be read" };
const COMPARE = " Compare the board with your picture, and correct what differs.";

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(label: string) => HTMLButtonElement} */
export const button = (label) => Object.assign(document.createElement("button"), { type: "button", textContent: label });

/** @type {(text: string) => View} */
export const refusal = (text) => ({
  report: { status: "error" }, mode: "board", title: "", text, drawing: null, margin: 0, cells: [], fields: [],
  source: "", step: [0, 0], has_picture: false, can_undo: false, is_guess: false,
});

/** @type {(view: View) => void} */
export function show(view) {
  const { report, mode, step: [step, last] } = view;
  const result = part("result");
  const heading = [view.title, HEADINGS[report.status]].filter(Boolean).join(": ");
  part("title").textContent = heading.charAt(0).toUpperCase() + heading.slice(1);
  part("message").textContent = view.text + (view.is_guess ? COMPARE : "");
  part("step").textContent = `${step} of ${last}`;
  part("back").setAttribute("aria-disabled", String(step <= 1));
  part("next").setAttribute("aria-disabled", String(step >= last));
  const shown = {
    result: true, again: view.drawing, start: !view.drawing, board: view.drawing, corrections: view.drawing, cells: true,
    helps: report.status === "solved", undo: view.can_undo, reset: mode !== "board", "on-picture-label": view.has_picture,
  };
  for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
  for (const group of result.querySelectorAll("[data-when]")) {
    group.toggleAttribute("hidden", group.getAttribute("data-when") !== (view.is_guess ? "guess" : mode));
  }
  for (const help of part("helps").children) help.setAttribute("aria-pressed", String(help.getAttribute("data-ask") === mode));
  showBoard(view);
  for (const [key, value] of Object.entries({ status: report.status, kind: report.kind, reason: report.reason, mode })) {
    if (value) result.dataset[key] = value;
    else delete result.dataset[key];
  }
}

/**
 * The cells' buttons are kept from view to view, and so is the focus.
 * @type {(view: View) => void}
 */
function showBoard({ drawing, margin, cells, report }) {
  const [grid, size] = [part("cells"), Math.sqrt(cells.length)];
  part("drawing").innerHTML = drawing ?? "";
  grid.style.setProperty("--size", String(size));
  grid.style.setProperty("--margin", `${100 * margin}%`);
  if (grid.children.length !== cells.length) {
    grid.replaceChildren(...cells.map((_, index) => Object.assign(button(""), { value: index, tabIndex: index ? -1 : 0 })));
  }
  const doubtful = new Set(report.doubtful?.map(([row, column]) => row * size + column));
  cells.forEach((label, index) => {
    grid.children[index].setAttribute("aria-label", doubtful.has(index) ? `${label}, in doubt` : label);
    grid.children[index].classList.toggle("doubtful", doubtful.has(index));
  });
}

/**
 * Offers each value of each of a cell's fields.
 * @type {(fields: Field[], choose: (field: number, value: number) => void) => void}
 */
export function showFields(fields, choose) {
  const focused = document.activeElement?.id ?? "";
  part("fields").replaceChildren(...fields.map(({ name, values, colours, current }, field) => {
    const set = document.createElement("fieldset");
    set.append(Object.assign(document.createElement("legend"), { textContent: name }));
    values.forEach((label, value) => {
      const choice = Object.assign(button(label), { id: `value-${field}-${value}` });
      choice.setAttribute("aria-pressed", String(value === current));
      choice.onclick = () => choose(field, value);
      if (colours[value]) {
        const swatch = document.createElement("i");
        swatch.style.background = `rgb(${colours[value]})`;
        choice.prepend(swatch);
      }
      set.append(choice);
    });
    return set;
  }));
  if (focused.startsWith("value-")) (document.getElementById(focused) ?? part("done")).focus();
}
