// The library, as the page sees it: jobs for a worker, one at a time. A worker that crashes is replaced.

const UNAVAILABLE = "The reader could not start. Reload the page while you are online, in a browser of 2023 or later.";

/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Rejects with a message for the player.
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Jobs[Job][0]} input
 * @returns {Promise<Jobs[Job][1]>}
 */
export function run(job, input) {
  const done = latest.then(async () => {
    const own = (worker ??= new Worker("worker.js", { type: "module" }));
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      own.onmessage = (event) => resolve(event.data);
      own.onerror = () => resolve({ message: UNAVAILABLE, hasCrashed: true });
      own.postMessage({ job, input });
    });
    if ("result" in reply) return /** @type {Jobs[Job][1]} */ (reply.result);
    if (reply.hasCrashed) {
      own.terminate();
      worker = null;
    }
    throw new Error(reply.message || UNAVAILABLE);
  });
  latest = done.catch(() => {});
  return done;
}
