// The scorer's page. Buttons are shown, hidden and dimmed but never made again, so that an answer
// from the server can't take one from under a finger.

import { fieldsOf, isFull, setUp } from "./forms.js";
import { predict, sameTurn, waysOf } from "./prediction.js";
import { Queue } from "./queue.js";
import { showStatus, showUnsaved } from "./status.js";
import { cardsOfTap, element, fill, format } from "./tap-text.js";

// An answer usually comes sooner than this, with buttons that are quicker than a form.
const GRACE_MS = 350;

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const config = JSON.parse($("config").textContent);
const queue = new Queue(config, JSON.parse($("state").textContent), $("pad").dataset.csrf, show);

// What the scorer has asked for since the last tap: a `turn`, a seat's `more` moves, or a `form`.
let asked = {};
// The form on show: { type, fields, counts, replaces, sendsItself, touched }.
let open = null;
let view, ways, tappedAt = 0;

const formOf = (type) => document.querySelector(`[data-form="${type}"]`);
const paneNow = () => ([...config.depths, "sheet"].includes(queue.kept.pane) ? queue.kept.pane : config.depth);

function once(part, what, draw) {
  const mark = JSON.stringify(what);
  if (part.drawnFor !== mark) draw();
  part.drawnFor = mark;
}

function ask(what) {
  asked = what;
  if (open) open.touched = false;
  show();
}

function record(tap) {
  asked = {};
  open = null;
  tappedAt = Date.now();
  setTimeout(show, GRACE_MS + 10);
  queue.add(tap);
  if (!open || open.hand) backToTheTop();
}

// After a long form or list, but no further than the bar that stays on screen.
function backToTheTop() {
  const hidden = $("latest").getBoundingClientRect().bottom - $("work").getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, -hidden);
}

function show() {
  const { state, kept } = queue;
  view = predict(config, state, kept.taps);
  const isStopped = kept.held.length > 0 && !queue.editingHeld;
  const pane = state.locked ? "sheet" : paneNow();
  const isLive = !isStopped && pane !== "sheet";

  showStatus(config, queue, view);
  showUnsaved(config, queue, once);
  all(".panes button").forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.pane === pane));
  $("undo").disabled = isStopped || Boolean(state.locked) || (view.checked && !view.moves.length);
  $("locked").hidden = !state.locked;
  $("locked").textContent = state.locked;
  $("done").hidden = !(isLive && view.checked && view.over && state.done);
  $("sheet").hidden = pane !== "sheet" && pane !== "points";
  $("sheet").classList.toggle("for-signing", pane === "sheet" && view.checked && !isStopped);
  once($("sheet"), state.sheet, () => ($("sheet").innerHTML = state.sheet));
  $("scene").hidden = !$("sheet").hidden || (!view.checked && queue.line !== "online");
  once($("scene"), state.scene || "", () => ($("scene").innerHTML = state.scene || ""));

  const hasMoves = isLive && pane === "moves";
  const wanted = hasMoves ? showMoves() : isLive ? formForPane(pane) : null;
  showForm(asked.form || (isLive && open && open.touched ? open : wanted));
  $("recording").hidden = !hasMoves;
  $("stage").hidden = Boolean(open);
  $("next-hand").hidden = !(isLive && pane === "winning_hand" && !open);
  $("last-move").hidden = pane === "sheet" && !isStopped;
  once($("latest"), isStopped, () => isStopped && backToTheTop());
}

// The seats' buttons, and the keys of the turn in hand. It gives a form if only that will do.
function showMoves() {
  const turn = asked.more === undefined ? asked.turn || view.due : null;
  const { names } = queue.state;
  for (const row of all(".turns")) {
    const seat = row.dataset.seat === "" ? null : Number(row.dataset.seat);
    if (seat !== null) once(row, names[seat], () => (row.querySelector("span").textContent = names[seat]));
    for (const button of row.querySelectorAll("[data-type]")) {
      const own = [button.dataset.type, seat];
      // A gap keeps each move in its column.
      const isOwnKind = (seat === null) === !config.types[own[0]].seat;
      button.hidden = !isOwnKind || !view.offers.some(([type]) => type === own[0]);
      button.classList.toggle("gap", !view.offers.some((offer) => sameTurn(offer, own)));
      button.classList.toggle("unlikely", !view.sure.some((offer) => sameTurn(offer, own)));
      button.setAttribute("aria-pressed", sameTurn(turn, own));
    }
  }
  const isSeated = turn && (turn[1] !== null || !config.types[turn[0]].seat);
  ways = isSeated && turn[0] !== "deal" ? { ...waysOf(config, view, turn), turn } : null;
  const who = names[turn ? turn[1] : asked.more] || "";
  $("prompt").textContent = `${who} ${ways ? config.types[turn[0]].label : ""}`;
  $("prompt").hidden = !ways && asked.more === undefined;
  $("more").hidden = asked.more === undefined;
  $("keys").hidden = !(ways && ways.hasKeys);
  for (const key of all("[data-key]")) {
    key.classList.toggle("unlikely", Boolean(ways) && view.checked && !ways.lit.includes(key.dataset.key));
  }
  const others = ways ? ways.others : [];
  once($("ways"), others, () => fill($("ways"), others.map(wayButton)));
  const needsForm = Boolean(ways) && !ways.isWhole && !ways.hasKeys && !others.length;
  $("by-hand").hidden = !ways || ways.isWhole || (ways.hasKeys && ways.box.size === 1);
  const isEarly = !view.checked && queue.line === "online" && Date.now() - tappedAt < GRACE_MS;
  return needsForm && (asked.turn || !isEarly) ? formFor(ways) : null;
}

function wayButton(move) {
  const { echo, label } = config.types[move.type];
  const faces = cardsOfTap(config, move, echo);
  const button = element("button", "quiet", ...(faces.length ? faces : [label]));
  button.type = "button";
  button.dataset.way = JSON.stringify(move);
  return button;
}

function formFor({ turn, fields, box, asks }) {
  const [type, seat] = turn;
  const unseen = type === "reveal" && view.checked && queue.state.unseen.find((each) => each.seat === seat);
  const counts = unseen || (box && box.size ? { [box.name]: box.size } : {});
  return { type, seat, fields, counts, sendsItself: type !== "reveal" && !asks, isAsked: Boolean(asked.turn) };
}

function formForPane(pane) {
  const waits = view.checked && queue.state.pending;
  const goesOn = view.moves.length > 0 && (waits || !view.over);
  const hand = view.number + (goesOn ? 0 : 1);
  if (pane === "points") return { type: "result", fields: {}, hand };
  // The last hand's score stays on show until the scorer goes on.
  if (!goesOn && view.moves.length && !asked.next) return null;
  return { type: pane, fields: goesOn ? { dealer: view.moves[0].fields.dealer } : {}, hand };
}

function showForm(wanted) {
  const mark = (form) => form && JSON.stringify([form.type, form.fields, form.replaces, form.counts]);
  const isNew = mark(wanted) !== mark(open);
  if (wanted && !isNew) open.hand = wanted.hand;
  else open = wanted && { ...wanted };
  all("[data-form]").forEach((form) => (form.hidden = !open || form.dataset.form !== open.type));
  if (!open) return;
  const form = formOf(open.type);
  form.querySelector("[data-whose]").textContent = open.hand ? format(config.words.hand, open) : queue.state.names[open.seat] || "";
  form.querySelector("[data-close]").hidden = !(asked.form || open.isAsked);
  if (!isNew) return;
  setUp(form, open);
  if (!open.hand) form.scrollIntoView({ block: "nearest" });
}

function take(turn, isRepeat) {
  const { legal, fields, isWhole, hasKeys } = waysOf(config, view, turn);
  const isAtOnce = legal.length === 1 ? !(hasKeys && sameTurn(turn, view.due)) : !legal.length && isWhole;
  if (!isAtOnce) ask({ turn });
  else if (!isRepeat) record(legal[0] || { type: turn[0], fields });
}

function editHeld(action, place) {
  const tap = queue.kept.held[place];
  if (action === "change") return ask({ form: { type: tap.type, fields: tap.fields, replaces: tap.key } });
  if (action === "clear" && !confirm(config.words.dropAll)) return;
  asked = {};
  queue.editingHeld = action === "add";
  if (action === "send") queue.sendHeld();
  else queue.change(({ held }) => held.splice(action === "drop" ? place : 0, { drop: 1, add: 0, clear: held.length }[action]));
}

$("pad").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  // The second half of a double tap would record the next move too.
  const isRepeat = event.detail > 1 && Date.now() - tappedAt < GRACE_MS;
  const seat = button.parentElement.dataset.seat;
  if (dataset.type) take([dataset.type, seat === "" ? null : Number(seat)], isRepeat);
  else if ("more" in dataset) ask(asked.more === Number(seat) ? {} : { more: Number(seat) });
  else if (dataset.open) ask({ form: { type: dataset.open, fields: waysOf(config, view, [dataset.open, asked.more]).fields } });
  else if (dataset.held) editHeld(dataset.held, Number((button.closest("li") || button).dataset.place));
  else if (dataset.pane) {
    ask({});
    queue.change((kept) => (kept.pane = dataset.pane));
  } else if ("close" in dataset) ask({});
  else if (button.closest("#by-hand")) ask({ form: { ...formFor(ways), sendsItself: false } });
  else if (button.closest("#next-hand")) ask({ next: true });
  else if (button.id === "call") queue.callReferee();
  else if (isRepeat) return;
  else if (dataset.key) record({ type: ways.turn[0], fields: { ...ways.fields, [ways.box.name]: dataset.key } });
  else if (dataset.way) record(JSON.parse(dataset.way));
  else if (dataset.signSeat) record({ type: "sign", fields: { seat: dataset.signSeat, totals: dataset.totals } });
  else if (button.id === "undo") undo();
});

function undo() {
  const last = view.moves[view.moves.length - 1];
  const isPoints = !last || last.type === "result" || last.type === "winning_hand";
  if (!isPoints || confirm(config.words.undoPoints)) record({ type: "undo", fields: {} });
}

function submit(form) {
  const tap = { type: form.dataset.form, fields: fieldsOf(form) };
  const { replaces } = open;
  if (!replaces) return record(tap);
  asked = {};
  open = null;
  queue.change((kept) => (kept.held = kept.held.map((each) => (each.key === replaces ? tap : each))), false);
  queue.sendHeld();
}

$("forms").addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});

$("forms").addEventListener("input", ({ target }) => {
  open.touched = true;
  if (open.sendsItself && isFull(target) && target.form.reportValidity()) submit(target.form);
});

show();
queue.send();
