// The scorer's page. Buttons are shown, hidden and dimmed but never made again, so that an answer
// from the server can't take one from under a finger.

import { asSeatedNow, fieldsOf, isFull, showNames } from "./forms.js";
import { dropCopy, saveCopy } from "./offline-copy.js";
import { OpenForm } from "./open-form.js";
import { predict, sameTurn, waysOf } from "./prediction.js";
import { Queue } from "./queue.js";
import { showStatus, showUnsaved } from "./status.js";
import { dealerDue } from "./summary.js";
import { cardsOfTap, element, fill, isPoints } from "./tap-text.js";

// An answer usually comes sooner than this, with buttons that are quicker than a form.
const GRACE_MS = 350;
const DOUBLE_TAP_MS = 500;

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const config = JSON.parse($("config").textContent);
const queue = new Queue(config, JSON.parse($("state").textContent), $("pad").dataset.csrf, show, keepCopy);
const open = new OpenForm(config, queue);

// What the scorer has asked for since the last tap: a `turn`, a seat's `more` moves, or a `form`.
let asked = {};
let view, ways, tappedAt = 0, clickedAt = 0;

const asNow = (tap) => asSeatedNow(tap, queue.state.people);
const paneNow = () => ([...config.depths, "sheet"].includes(queue.kept.pane) ? queue.kept.pane : config.depth);

function once(part, what, draw) {
  const mark = JSON.stringify(what);
  if (part.drawnFor !== mark) draw();
  part.drawnFor = mark;
}

function keepCopy() {
  if (queue.line === "online") saveCopy(config, queue.state);
  else if (queue.line === "denied") dropCopy();
}

function ask(what) {
  asked = what;
  open.show(null);
  show();
}

function record(tap) {
  asked = {};
  // Points that are being typed outlast an undo. A form for a move was for the hand as it stood.
  if (open.wanted && !isPoints(open.wanted)) open.show(null);
  tappedAt = Date.now();
  setTimeout(show, GRACE_MS + 10);
  queue.add(tap);
  if (!open.wanted || isPoints(open.wanted)) backToTheTop();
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
  showUnsaved(config, queue, view, once);
  once($("forms"), state.names, () => showNames(state.names));
  all(".panes button").forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.pane === pane));
  $("undo").disabled = isStopped || Boolean(state.locked) || (view.checked && !view.moves.length);
  $("locked").hidden = !state.locked || kept.held.length > 0;
  $("locked").textContent = state.locked;
  $("done").hidden = !(isLive && view.checked && view.over && state.done);
  $("sheet").hidden = !["sheet", "points", "summary"].includes(pane);
  $("sheet").classList.toggle("for-signing", pane === "sheet" && view.checked && !isStopped);
  once($("sheet"), state.sheet, () => ($("sheet").innerHTML = state.sheet));
  $("scene").hidden = ["sheet", "points"].includes(pane) || (!view.checked && queue.line !== "online");
  once($("scene"), state.scene || "", () => ($("scene").innerHTML = state.scene || ""));

  const hasMoves = isLive && pane === "moves";
  const wanted = hasMoves ? showMoves() : isLive ? formForPane(pane) : null;
  $("last-move").hidden = pane === "sheet" && !isStopped;
  // Headings stay in sight just below the bar, whose height depends on what it says.
  $("pad").style.setProperty("--bar", `${$("latest").offsetHeight}px`);
  // A move's form that is half filled in stays, whatever the server's answer offers.
  const begun = hasMoves && open.draft && !isPoints(open.wanted) && open.wanted;
  const form = asked.form || begun || wanted;
  open.show(form && { ...form, hand: isPoints(form) ? view.scoring : view.number });
  $("recording").hidden = !hasMoves;
  $("stage").hidden = Boolean(open.wanted);
  $("next-hand").hidden = !(isLive && pane === "winning_hand" && !open.wanted);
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
  const { claims, label } = config.types[move.type];
  const faces = cardsOfTap(config, move, claims ? "card" : null);
  const button = element("button", "quiet", ...(faces.length ? faces : [label]));
  button.type = "button";
  button.dataset.way = JSON.stringify(move);
  return button;
}

function formFor({ turn, fields, box, needs }) {
  const [type, seat] = turn;
  const unseen = view.checked && queue.state.unseen.find((each) => each.seat === seat);
  const revealed = unseen ? unseen.counts : view.held === null ? {} : { cards: view.held };
  const counts = type === "reveal" ? revealed : box && box.size ? { [box.name]: box.size } : {};
  const sendsItself = type !== "reveal" && !needs.length;
  return { type, fields, known: { seat: fields.seat }, counts, needs, sendsItself, canClose: Boolean(asked.turn) };
}

function formForPane(pane) {
  if (pane === "points") return { type: "result", fields: {} };
  const { goesOn, moves, checked, due } = view;
  if (pane === "summary" && !goesOn) return { type: pane, fields: dealerDue(config, view) };
  // The last hand's score stays on show until the scorer goes on.
  if (!goesOn && moves.length && !asked.next && !open.hasDraft(pane)) return null;
  // The match knows what a hand inherits, unless the one before is known only by its points.
  const isUnknown = !goesOn && moves.some((move) => move.type === "result" && !move.keepsPlay);
  const known = Object.fromEntries(isUnknown ? [] : config.carries.map((name) => [name, ""]));
  if (!goesOn) return { type: pane, known, fields: due ? { dealer: String(due[1]) } : {} };
  const fields = due && due[0] === "reveal" ? { winner: String(due[1]) } : {};
  return { type: pane, fields, known: { ...known, dealer: moves[0].fields.dealer, ...(checked && queue.state.known) } };
}

function take(turn) {
  const { legal, fields, isWhole, hasKeys } = waysOf(config, view, turn);
  const isAtOnce = legal.length === 1 ? !(hasKeys && sameTurn(turn, view.due)) : !legal.length && isWhole;
  if (!isAtOnce) ask({ turn });
  else record(legal[0] || { type: turn[0], fields });
}

function editHeld(action, place) {
  if (action === "change") {
    const { type, fields, key } = asNow(queue.kept.held[place]);
    return ask({ form: { type, fields, replaces: key, canClose: true } });
  }
  if (action === "clear" && !confirm(config.words.dropAll)) return;
  asked = {};
  queue.editingHeld = action === "add";
  if (action === "send") queue.sendHeld(asNow);
  else queue.change(({ held }) => held.splice(action === "drop" ? place : 0, { drop: 1, add: 0, clear: held.length }[action]));
}

// The second half of a double tap would land on whatever has taken the button's place.
$("pad").addEventListener("click", (event) => {
  const followsARecord = tappedAt >= clickedAt && Date.now() - tappedAt < DOUBLE_TAP_MS;
  clickedAt = Date.now();
  if (event.detail < 2 || !followsARecord) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

$("pad").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  const seat = button.parentElement.dataset.seat;
  if (dataset.type) take([dataset.type, seat === "" ? null : Number(seat)]);
  else if ("more" in dataset) ask(asked.more === Number(seat) ? {} : { more: Number(seat) });
  else if (dataset.open) ask({ form: { type: dataset.open, fields: waysOf(config, view, [dataset.open, asked.more]).fields, canClose: true } });
  else if (dataset.held) editHeld(dataset.held, Number((button.closest("li") || button).dataset.place));
  else if (dataset.pane) {
    ask({});
    queue.change((kept) => (kept.pane = dataset.pane));
  } else if ("close" in dataset || dataset.draft === "drop") {
    open.close();
    ask({});
  } else if (dataset.draft === "keep") {
    open.acceptChanges();
    show();
  } else if (button.closest("#by-hand")) ask({ form: { ...formFor(ways), sendsItself: false, canClose: true } });
  else if (button.closest("#next-hand")) ask({ next: true });
  else if (button.id === "call") queue.callReferee();
  else if (dataset.key) record({ type: ways.turn[0], fields: { ...ways.fields, [ways.box.name]: dataset.key } });
  else if (dataset.way) record(JSON.parse(dataset.way));
  else if (dataset.signSeat) record({ type: "sign", fields: { seat: dataset.signSeat, totals: dataset.totals } });
  else if (button.id === "undo") undo();
});

function undo() {
  const last = view.moves[view.moves.length - 1];
  if ((last && !isPoints(last)) || confirm(config.words.undoPoints)) record({ type: "undo", fields: {} });
}

function submit(form) {
  if (open.draft && open.draft.isStale) return;
  const { replaces, hand } = open.wanted;
  const tap = { type: form.dataset.form, fields: fieldsOf(form), hand };
  open.close();
  if (!replaces) return record(tap);
  asked = {};
  const edited = (old) => (old.key === replaces ? { ...old, fields: tap.fields, seating: queue.seating } : old);
  queue.change((kept) => (kept.held = kept.held.map(edited)), false);
  // Points for another hand than they were typed for wait for the button that says so.
  const [first] = queue.kept.held;
  if (first && isPoints(first) && first.hand !== view.scoring) show();
  else queue.sendHeld(asNow);
}

$("forms").addEventListener("submit", (event) => {
  event.preventDefault();
  if (open.wanted) submit(event.target);
});

$("forms").addEventListener("input", ({ target }) => {
  open.typed(target);
  if (open.wanted.sendsItself && isFull(target) && target.form.reportValidity()) submit(target.form);
});

show();
queue.send();
