// What is saved and what is not, which the page always shows.

import { element, fill, format, describeTap } from "./tap-text.js";

const $ = (id) => document.getElementById(id);

export function showStatus(config, queue, view) {
  const { words } = config;
  const { kept, state, line } = queue;
  const count = kept.taps.length + kept.held.length;
  let [tone, text] = ["good", words.saved];
  if (line === "denied") [tone, text] = ["bad", words.denied];
  else if (kept.held.length) [tone, text] = ["bad", words.held];
  else if (line === "offline" && queue.trouble) [tone, text] = ["warn", `${words.held} · ${queue.trouble}`];
  else if (line === "offline") [tone, text] = ["warn", count ? words.offline : words.unreached];
  else if (count) [tone, text] = ["busy", words.saving];
  else if (state.foul && !state.over) [tone, text] = ["warn", `${words.saved} · ${words.foul} ${state.foul}`];
  else if (queue.changedElsewhere) [tone, text] = ["warn", words.changed];
  const sentence = text.replace("{count}", count) + (count && !queue.stores ? ` ${words.noStorage}` : "");
  if ($("status").textContent !== sentence) $("status").textContent = sentence;
  $("status").className = tone;
  $("status").dataset.unsaved = count;

  const last = view.moves[view.moves.length - 1];
  $("place").textContent = last ? format(words.place, { hand: view.number, move: view.moves.length }) : "";
  fill($("last"), last ? describeTap(config, state.names, last) : view.number ? [] : [words.begin]);

  const { called, unsent, idle } = $("call").dataset;
  $("call").textContent = kept.call && line !== "online" ? unsent : kept.call || state.calling ? called : idle;
  $("call").setAttribute("aria-pressed", Boolean(kept.call || state.calling));
}

export function showUnsaved(config, { kept, state, line }, once) {
  const item = (tap) => element("li", "row spread", element("p", "", ...describeTap(config, state.names, tap)));
  const list = $("held").querySelector("ol");
  $("held").hidden = !kept.held.length;
  $("held").querySelector("[role=alert]").textContent = kept.refusal;
  once(list, kept.held, () => fill(list, kept.held.map((tap, place) => withButtons(item(tap), tap, place))));
  $("waiting").hidden = line === "online" || !kept.taps.length;
  if (!$("waiting").hidden) fill($("waiting").querySelector("ol"), kept.taps.map(item));
}

function withButtons(item, tap, place) {
  item.dataset.place = place;
  item.append($("held").querySelector("template").content.cloneNode(true));
  item.querySelector("[data-held=change]").hidden = !document.querySelector(`[data-form="${tap.type}"]`);
  return item;
}
