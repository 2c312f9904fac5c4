// How far this browser has come in a game's lessons and puzzles. The server is told nothing.

import { recall, remember } from "../play/memory.js";

// `done` is lessons' numbers, `at` the lesson and the step last seen, and `days` each puzzle's outcome.
export function progressIn(game) {
  return { done: [], at: null, days: {}, ...recall(`lessons.${game}`, {}) };
}

export function noteProgress(game, change) {
  const progress = progressIn(game);
  remember(`lessons.${game}`, { ...progress, ...change(progress) });
}
