// Shows one page at a time and turns them. The address names the page that is on, so a refresh or a
// reload keeps to it, and only a new page starts the timer again.

import { fit, moveCards } from "../catalogue/table.js";
import { Feed, fetchLive, showTrouble } from "../frame/live.js";

const PAGE_MS = 10000;
const PACE_MS = 250;
const CONTROLS_MS = 4000;
// A name on one line shrinks this far, and is then cut short. A box's text shrinks until it fits.
const LEAST_SCALE = { line: 0.5, box: 0.1 };

const slide = () => document.getElementById("slide");
let turnAt = 0;
let controlsTimer;

function overflows(part) {
  if (part.scrollWidth > part.clientWidth) return true;
  return part.dataset.fit === "box" && part.firstElementChild.offsetHeight > part.clientHeight;
}

function fitAll() {
  let parts = [...slide().querySelectorAll("[data-fit]")];
  for (const part of parts) part.style.fontSize = "";
  const sizes = new Map(parts.map((part) => [part, parseFloat(getComputedStyle(part).fontSize)]));
  for (let scale = 0.94; parts.length; scale *= 0.94) {
    parts = parts.filter((part) => scale >= LEAST_SCALE[part.dataset.fit] && overflows(part));
    for (const part of parts) part.style.fontSize = `${sizes.get(part) * scale}px`;
  }
  const tooLong = [...sizes.keys()].filter(overflows);
  for (const part of sizes.keys()) part.classList.toggle("cut-short", tooLong.includes(part));
  const table = slide().querySelector(".table-box");
  if (table) fit(table);
}

function arrive() {
  history.replaceState(null, "", slide().dataset.here);
  turnAt = performance.now() + PAGE_MS;
}

function show(fresh) {
  const old = slide();
  const isSamePage = fresh.dataset.here === old.dataset.here;
  for (const step of fresh.querySelectorAll("[data-revealed]")) {
    if (!old.querySelector(`[data-revealed="${step.dataset.revealed}"]`)) step.classList.add("rising");
  }
  const [felt, freshFelt] = [old, fresh].map((each) => isSamePage && each.querySelector(".felt"));
  function replace() {
    if (felt && freshFelt) {
      // `moveCards` compares one element before and after.
      felt.className = freshFelt.className;
      felt.innerHTML = freshFelt.innerHTML;
      freshFelt.replaceWith(felt);
    }
    old.replaceWith(fresh);
    fitAll();
  }
  if (felt && freshFelt) moveCards(felt, replace);
  else replace();
  if (!isSamePage) arrive();
}

const isDue = () => performance.now() >= turnAt && slide().dataset.next !== slide().dataset.here;

async function refresh() {
  const { here, next } = slide().dataset;
  const { version, text } = await fetchLive(location.pathname + (isDue() ? next : here), { "Paiju-Refresh": "1" });
  const page = new DOMParser().parseFromString(text, "text/html");
  show(document.adoptNode(page.getElementById("slide")));
  const controls = document.getElementById("controls");
  if (!document.body.classList.contains("in-use") && !controls.contains(document.activeElement)) {
    controls.replaceWith(page.getElementById("controls"));
  }
  return version;
}

function onTrouble(trouble) {
  // The server then says why, or asks them to sign in.
  if (trouble === "denied") location.reload();
  showTrouble(trouble);
}

const feed = new Feed(refresh, { pace: PACE_MS, onTrouble });

function turn() {
  turnAt = 0;
  feed.fetch();
}

function showControls() {
  document.body.classList.add("in-use");
  clearTimeout(controlsTimer);
  controlsTimer = setTimeout(() => document.body.classList.remove("in-use"), CONTROLS_MS);
}

setInterval(() => isDue() && feed.fetch(), PACE_MS);
document.addEventListener("click", ({ target }) => {
  if (target.closest("#slide")) turn();
  if (target.id !== "full-screen") return;
  // The controls stay up for as long as one has the focus.
  target.blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
});
// A presenter's clicker sends these.
document.addEventListener("keydown", ({ key }) => ["ArrowRight", "PageDown"].includes(key) && turn());
for (const name of ["mousemove", "touchstart"]) document.addEventListener(name, showControls);
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
fitAll();
arrive();
