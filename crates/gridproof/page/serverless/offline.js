// The service worker: keeps one whole build, so that the page works offline after one visit. The build
// puts `BUILD` above this text. A new build takes over once the old one's tabs are closed.

const scope = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const family = `gridproof ${scope.registration.scope} `;
const own = family + BUILD.version;

async function install() {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(own)).addAll([new Request("./", { cache: "no-cache" }), ...requests]);
}

async function activate() {
  const old = (await caches.keys()).filter((key) => key.startsWith(family) && key !== own);
  await Promise.all([...old.map((key) => caches.delete(key)), scope.clients.claim()]);
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: own, ignoreSearch: true });
  // Some hosts redirect index.html, and a browser will not show a page that was kept so.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
