// The replay viewer's controls. Only going to another hand asks the server.

import { HandPlayer } from "./hand-player.js";

const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  "[": "previous_hand",
  "]": "next_hand",
  f: "foul",
  w: "ending",
};
const SHORTEST_SWIPE = 40;

// A record file is not on the server, so the page holds it and sends it back for each hand.
const sealed = document.getElementById("sealed");
let player, autoplay, addressing, touched;
let loading = false;
let width = window.innerWidth;

const control = (selector) => player.root.querySelector(selector);

function mount(root) {
  player = new HandPlayer(root);
  player.lookFrom(player.viewpoint);
}

// Safari refuses more than a few changes of address a second.
function followAddress() {
  clearTimeout(addressing);
  if (!sealed) addressing = setTimeout(() => history.replaceState(null, "", player.addressOf(player.place)), 300);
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
  if (hand === player.hand) player.show(move);
  else await loadHand(place, hand, move);
  followAddress();
}

function fetchHand(place, hand, move) {
  if (!sealed) return fetch(player.addressOf(place));
  const body = new FormData(sealed);
  body.set("sealed", new Blob([body.get("sealed")]));
  body.set("hand", hand);
  body.set("move", move);
  return fetch(`${sealed.action}?seat=${player.viewpoint}`, { method: "POST", body });
}

async function loadHand(place, hand, move) {
  loading = true;
  player.root.setAttribute("aria-busy", "true");
  const html = await fetchHand(place, hand, move).then((answer) => answer.text()).catch(() => "");
  const root = new DOMParser().parseFromString(html, "text/html").getElementById("viewer");
  loading = false;
  player.root.removeAttribute("aria-busy");
  document.getElementById("offline").hidden = Boolean(root);
  if (root) return replaceViewer(root);
  play(false);
  // It was another page: the sign-in, or a refusal.
  if (html && !sealed) window.location.assign(player.addressOf(place));
}

function replaceViewer(root) {
  const speed = control("select").value;
  const focused = document.activeElement.dataset.jump;
  player.root.replaceWith(root);
  mount(root);
  control("select").value = speed;
  control("[data-play]").setAttribute("aria-pressed", Boolean(autoplay));
  if (focused) control(`[data-jump=${focused}]`).focus({ preventScroll: true });
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
}

function play(on) {
  clearTimeout(autoplay);
  autoplay = null;
  if (on && player.jumps.next) {
    // A result or a foul takes longer to read.
    const lingers = control(".verdict, .controls .notice") ? 3 : 1;
    autoplay = setTimeout(async () => {
      await go(player.jumps.next);
      play(Boolean(autoplay));
    }, control("select").value * lingers);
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

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey;

function onClick(event) {
  const target = event.target.closest("[data-play], [data-place], a[data-viewpoint]");
  if (!target || isModified(event)) return;
  event.preventDefault();
  if (target.dataset.jump) use(target.dataset.jump);
  else if (target.dataset.place) jump(target.dataset.place);
  else if (target.dataset.viewpoint) lookFrom(Number(target.dataset.viewpoint));
  else play(!autoplay);
}

function onKey(event) {
  const { key, target } = event;
  if (isModified(event) || target.matches("select, .scrolls")) return;
  const name = KEYS[key] || KEYS[key.toLowerCase()];
  if (name) use(name);
  else if (/^\d$/.test(key)) lookFrom(Number(key));
  else if (key === " " && !target.matches("button, summary")) play(!autoplay);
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

if (document.getElementById("viewer")) {
  mount(document.getElementById("viewer"));
  holdIcon().catch(() => {});
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("input", ({ target }) => {
    if (target.type === "range") jump(`${player.hand}/${target.value}/`);
  });
  document.addEventListener("touchstart", ({ target, touches }) => {
    touched = touches.length === 1 && target.closest(".baize") ? touches[0] : null;
  });
  document.addEventListener("touchend", onTouchEnd);
  // A phone's height changes whenever its address bar hides.
  window.addEventListener("resize", () => {
    if (window.innerWidth !== width) player.reserveSpace();
    width = window.innerWidth;
  });
}
