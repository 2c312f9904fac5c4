// The replay viewer's controls. Only going to another hand asks the server.

import { HandPlayer } from "./hand-player.js";
import { askForHand, holdFile, isFilePage, reopenFile } from "./held-file.js";

const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  "[": "previous_hand",
  "]": "next_hand",
  f: "foul",
  n: "note",
  w: "ending",
};
const SHORTEST_SWIPE = 40;
// A phone's height changes by less than this whenever its address bar hides.
const ADDRESS_BAR = 130;

let player, autoplay, addressing, touched;
let loading = false;
let fitted = [window.innerWidth, window.innerHeight];

const control = (selector) => player.root.querySelector(selector);

function mount(root) {
  player = root && new HandPlayer(root);
  if (player) player.lookFrom(player.viewpoint);
}

const addressNow = () => (player ? player.addressOf(player.place) : location.href);

function setAddress() {
  clearTimeout(addressing);
  history.replaceState(null, "", addressNow());
}

// The page that is there now: a match's, a file's, an archive's list, or none yet.
function begin() {
  if (isFilePage()) holdFile();
  mount(document.getElementById("viewer"));
  if (isFilePage()) setAddress();
}

async function reopen() {
  for (const timer of [addressing, autoplay]) clearTimeout(timer);
  player = autoplay = null;
  if (await reopenFile()) begin();
}

// Safari refuses more than a few changes of address a second.
function followAddress() {
  clearTimeout(addressing);
  addressing = setTimeout(setAddress, 300);
}

// Chromium asks for the page's icon again at each change of address, unless the page holds it.
async function holdIcon() {
  const icon = document.querySelector("link[rel=icon]");
  const svg = await fetch(icon.href).then((answer) => answer.text());
  icon.href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

async function go(place) {
  if (!place || loading) return;
  const [hand, move] = place.split("/").map(Number);
  if (hand === player.hand) player.goTo(move);
  else await loadHand(place, hand, move);
  followAddress();
}

async function loadHand(place, hand, move) {
  loading = true;
  player.root.setAttribute("aria-busy", "true");
  const asked = isFilePage() ? askForHand(hand, move, player.viewpoint) : fetch(player.addressOf(place));
  const html = await asked.then((answer) => answer.text()).catch(() => "");
  const root = new DOMParser().parseFromString(html, "text/html").getElementById("viewer");
  loading = false;
  player.root.removeAttribute("aria-busy");
  document.getElementById("offline").hidden = Boolean(root);
  if (root) return replaceViewer(root);
  play(false);
  // It was another page: the sign-in, or a refusal.
  if (html && !isFilePage()) window.location.assign(player.addressOf(place));
}

function replaceViewer(root) {
  const speed = control("[data-speed]").value;
  const focused = document.activeElement.dataset.jump;
  const wasScrolled = player.root.getBoundingClientRect().top < 0;
  player.root.replaceWith(root);
  mount(root);
  control("[data-speed]").value = speed;
  control("[data-play]").setAttribute("aria-pressed", Boolean(autoplay));
  if (focused) control(`[data-jump=${focused}]`).focus({ preventScroll: true });
  if (wasScrolled) window.scrollTo(0, 0);
}

function play(on) {
  clearTimeout(autoplay);
  autoplay = null;
  if (on && player.jumps.next) {
    // A result or a foul takes longer to read.
    const lingers = control(".verdict, .remarks .notice") ? 3 : 1;
    autoplay = setTimeout(async () => {
      await go(player.jumps.next);
      play(Boolean(autoplay));
    }, control("[data-speed]").value * lingers);
  }
  control("[data-play]").setAttribute("aria-pressed", Boolean(autoplay));
}

function jump(place) {
  play(false);
  go(place);
}

function use(name) {
  jump(player.jumps[name]);
  if (name === "ending") control(".result").scrollIntoView({ block: "nearest" });
}

function lookFrom(viewpoint) {
  player.lookFrom(viewpoint);
  followAddress();
}

// A panel asks for a move or a viewpoint. With neither, it has only changed the table's room.
function onShow({ detail: { move, viewpoint = player.viewpoint } }) {
  if (!move || viewpoint !== player.viewpoint) lookFrom(viewpoint);
  if (move) jump(`${player.hand}/${move}/`);
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey;

function onClick(event) {
  const target = event.target.closest("[data-play], [data-place], a[data-viewpoint]");
  if (!event.target.closest(".viewpoints summary")) player.all(".viewpoints").forEach((menu) => (menu.open = false));
  if (!target || isModified(event)) return;
  event.preventDefault();
  // On a phone the lists are below the table.
  if (target.closest(".contents") && target.dataset.jump !== "ending") window.scrollTo(0, 0);
  if (target.dataset.jump) use(target.dataset.jump);
  else if (target.dataset.place) jump(target.dataset.place);
  else if (target.dataset.viewpoint) lookFrom(Number(target.dataset.viewpoint));
  else play(!autoplay);
}

function onKey(event) {
  const { key, target } = event;
  if (isModified(event) || target.matches("select, textarea, [type=text], .scrolls")) return;
  const name = KEYS[key] || KEYS[key.toLowerCase()];
  if (name) use(name);
  else if (/^\d$/.test(key)) lookFrom(Number(key));
  else if (key === " " && !target.matches("button, summary, [type=checkbox]")) play(!autoplay);
  else return;
  event.preventDefault();
}

function onTouchEnd({ changedTouches: [end] }) {
  if (!touched) return;
  const across = end.clientX - touched.clientX;
  const down = end.clientY - touched.clientY;
  if (Math.abs(across) < Math.max(SHORTEST_SWIPE, 2 * Math.abs(down))) return;
  use(across < 0 ? "next" : "previous");
}

function onResize() {
  const [width, height] = fitted;
  // A phone's keyboard takes its room only for a while.
  const isTyping = document.activeElement.matches("textarea");
  if (window.innerWidth === width && (isTyping || Math.abs(window.innerHeight - height) < ADDRESS_BAR)) return;
  fitted = [window.innerWidth, window.innerHeight];
  player.fitScreen();
}

function listen(to, name, listener) {
  to.addEventListener(name, (event) => player && listener(event));
}

listen(document, "click", onClick);
listen(document, "keydown", onKey);
listen(document, "replay:show", onShow);
listen(document, "input", ({ target }) => target.type === "range" && jump(`${player.hand}/${target.value}/`));
listen(document, "focusin", ({ target }) => target.matches("textarea") && play(false));
listen(document, "touchstart", ({ target, touches }) => {
  touched = touches.length === 1 && target.closest(".table-box") ? touches[0] : null;
});
listen(document, "touchend", onTouchEnd);
listen(window, "resize", onResize);
// A change of language comes back to this very move.
document.addEventListener("submit", ({ target }) => target.elements.next && (target.elements.next.value = addressNow()), true);
holdIcon().catch(() => {});
if (isFilePage()) window.addEventListener("hashchange", reopen);
if (document.getElementById("not-held")) reopen();
else begin();
