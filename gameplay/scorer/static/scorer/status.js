// What is saved and what is not, which the page always shows.

import { asSeatedNow } from "./forms.js";
import { describeTap, element, fill, format, isPoints } from "./tap-text.js";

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
  $("last").className = last && last.type === "result" ? "points" : "";
  fill($("last"), last ? describeTap(config, state.names, last) : view.number ? [] : [words.begin]);

  const labels = $("call").dataset;
  const waiting = line === "online" ? labels.calling : labels.unsent;
  $("call").textContent = !state.mayCall ? labels.closed : kept.call ? waiting : state.calling ? labels.called : labels.idle;
  $("call").disabled = !state.mayCall;
  $("call").setAttribute("aria-pressed", state.mayCall && Boolean(kept.call || state.calling));
}

// What stands now, for a scorer who typed under `oldNames`.
export function describeChanges(config, { names, moves, number }, oldNames) {
  const { words } = config;
  const seats = names.flatMap((now, seat) => (oldNames && oldNames[seat] !== now ? [format(words.reseated, { now, old: oldNames[seat] })] : []));
  const last = moves[moves.length - 1];
  const place = last && format(words.lastSaved, { hand: number });
  const saved = last ? [place, ...describeTap(config, names, last)] : [number ? words.changed : words.begin];
  const lines = [...seats.map((line) => [line]), ...(last || !seats.length ? [saved] : [])];
  return lines.map((parts) => element("li", "", ...parts));
}

export function showUnsaved(config, { kept, state, line }, view, once) {
  const item = (tap) => {
    const hand = isPoints(tap) && tap.hand ? `${format(config.words.hand, tap)} · ` : "";
    return element("li", "row spread", element("p", "", hand, ...describeTap(config, state.names, asSeatedNow(tap, state.people))));
  };
  const [first] = kept.held;
  $("held").hidden = !first;
  $("held").querySelector("[role=alert]").textContent = state.locked || kept.refusal;
  once($("held"), [kept.held, state.position, state.names], () => {
    fill($("held").querySelector("ol"), kept.held.map((tap, place) => withButtons(item(tap), tap, place)));
    fill($("held").querySelector("ul"), describeChanges(config, state, first && first.seating && first.seating.names));
  });
  const isOtherHand = first && isPoints(first) && first.hand && first.hand !== view.scoring;
  $("held").querySelector("[data-held=send]").textContent = format(isOtherHand ? config.words.sendAs : config.words.send, { hand: view.scoring });
  // Until a referee unlocks the table, they can only be kept.
  for (const button of $("held").querySelectorAll("[data-held=send], [data-held=add]")) button.hidden = Boolean(state.locked);
  $("waiting").hidden = line === "online" || !kept.taps.length;
  if (!$("waiting").hidden) fill($("waiting").querySelector("ol"), kept.taps.map(item));
}

function withButtons(item, tap, place) {
  item.dataset.place = place;
  item.append($("held").querySelector("template").content.cloneNode(true));
  item.querySelector("[data-held=change]").hidden = !document.querySelector(`[data-form="${tap.type}"]`);
  return item;
}
