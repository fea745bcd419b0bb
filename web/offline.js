// The service worker: it keeps one whole version of the page for use offline, and takes in shared screenshots.

// `scripts/web` fills these two in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other pages may share the address, and with it the caches. */
const PREFIX = `queensbot ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const stale = caches.keys().then((names) => names.filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION));
  event.waitUntil(stale.then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  event.respondWith(event.request.method === "POST" ? receive(event.request) : serve(event.request));
});

/** @type {(request: Request) => Promise<Response>} */
async function serve(request) {
  return (await caches.match(request, { cacheName: PREFIX + VERSION, ignoreSearch: true })) ?? fetch(request);
}

/**
 * What was shared waits in a cache until the page has opened and taken it out.
 * @type {(request: Request) => Promise<Response>}
 */
async function receive(request) {
  const form = await request.formData();
  await (await caches.open("queensbot-shared")).put("shared", new Response(form.get("picture") ?? form.get("text")));
  return Response.redirect("./?shared", 303);
}
