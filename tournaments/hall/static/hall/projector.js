// Turns the slides. The address names the one that is shown, so a change or a reload keeps to it.

import { feed } from "../frame/live-page.js";

const SLIDE_MS = 10000;

const slide = document.getElementById("slide");
let timer;

function turn() {
  clearTimeout(timer);
  timer = setTimeout(turn, SLIDE_MS);
  if (!slide.dataset.next || document.hidden) return;
  history.replaceState(null, "", slide.dataset.next);
  feed.fetch();
}

slide.addEventListener("click", turn);
timer = setTimeout(turn, SLIDE_MS);
