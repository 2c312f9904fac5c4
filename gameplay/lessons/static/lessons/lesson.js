// One lesson at the table. The address's fragment is the step, so that back and reload work.

import { Table } from "../play/table.js";
import { noteProgress } from "./progress.js";

// After so many wrong answers, the right one is shown.
const MISSES = 2;

const { game, number, steps, onward, labels } = JSON.parse(document.getElementById("lesson").textContent);
const title = document.getElementById("lesson-title").innerHTML;
const objection = document.getElementById("objection");
let place = 0;
let misses = 0;
let questions = 0;

const table = new Table({
  choose: (decision, move) => (move && move.type === "next" ? goOn() : judge(move)),
  act(name) {
    if (name === "skip") goOn();
    else if (place) location.hash = place;
  },
});
table.root.classList.add("lesson");
table.root.dataset.pick = labels.pick;
table.root.querySelector("[data-part=panel]").setAttribute("aria-live", "polite");
table.box.after(objection);
objection.addEventListener("click", () => (objection.hidden = true));

const isLast = () => place === steps.length - 1;

function begin() {
  place = Math.min(Math.max(parseInt(location.hash.slice(1), 10) || 1, 1), steps.length) - 1;
  misses = 0;
  const { text, chart, before, choices } = steps[place];
  table.root.classList.toggle("charted", Boolean(chart));
  table.root.querySelector("[data-act=back]").hidden = !place;
  noteProgress(game, () => ({ at: { lesson: number, step: place + 1 } }));
  show(before, `<p>${text}</p>${chart && `<div class="chart">${chart}</div>`}`, choices);
}

// With no choices, the step is done.
function show(frame, panel, choices = []) {
  const next = { move: { type: "next" }, picks: null, html: `${isLast() ? labels.lesson : labels.step} ›` };
  if (!choices.length && isLast()) {
    noteProgress(game, ({ done }) => ({ done: [...new Set([...done, number])], at: { lesson: number + 1, step: 1 } }));
  }
  objection.hidden = true;
  const heading = `${title} <small>${place + 1}/${steps.length}</small>`;
  table.show({ ...frame, heading, panel, decision: { id: `question-${++questions}`, choices: choices.length ? choices : [next] } });
}

function judge(move) {
  const { choices, after } = steps[place];
  const { right, reply } = choices.find((each) => each.move === move);
  if (right) return show(after, `<p class="notice success">${reply}</p>`);
  objection.innerHTML = `${reply} <b>${labels.again}</b>`;
  objection.hidden = false;
  // The same words twice would look as if the tap had been lost.
  objection.animate({ opacity: [0, 1] }, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 400);
  // The same question under a new name, which puts the picked card back.
  table.ask({ id: `question-${++questions}`, choices });
  if (++misses >= MISSES) table.advise(choices.find((each) => each.right).move);
}

function goOn() {
  if (isLast()) location.href = onward;
  else location.hash = place + 2;
}

addEventListener("hashchange", begin);
// Going back may show the page as it was left, with its last button already pressed.
addEventListener("pageshow", ({ persisted }) => persisted && begin());
begin();
