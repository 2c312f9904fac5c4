// Opens the copy that a scorer's page keeps of itself, and only when the network fails.

const PAGES = "paiju-pad-pages";
const FILES = "paiju-pad-files";
const PAD = /^\/t\/[^/]+\/$|\/moves\/$/;
const LIFE_MS = 12 * 60 * 60 * 1000;

let followsAForm = false;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode !== "navigate") {
    if (pathname.startsWith("{% get_static_prefix %}")) event.respondWith(fileFor(request));
    return;
  }
  // Signing in and signing out are forms, so no copy outlasts a form, or the page that answers it.
  // A scorer's page that is still open, and still allowed, makes a new one.
  const isForm = request.method !== "GET";
  const dropped = isForm || followsAForm ? caches.delete(PAGES) : Promise.resolve();
  followsAForm = isForm;
  if (!isForm && PAD.test(pathname)) event.respondWith(dropped.then(() => pageFor(request, pathname)));
  else event.waitUntil(dropped);
});

function fileFor(request) {
  return fetch(request).catch(async () => {
    return (await caches.match(request, { cacheName: FILES, ignoreVary: true })) || Response.error();
  });
}

async function pageFor(request, pathname) {
  const pages = await caches.open(PAGES);
  const answer = await fetch(request).catch(() => null);
  const copy = await pages.match(pathname);
  const isDenied = answer && (answer.type === "opaqueredirect" || [403, 404].includes(answer.status));
  const isGood = copy && !isDenied && Date.now() - Number(copy.headers.get("Paiju-Saved")) < LIFE_MS;
  if (!isGood) await pages.delete(pathname);
  return answer || (isGood ? copy : Response.error());
}
