// Over HTTPS the page keeps a copy of itself, with the latest state, for `worker.js` to open when
// there is no network. Plain HTTP has no service worker.

const PAGES = "paiju-pad-pages";
const FILES = "paiju-pad-files";
const STATE = /(<script id="state" type="application\/json">).*?(<\/script>)/s;

const isPossible = "serviceWorker" in navigator && "caches" in window;
let work = Promise.resolve();
let saved = null;

// One after another. A failure only means that there is no copy.
const inTurn = (task) => isPossible && (work = work.then(task).catch(() => {}));

// Only for a state that the server has just given or confirmed.
export function saveCopy(config, state) {
  inTurn(async () => {
    const pages = await caches.open(PAGES);
    const copy = saved && (await pages.match(location.pathname));
    if (copy && saved === state) return;
    // Without a copy the server is asked again, since whoever opened the page may have signed out.
    const page = copy || (await fetchPage(config));
    if (!page) return;
    const json = JSON.stringify(state).replace(/</g, "\\u003C");
    const html = (await page.text()).replace(STATE, (all, start, end) => start + json + end);
    const headers = { "Paiju-Saved": Date.now() };
    for (const name of ["Content-Type", "Content-Security-Policy"]) headers[name] = page.headers.get(name);
    await pages.put(location.pathname, new Response(html, { headers }));
    saved = state;
  });
}

export function dropCopy() {
  inTurn(async () => (await caches.open(PAGES)).delete(location.pathname));
}

async function fetchPage(config) {
  await navigator.serviceWorker.register(config.worker);
  await navigator.serviceWorker.ready;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = new Set(loaded.filter((address) => address.startsWith(new URL(config.static, location).href)));
  await (await caches.open(FILES)).addAll([...files]);
  const page = await fetch(location.pathname, { redirect: "manual" });
  return page.ok ? page : null;
}
