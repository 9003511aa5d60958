// Keeps only the page that says the club cannot be reached. A game needs the server, so nothing else would help.
const CACHE = "parlor-offline";
// Browsers fetch these again only when this file changes.
const KEPT = ["/offline.html", "/offline.css", "/icon-192.png"];
// A certificate that has changed looks like an outage here. Only the browser can say so, and offer a way on.
const LEFT_ALONE = /^\/(api\/|auth\/|certificate\.crt$)/;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)));
  self.skipWaiting();
});

/** The browser asks for the same address again after a moment, so the page comes back by itself. */
async function offline() {
  const { body } = await caches.match(KEPT[0]);
  return new Response(body, { headers: { "content-type": "text/html", refresh: "3" } });
}

const pageOrOffline = (request) =>
  fetch(request).then(
    (page) => (page.status >= 502 && page.status <= 504 ? offline() : page),
    offline,
  );

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (KEPT.includes(path)) event.respondWith(fetch(request).catch(() => caches.match(path)));
  else if (request.mode === "navigate" && !LEFT_ALONE.test(path))
    event.respondWith(pageOrOffline(request));
});
