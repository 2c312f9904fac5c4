// An opened file is not on the server. This tab holds it, sealed, and sends it back for each hand.
// Its addresses end in #key/hand/move/, so it outlasts a reload, Back and a change of language.

const PREFIX = "paiju-file-";
const PLACE = /^#(\w+)\/(?:(\d+)\/)?(?:(\d+)\/)?(?:\?seat=(\d))?/;

// Also here, for a file that is too large for the browser's storage.
const held = new Map();

const form = () => document.getElementById("sealed");

export const isFilePage = () => Boolean(form());

export function holdFile() {
  const { dataset: { key, base }, elements: { sealed } } = form();
  if (!location.hash.startsWith(`#${key}/`)) history.replaceState(null, "", base);
  if (!sealed.value) return;
  held.set(key, sealed.value);
  const store = () => sessionStorage.setItem(PREFIX + key, sealed.value);
  const makeRoom = () => Object.keys(sessionStorage).forEach((name) => name.startsWith(PREFIX) && sessionStorage.removeItem(name));
  if (!attempt(store) && attempt(makeRoom)) attempt(store);
}

export const askForHand = (hand, move, viewpoint) => send(form().dataset.key, hand, move, viewpoint);

// Shows the place that the address names, or else says that the file must be opened again.
export async function reopenFile() {
  const [, key, hand, move, viewpoint] = location.hash.match(PLACE) || [];
  const answer = await send(key, hand, move, viewpoint).catch(() => null);
  if (!answer || !answer.ok) {
    const isOffline = !answer || answer.status >= 500;
    const notice = document.getElementById(isOffline ? "offline" : "not-held");
    if (notice) notice.hidden = false;
    else location.reload();
    return false;
  }
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  document.getElementById("main").replaceWith(page.getElementById("main"));
  document.title = page.title;
  document.body.className = page.body.className;
  window.scrollTo(0, 0);
  return true;
}

function send(key, hand = "", move = "", viewpoint = 0) {
  if (!held.has(key)) attempt(() => held.set(key, sessionStorage.getItem(PREFIX + key)));
  const body = new FormData(form());
  body.set("sealed", new Blob([held.get(key) || ""]));
  body.set("hand", hand);
  body.set("move", move);
  return fetch(`${form().action}?seat=${viewpoint}`, { method: "POST", body });
}

// Storage may be full, or turned off.
function attempt(task) {
  try {
    task();
    return true;
  } catch (error) {
    return false;
  }
}
