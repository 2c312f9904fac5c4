// The list of lessons and puzzles, marked with what this browser has done.

import { progressIn } from "./progress.js";

const course = document.getElementById("course");
const all = (selector) => [...course.querySelectorAll(selector)];

function mark() {
  const { done, at, days } = progressIn(course.dataset.game);
  const lessons = all("[data-lesson]");
  const isDone = (link) => done.includes(Number(link.dataset.lesson));
  for (const link of lessons) link.querySelector(".badge").hidden = !isDone(link);
  for (const badge of all("[data-outcome]")) badge.hidden = days[badge.parentNode.dataset.day] !== badge.dataset.outcome;

  // Whoever reached the end has finished, whatever they skipped.
  const isFinished = isDone(lessons[lessons.length - 1]);
  for (const part of all("[data-while]")) part.hidden = (part.dataset.while === "finished") !== isFinished;
  const current = at && lessons[at.lesson - 1];
  if (current && !isFinished) {
    const button = document.getElementById("go-on");
    button.href = `${current.href}#${at.step}`;
    button.textContent = button.dataset.begun;
  }
}

// Going back may show the page without loading it again.
addEventListener("pageshow", mark);
mark();
