// The service worker: keeps one whole release of the page, and serves it without the network.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const RELEASE: string;

// Other sites, and other copies of this one, may share the origin's caches.
const FAMILY = `cowbell ${self.registration.scope} `;
const CACHE = FAMILY + RELEASE;

/** Some hosts redirect index.html to its folder, and a redirected answer cannot be shown. */
async function download(file: string) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} could not be kept: status ${response.status}`);
  return [file, new Response(await response.blob(), response)] as const;
}

async function install() {
  const [cache, files] = await Promise.all([caches.open(CACHE), Promise.all(FILES.map(download))]);
  await Promise.all(files.map(([file, response]) => cache.put(file, response)));
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request) {
  const file = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(file, { cacheName: CACHE }).catch(() => undefined);
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope)) {
    event.respondWith(answer(event.request));
  }
});
