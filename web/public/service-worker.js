// Keeps only the page that says the club cannot be reached. A game needs the server, so nothing else would help.
const CACHE = "parlor-offline";
const KEPT = ["/offline.html", "/offline.css", "/icon-192.png"];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)));
  self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname;
  const isPage = event.request.mode === "navigate" && !/^\/(api|auth)\//.test(path);
  const instead = KEPT.includes(path) ? path : isPage && KEPT[0];
  if (instead) event.respondWith(fetch(event.request).catch(() => caches.match(instead)));
});
