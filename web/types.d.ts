/** What the page shows; `src/web/view.rs` describes each key. */
interface View {
  report: { status: string; kind?: string; reason?: string; size?: number; doubtful?: [number, number][] };
  mode: "board" | "check" | "nudge" | "hint" | "steps" | "answer";
  title: string;
  text: string;
  drawing: string | null;
  margin: number;
  cells: string[];
  fields: Field[];
  source: string;
  step: [number, number];
  has_picture: boolean;
  can_undo: boolean;
  is_guess: boolean;
}

interface Field {
  name: string;
  values: string[];
  colours: [number, number, number][];
  current: number;
}

/** `Request` in `src/web/session.rs`. */
interface Question {
  ask: string;
  step?: number;
  cell?: number;
  field?: number;
  value?: number;
}

/** What the worker does: each job's input, and its result. */
interface Jobs {
  open: [{ file: Blob; size: [number, number] | null; game: string }, View];
  ask: [Question, View];
  image: [{ onPicture: boolean }, Blob];
  warmUp: [null, void];
  games: [null, { name: string; drawing: string }[]];
  sample: [string, Blob];
}

/** The worker's answer to a job. After a crash it can do no more. */
type Reply = { result: unknown } | { message: string; hasCrashed: boolean };

interface Canvas {
  getContext(kind: "2d", options: { willReadFrequently: boolean }): {
    imageSmoothingQuality: string;
    drawImage(image: ImageBitmap, x: number, y: number, width: number, height: number): void;
    getImageData(x: number, y: number, width: number, height: number): ImageData;
  } | null;
}
