// Keeps the page's own files, so that it opens with no network. It never touches the API.
// The function fills in the next two lines, so each release has another worker.

const RELEASE = "this release";
const FILES = ["its files"];

/** On a network that is there but does not answer, the kept page opens after this long. */
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * During a rollout the page may be another release's, whose files are not kept here.
 *
 * @param {Response} reply
 */
async function keepPage(reply) {
  const fits = reply.ok && (await reply.clone().text()).includes(RELEASE);
  if (fits) {
    await (await caches.open(RELEASE)).put("/", reply);
  }
  return fits;
}

/** @param {string} path */
async function keepFile(path) {
  const reply = await fetch(path);
  // Another release gives its own styles and texts at any address, and says not to keep them.
  const fits = reply.ok && !reply.headers.get("Cache-Control")?.includes("no-store");
  if (fits) {
    await (await caches.open(RELEASE)).put(path, reply);
  }
  return fits;
}

async function keepAll() {
  const fitted = await Promise.all([fetch("/").then(keepPage), ...FILES.map(keepFile)]);
  if (fitted.includes(false)) {
    throw new Error("Another release answered. The next visit tries again.");
  }
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name !== RELEASE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string | Request} request */
const kept = (request) =>
  caches.match(request, { cacheName: RELEASE, ignoreVary: true }).catch(() => undefined);

/**
 * The network comes first, so that a release reaches the next visit.
 *
 * @param {FetchEvent} event
 */
async function openPage(event) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((reply) => keepPage(reply.clone())).catch(() => {}));
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const reply = await Promise.race([fresh, late]).catch(() => null);
  // A redirect, such as a guest network's to its sign-in, has the status 0.
  return reply && reply.status < 400 ? reply : ((await kept("/")) ?? fresh);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode === "navigate" && path === "/") {
    event.respondWith(openPage(event));
  } else if (FILES.includes(path)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});
