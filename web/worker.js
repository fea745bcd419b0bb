// Decodes pictures and runs the library, away from the page's own thread.

import load, { Page } from "./queensbot.js";

/** No larger canvas can be made on an iPhone. */
const MOST_PIXELS = 4096 * 4096;
const UNDECODED = "This browser cannot open that picture: it is damaged, or in a format that the browser lacks. Save it again as PNG or JPEG.";
const CRASHED = "The reader stopped, most likely for lack of memory. Crop the picture to the board, and open it again.";

// The oldest TypeScript that checks this knows the type, but not the constructor.
const { OffscreenCanvas } = /** @type {{OffscreenCanvas: new (width: number, height: number) => Canvas}} */ (/** @type {unknown} */ (self));
const started = load().then(() => Page.start());

/** @type {(bytes: Uint8Array) => Blob} */
const png = (bytes) => new Blob([/** @type {BlobPart} */ (bytes)], { type: "image/png" });

/** @type {(file: Blob, size: [number, number]) => Promise<ImageData>} */
async function decode(file, size) {
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (size[0] * size[1])));
  const [width, height] = size.map((side) => Math.max(1, Math.floor(side * scale)));
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(UNDECODED));
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw CRASHED;
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.getImageData(0, 0, width, height);
}

/** @type {{[Job in keyof Jobs]: (page: Page, input: Jobs[Job][0]) => Jobs[Job][1] | Promise<Jobs[Job][1]>}} */
const jobs = {
  async open(page, { file, size, game }) {
    Page.admit(file.size, size?.[0] ?? 0, size?.[1] ?? 0);
    if (size) {
      const { width, height, data } = await decode(file, size);
      return JSON.parse(page.open_picture(width, height, new Uint8Array(data.buffer), game));
    }
    if (file.type.startsWith("image/")) throw UNDECODED;
    const bytes = await file.arrayBuffer().catch(() => Promise.reject("That cannot be read as a file. Choose one picture or text."));
    return JSON.parse(page.open_text(new Uint8Array(bytes), game));
  },
  ask: (page, question) => JSON.parse(page.ask(JSON.stringify(question))),
  image: (page, { onPicture }) => png(page.answer_image(onPicture)),
  warmUp: (page) => page.warm_up(),
  games: () => JSON.parse(Page.games()),
  sample: (_, game) => png(Page.sample(game)),
};

/** @type {(page: Page, job: keyof Jobs, input: never) => Promise<unknown>} */
async function perform(page, job, input) {
  const result = await jobs[job](page, input);
  if (!Page.missed_words()) return result;
  const response = await fetch("words.fst").catch(() => null);
  if (!response?.ok) throw "Wend's word list could not be fetched. Go online, and open the puzzle again.";
  Page.supply_words(new Uint8Array(await response.arrayBuffer()));
  return jobs[job](page, input);
}

/** @type {(event: MessageEvent<{job: keyof Jobs, input: never}>) => Promise<void>} */
onmessage = async ({ data: { job, input } }) => {
  const page = await started.catch(() => null);
  try {
    postMessage(page ? { result: await perform(page, job, input) } : { message: "", hasCrashed: true });
  } catch (error) {
    // The library's refusals are plain strings.
    postMessage(typeof error === "string" ? { message: error, hasCrashed: false } : { message: CRASHED, hasCrashed: true });
  }
};
