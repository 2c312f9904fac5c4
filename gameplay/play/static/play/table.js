// The player's page. It shows the frames that play/frames.py makes, and says what was chosen.

import { fit, moveCards } from "../catalogue/table.js";
import { OwnHand } from "./own-hand.js";
import { play, switchesSound } from "./sounds.js";

// A question's buttons wait so long, or a tap that was meant for the last one would answer it.
const SETTLE_MS = 400;
const SHORT_SECONDS = 10;
const GREETING_MS = 4000;
// So narrow a table keeps its layout when a notice takes some of its height.
const PHONE_PX = 480;

const alike = (cards, others) => [...cards].sort().join() === [...others].sort().join();

export class Table {
  // `choose(decision, move)` sends an answer. If it gives false, the question is open again.
  // `act(name, button)` is for any button of the page or of a frame that has `data-act`.
  constructor({ choose, act = () => {} }) {
    const root = document.getElementById("table");
    const find = (selector) => root.querySelector(selector);
    Object.assign(this, { root, choose, parts: {}, frame: null, decision: null, ends: null });
    Object.assign(this, { box: find(".table-box"), prompt: find(".prompt"), choices: find(".choices") });
    this.hand = new OwnHand(find(".own-hand"), JSON.parse(document.getElementById("table-setup").textContent), () => this.offer());
    find(".site-menu").append(document.querySelector(".masthead nav"), document.querySelector("body > footer"));
    switchesSound(find("[data-sound]"));
    find("[data-sort]").addEventListener("click", () => this.hand.sort());
    addEventListener("click", ({ target }) => {
      const button = target.closest("[data-act]");
      if (button) act(button.dataset.act, button);
      for (const menu of root.querySelectorAll(".play-menu")) {
        if (!menu.firstElementChild.contains(target)) menu.open = false;
      }
    });
    // Some phones count their own bars into 100vh.
    const measure = () => root.style.setProperty("--screen", `${document.documentElement.clientHeight}px`);
    addEventListener("resize", measure);
    measure();
    new ResizeObserver(() => this.frame && this.fit()).observe(this.box);
    setInterval(() => this.tick(), 250);
    // Where the browser allows it, a phone stays awake while the others think.
    const stayAwake = () => navigator.wakeLock && !document.hidden && navigator.wakeLock.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  }

  // Beyond a frame's own keys: `heading` and `panel`, which are HTML; `between`, when no hand is
  // being played; and `seconds`, which are left for the question or for the panel's `.clock`.
  show(frame) {
    const before = this.frame;
    const isSameHand = Boolean(before) && before.key === frame.key;
    this.frame = frame;
    this.ends = frame.seconds == null ? null : performance.now() + 1000 * frame.seconds;
    for (const name of ["heading", "told", "outlook", "result", "panel"]) {
      if (name in frame && frame[name] !== this.parts[name]) this.root.querySelector(`[data-part=${name}]`).innerHTML = this.parts[name] = frame[name];
    }
    this.root.classList.toggle("ended", Boolean(frame.result));
    this.root.classList.toggle("between", Boolean(frame.result || frame.between));
    this.root.classList.toggle("no-cards", !frame.hand);
    Object.assign(this.root.dataset, { hand: frame.key, moves: frame.moves });
    if (before && before.result && !frame.result) scrollTo(0, 0);
    if (frame.hand) this.hand.show(frame.key, frame.hand);
    if (!before || frame.felt !== before.felt) {
      // The result takes room from the table, and opens every hand at once.
      this.lay(isSameHand && !frame.result && !before.result && before.places.join() === frame.places.join());
    }
    if (before && (!isSameHand || before.moves !== frame.moves)) play(frame.sound);
    this.ask(frame.decision);
    this.tick();
  }

  // Shows a move as the one to make. The player still makes it.
  advise(move) {
    const choice = this.decision && this.decision.choices.find((each) => isSameMove(each.move, move));
    if (!choice) return;
    this.advised = choice;
    this.hand.advise(choice.picks || []);
  }

  // A few words beside a seat.
  say(seat, words) {
    const plate = this.box.querySelector(`[data-slot=place${this.frame.places.indexOf(seat)}] .nameplate`);
    const bubble = Object.assign(document.createElement("div"), { className: "greeting", textContent: words });
    bubble.setAttribute("role", "status");
    this.root.append(bubble);
    const [at, within] = [plate.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const isLow = at.top > this.box.getBoundingClientRect().top + this.box.clientHeight / 2;
    bubble.style.left = `${Math.max(0, Math.min(at.left - within.left, within.width - bubble.offsetWidth))}px`;
    bubble.style.top = `${(isLow ? at.top - bubble.offsetHeight - 2 : at.bottom + 2) - within.top}px`;
    play("greeting");
    setTimeout(() => bubble.remove(), GREETING_MS);
  }

  lay(goesOn) {
    const felt = this.box.querySelector(".felt");
    if (!goesOn) {
      this.box.innerHTML = this.frame.felt;
      return this.fit();
    }
    const next = Object.assign(document.createElement("template"), { innerHTML: this.frame.felt }).content;
    moveCards(felt, () => {
      let outgrown = false;
      for (const slot of felt.querySelectorAll("[data-slot]")) {
        const room = slot.offsetHeight;
        slot.innerHTML = next.querySelector(`[data-slot=${slot.dataset.slot}]`).innerHTML;
        outgrown = outgrown || slot.offsetHeight > room;
      }
      // It is scaled again only when it must be, so that the cards keep their size.
      if (outgrown || felt.scrollHeight > felt.clientHeight + 1) this.fit();
    });
  }

  fit() {
    if (this.box.clientHeight) fit(this.box, undefined, this.box.clientWidth < PHONE_PX ? 1.8 : undefined);
  }

  ask(decision) {
    if ((decision && decision.id) === (this.decision && this.decision.id)) return;
    Object.assign(this, { decision, advised: null, isSending: false, settles: performance.now() + SETTLE_MS });
    const picks = decision ? decision.choices.map((each) => each.picks).filter(Boolean) : [];
    this.hand.ask(picks.length ? new Set(picks.flat()) : null, Math.max(1, ...picks.map((each) => each.length)));
    this.root.classList.toggle("asked", Boolean(decision));
    this.root.dataset.decision = decision ? decision.id : "";
    document.title = (decision ? "● " : "") + document.title.replace("● ", "");
    if (decision) play("asked");
    this.offer();
  }

  // The buttons: for every claim, and for what the picked cards can do.
  offer() {
    const { decision, hand, root } = this;
    this.choices.textContent = this.prompt.textContent = "";
    this.prompt.parentNode.classList.remove("with-both");
    if (!decision) return;
    if (this.isSending) return void (this.prompt.textContent = root.dataset.sending);
    const shown = decision.choices.filter(({ picks }) => !picks || alike(picks, hand.cards));
    if (hand.pickable && !shown.some(({ picks }) => picks)) {
      this.prompt.textContent = root.dataset[hand.cards.length > 1 ? "noMatch" : hand.most > 1 ? "pickSeveral" : "pick"];
    }
    this.prompt.parentNode.classList.toggle("with-both", Boolean(this.prompt.textContent && shown.length));
    for (const choice of shown) {
      const button = Object.assign(document.createElement("button"), { type: "button", innerHTML: choice.html });
      // Beside a turn to play, only a win is as pressing.
      const isAside = !choice.move || (hand.pickable && choice.move.type !== "win");
      button.className = choice.picks ? "confirm" : isAside ? "aside" : "";
      button.classList.toggle("advised", choice === this.advised);
      button.dataset.move = choice.move ? choice.move.type : "pass";
      button.disabled = !choice.picks && performance.now() < this.settles;
      if (button.disabled) setTimeout(() => (button.disabled = false), this.settles - performance.now());
      button.addEventListener("click", () => this.answer(decision, choice));
      this.choices.append(button);
    }
  }

  async answer(decision, choice) {
    if (this.isSending || decision !== this.decision) return;
    this.isSending = true;
    this.hand.give();
    this.offer();
    if ((await this.choose(decision.id, choice.move)) === false && decision === this.decision) {
      this.isSending = false;
      this.offer();
    }
  }

  tick() {
    const seconds = this.ends === null ? null : Math.max(0, Math.ceil((this.ends - performance.now()) / 1000));
    for (const clock of this.root.querySelectorAll(".clock")) {
      clock.hidden = seconds === null || (Boolean(clock.closest(".asking")) && !this.decision);
      clock.textContent = seconds > 99 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : seconds;
      clock.title = this.root.dataset.seconds;
      clock.classList.toggle("short", seconds <= SHORT_SECONDS);
    }
    if (this.decision && seconds === SHORT_SECONDS && this.seconds !== seconds) play("hurry");
    this.seconds = seconds;
  }
}

function isSameMove(one, other) {
  const text = (move) => move && JSON.stringify(Object.entries(move).sort());
  return text(one) === text(other);
}
