// The replay viewer's controls. Only going to another hand asks the server.

import { Reel } from "./reel.js";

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
let reel, player, addressing, touched;
let loading = false;
let width = window.innerWidth;

const control = (selector) => reel.root.querySelector(selector);

function mount(root) {
  reel = new Reel(root);
  reel.lookFrom(reel.viewpoint);
}

// Safari refuses more than a few changes of address a second.
function followAddress() {
  clearTimeout(addressing);
  if (!sealed) addressing = setTimeout(() => history.replaceState(null, "", reel.addressOf(reel.place)), 300);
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
  if (hand === reel.hand) reel.show(move);
  else await loadHand(place, hand, move);
  followAddress();
}

function fetchHand(place, hand, move) {
  if (!sealed) return fetch(reel.addressOf(place));
  const body = new FormData(sealed);
  body.set("sealed", new Blob([body.get("sealed")]));
  body.set("hand", hand);
  body.set("move", move);
  return fetch(`${sealed.action}?seat=${reel.viewpoint}`, { method: "POST", body });
}

async function loadHand(place, hand, move) {
  loading = true;
  reel.root.setAttribute("aria-busy", "true");
  const html = await fetchHand(place, hand, move).then((answer) => answer.text()).catch(() => "");
  const root = new DOMParser().parseFromString(html, "text/html").getElementById("viewer");
  loading = false;
  reel.root.removeAttribute("aria-busy");
  document.getElementById("offline").hidden = Boolean(root);
  if (root) return replaceViewer(root);
  play(false);
  // It was another page: the sign-in, or a refusal.
  if (html && !sealed) window.location.assign(reel.addressOf(place));
}

function replaceViewer(root) {
  const speed = control("select").value;
  const focused = document.activeElement.dataset.jump;
  reel.root.replaceWith(root);
  mount(root);
  control("select").value = speed;
  control("[data-play]").setAttribute("aria-pressed", Boolean(player));
  if (focused) control(`[data-jump=${focused}]`).focus({ preventScroll: true });
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
}

function play(on) {
  clearTimeout(player);
  player = null;
  if (on && reel.jumps.next) {
    // A result or a foul takes longer to read.
    const lingers = control(".verdict, .controls .notice") ? 3 : 1;
    player = setTimeout(async () => {
      await go(reel.jumps.next);
      play(Boolean(player));
    }, control("select").value * lingers);
  }
  control("[data-play]").setAttribute("aria-pressed", Boolean(player));
}

function jump(place) {
  play(false);
  go(place);
}

function use(name) {
  jump(reel.jumps[name]);
  if (name === "ending") control(".result").scrollIntoView({ block: "nearest" });
}

function lookFrom(viewpoint) {
  reel.lookFrom(viewpoint);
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
  else play(!player);
}

function onKey(event) {
  const { key, target } = event;
  if (isModified(event) || target.matches("select, .scrolls")) return;
  const name = KEYS[key] || KEYS[key.toLowerCase()];
  if (name) use(name);
  else if (/^\d$/.test(key)) lookFrom(Number(key));
  else if (key === " " && !target.matches("button, summary")) play(!player);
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
    if (target.type === "range") jump(`${reel.hand}/${target.value}/`);
  });
  document.addEventListener("touchstart", ({ target, touches }) => {
    touched = touches.length === 1 && target.closest(".baize") ? touches[0] : null;
  });
  document.addEventListener("touchend", onTouchEnd);
  // A phone's height changes whenever its address bar hides.
  window.addEventListener("resize", () => {
    if (window.innerWidth !== width) reel.steady();
    width = window.innerWidth;
  });
}
