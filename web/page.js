// What the player's actions do: opening a puzzle, asking for help, correcting a cell, and keeping the answer.

import { run } from "./library.js";
import { button, part, refusal, show, showFields } from "./show.js";

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (part(id));
const editor = /** @type {HTMLDialogElement} */ (part("editor"));
const original = /** @type {HTMLImageElement} */ (part("picture"));

let view = refusal("");
let jobs = 0;
/** Counts the puzzles that were opened, so that a slow one cannot replace a later one. */
let opened = 0;

/**
 * Shows progress during some work, and its message if it fails.
 * @type {(work: () => Promise<unknown>, place?: string) => Promise<void>}
 */
async function attempt(work, place = "message") {
  part("progress").hidden = ++jobs === 0;
  try {
    await work();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") part(place).textContent = error.message;
  }
  part("progress").hidden = --jobs === 0;
}

/**
 * A picture's size, which needs no decoding, or null if the browser takes the file for none.
 * @type {(address: string) => Promise<[number, number] | null>}
 */
function measure(address) {
  return new Promise((resolve) => {
    const image = Object.assign(new Image(), { src: address, onerror: () => resolve(null) });
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
  });
}

/** @type {(file: Blob, game?: string) => Promise<void>} */
function open(file, game = input("game").value) {
  const [own, address] = [++opened, URL.createObjectURL(file)];
  editor.close();
  ["status", "kind"].forEach((key) => delete part("result").dataset[key]);
  return attempt(async () => {
    const size = file.type.startsWith("text/") ? null : await measure(address);
    const read = own === opened && (await run("open", { file, size, game }).catch((error) => refusal(error.message)));
    if (!read || own !== opened) return URL.revokeObjectURL(address);
    URL.revokeObjectURL(original.src);
    if (read.has_picture) original.src = address;
    else URL.revokeObjectURL(address);
    Object.assign(part("original"), { hidden: !read.has_picture, open: read.is_guess });
    show((view = read));
    scrollTo(0, 0);
    part("title").focus();
  });
}

const openText = (/** @type {string} */ text) => open(new Blob([text], { type: "text/plain" }));

/** @type {(question: Question) => Promise<void>} */
async function ask(question) {
  show((view = await run("ask", question)));
  if (view.mode !== "answer" || !isOnPicture()) return;
  const image = Object.assign(new Image(), { alt: "The answer, drawn on your picture", src: URL.createObjectURL(await answer()) });
  await image.decode();
  if (view.mode === "answer" && isOnPicture()) {
    part("drawing").replaceChildren(image);
    part("cells").hidden = true;
  }
  URL.revokeObjectURL(image.src);
}

const isOnPicture = () => view.has_picture && input("on-picture").checked;
const answer = async () => {
  const image = await run("image", { onPicture: isOnPicture() });
  return new File([image], `${view.report.kind}-answer.png`, { type: image.type });
};

function startAgain() {
  part("result").hidden = part("again").hidden = true;
  part("start").hidden = false;
}

/** @type {(cell: HTMLButtonElement) => Promise<void>} */
async function edit(cell) {
  const index = Number(cell.value);
  /** @type {(question: Question) => Promise<void>} */
  const offer = async (question) => {
    part("objection").textContent = "";
    await ask({ ...question, cell: index });
    showFields(view.fields, (field, value) => attempt(() => offer({ ask: "correct", field, value }), "objection"));
  };
  await offer({ ask: "fields" });
  part("editing").textContent = view.cells[index].replace(/^r(.*?):.*/, "R$1");
  cell.classList.add("edited");
  editor.onclose = () => cell.classList.remove("edited");
  if (!editor.open) editor.showModal();
  cell.scrollIntoView({ block: "nearest" });
}

/** @type {Record<string, () => unknown>} */
const actions = {
  again: () => (startAgain(), part("choose").focus()),
  choose: () => part("file").click(),
  photo: () => part("camera").click(),
  done: () => editor.close(),
  "read-text": () => openText(input("text").value),
  back: () => ask({ ask: "steps", step: Math.max(1, view.step[0] - 1) }),
  next: () => ask({ ask: "steps", step: view.step[0] + 1 }),
  "on-picture": () => ask({ ask: "answer" }),
  share: async () => navigator.share({ files: [await answer()] }),
  "as-text"() {
    startAgain();
    part("typing").toggleAttribute("open", true);
    Object.assign(input("text"), { value: view.source }).focus();
  },
  async paste() {
    const [item] = await navigator.clipboard.read().catch(() => []);
    const type = item?.types.find((own) => own.startsWith("image/")) ?? item?.types.find((own) => own === "text/plain");
    if (type) return open(await item.getType(type));
    show(refusal("The clipboard holds no picture or text, or the browser may not read it. Copy one, or choose a picture."));
  },
  async save() {
    const file = await answer();
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
  async copy() {
    // Safari takes the image only if it is promised during the tap.
    await navigator.clipboard.write([new ClipboardItem({ "image/png": answer() })]);
    part("message").textContent = "The image is copied.";
  },
};
for (const [id, action] of Object.entries(actions)) part(id).onclick = () => attempt(async () => action());
for (const asker of document.querySelectorAll("[data-ask]")) {
  asker.addEventListener("click", () => attempt(() => ask({ ask: asker.getAttribute("data-ask") ?? "", step: 1 })));
}
part("paste").hidden = !navigator.clipboard?.read;
part("copy").hidden = !navigator.clipboard?.write;
part("share").hidden = !navigator.canShare?.({ files: [new File([], "answer.png", { type: "image/png" })] });

editor.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  const { left, right, top, bottom } = editor.getBoundingClientRect();
  if (target === editor && (x < left || x > right || y < top || y > bottom)) editor.close();
});
part("cells").onclick = ({ target }) => target instanceof HTMLButtonElement && attempt(() => edit(target));
part("cells").onkeydown = (event) => {
  const size = Math.sqrt(view.cells.length);
  const way = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
  const cells = [...part("cells").querySelectorAll("button")];
  const next = way && cells[Number(/** @type {HTMLButtonElement} */ (event.target).value) + way];
  if (!next) return;
  event.preventDefault();
  cells.forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
  next.focus();
};

for (const chooser of [input("file"), input("camera")]) {
  chooser.onchange = () => {
    if (chooser.files?.[0]) open(chooser.files[0]);
    chooser.value = "";
  };
}

/** @type {(event: Event, data: DataTransfer | null) => void} */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (!file && (!text || event.target === part("text"))) return;
  event.preventDefault();
  if (file) open(file);
  else openText((input("text").value = text ?? ""));
}
addEventListener("paste", (event) => receive(event, /** @type {ClipboardEvent} */ (event).clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, () => document.body.classList.toggle("dragging", type === "dragover"));
}

async function start() {
  for (const { name, drawing } of await run("games", null)) {
    const sample = button(name);
    sample.insertAdjacentHTML("afterbegin", drawing);
    sample.onclick = () => attempt(async () => open(await run("sample", name), ""));
    part("samples").append(sample);
    part("game").append(new Option(name));
  }
  if (location.search !== "?shared") return opened ? undefined : run("warmUp", null);
  const shared = await caches.match("shared", { cacheName: "queensbot-shared" });
  if (shared) await open(await shared.blob());
  history.replaceState(null, "", "./");
  await caches.delete("queensbot-shared");
}

attempt(() => start().catch((error) => show(refusal(error.message)))).then(async () => {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  // A new version takes over at once, unless the player would lose something by it.
  if (workers.controller) workers.oncontrollerchange = () => opened || input("text").value || location.reload();
  const registration = await workers.register("offline.js");
  document.onvisibilitychange = () => registration.update().catch(() => {});
});
