// Keeps the page and its program for use with no network. The tools worker keeps the index's files itself.
//
// Each version's files are in a cache named by the URL of its folder. The page itself comes from the network when
// that answers, so a redeploy is seen at the next visit, and otherwise from the cache of the version that it names.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const PROGRAM = `${SITE}app-VERSION/`;
const BESIDE_THE_PAGE = ["", "app.webmanifest", "icon.svg", "NOTICE.txt", "LICENSES.txt"].map((file) => SITE + file);
/** Fetched only when first needed. */
const LAZY = /^(pdf|english|xlsx|reader|ocr|bilingual)[_.]/;
/** A network that is up but leads nowhere is waited for this long, in milliseconds. */
const PATIENCE = 3000;

/** @returns {Promise<string[]>} The caches of this site's other versions, oldest first. */
async function olderVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(`${SITE}app-`) && name !== PROGRAM);
}

/** A lazy part is stored now if the last version had it, so that an update takes nothing from an offline user. */
async function install() {
  const last = (await olderVersions()).at(-1);
  /** @type {Record<string, number>} */
  const sizes = await (await fetch(`${PROGRAM}files.json`)).json();
  const wanted = [`${PROGRAM}files.json`];
  for (const file of Object.keys(sizes)) {
    if (!LAZY.test(file) || (last && (await caches.match(last + file)))) wanted.push(PROGRAM + file);
  }
  const cache = await caches.open(PROGRAM);
  await cache.addAll([...wanted, ...BESIDE_THE_PAGE.map((url) => new Request(url, { cache: "no-cache" }))]);
  const page = await (await cache.match(SITE))?.text();
  if (!page?.includes("app-VERSION/")) throw new Error("The site is in the middle of a redeploy.");
  await worker.skipWaiting();
}

/** The version before stays, for the tabs that still run it. */
async function activate() {
  await Promise.all((await olderVersions()).slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function networkFirst(url) {
  const stored = await caches.match(url, { cacheName: PROGRAM });
  const abandon = new AbortController();
  const timer = stored && setTimeout(() => abandon.abort(), PATIENCE);
  const fresh = await fetch(url, { cache: "no-cache", signal: abandon.signal }).catch(() => undefined);
  clearTimeout(timer);
  return (fresh?.ok ? fresh : (stored ?? fresh)) ?? Response.error();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function cacheFirst(request) {
  const stored = await caches.match(request.url);
  if (stored) return stored;
  const fresh = await fetch(request);
  // A host that answers every path with the page has not sent the file.
  if (fresh.ok && request.url.startsWith(PROGRAM) && !fresh.headers.get("Content-Type")?.includes("html")) {
    const cache = await caches.open(PROGRAM);
    await cache.put(request.url, fresh.clone()).catch(() => undefined);
  }
  return fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (BESIDE_THE_PAGE.includes(url)) event.respondWith(networkFirst(url));
  else if (url.startsWith(`${SITE}app-`)) event.respondWith(cacheFirst(event.request));
});
