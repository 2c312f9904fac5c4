// One table: what the server holds, what was typed over it, and getting that saved.

import { Boxes } from "./boxes.js";

const words = document.getElementById("grid")?.dataset;
const LONGEST_WAIT = 15000;
const RETRY_MS = 3000;

// Answers that are no JSON have no `body`, and no answer at all has no `status`.
async function ask(options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), LONGEST_WAIT);
  try {
    const answer = await fetch("?rows", { ...options, signal: patience.signal });
    const isJson = answer.headers.get("Content-Type") === "application/json";
    return { status: answer.status, body: isJson ? await answer.json() : null };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");
}

export class Row {
  constructor(form, stored, onChange) {
    this.form = form;
    this.boxes = new Boxes(form);
    this.match = form.elements.match.value;
    this.stored = stored[this.match];
    // The version that the typist has seen, and the request that still awaits its answer.
    this.seen = this.stored.version;
    this.sent = null;
    // Whose the columns were when they were typed.
    this.names = this.stored.names;
    this.refusal = "";
    // Asked in the row, since the typist's next Enter would accept a dialog unread.
    this.preview = null;
    this.onChange = onChange;
    this.recall();
  }

  get isTyped() {
    return !this.boxes.holds(this.stored);
  }

  get isUnsaved() {
    return this.isTyped || Boolean(this.sent);
  }

  get state() {
    if (this.sent) return this.sending ? "saving" : "unsent";
    if (!this.isTyped) return this.stored.locked ? "locked" : this.stored.lines.length ? "saved" : "empty";
    if (this.stored.locked || this.seen !== this.stored.version || this.preview) return "clash";
    return this.refusal ? "refused" : "unsaved";
  }

  edited() {
    this.refusal = "";
    this.preview = null;
    this.changed();
  }

  discard() {
    this.boxes.sheet = this.stored;
    this.edited();
  }

  insist() {
    const accepts = this.preview?.token;
    this.preview = null;
    this.seen = this.stored.version;
    this.save(accepts);
  }

  // The boxes follow the server, unless they hold typing or are about to.
  follow(stored) {
    if (this.sent || JSON.stringify(stored) === JSON.stringify(this.stored)) return;
    const isInUse = this.isTyped || (!stored.locked && document.hasFocus() && this.form.contains(document.activeElement));
    this.stored = stored;
    this.preview = null;
    if (!isInUse) this.boxes.sheet = stored;
    this.changed();
  }

  save(accepts) {
    if (this.sent) this.saveAgain = true;
    if (!["unsaved", "refused"].includes(this.state)) return;
    const { sheet } = this.boxes;
    if (!sheet.lines.length && !accepts && !window.confirm(words.askClear)) return;
    this.sent = { ...sheet, seen: this.seen, key: newKey(), accepts };
    this.send();
  }

  // The same request goes until it is answered, so it counts once however often it arrives.
  async send() {
    if (!this.sent || this.sending) return;
    const sent = this.sent;
    clearTimeout(this.retry);
    this.sending = true;
    this.changed();
    const { status, body } = await ask({ method: "POST", body: this.fieldsOf(sent) });
    this.sending = false;
    if (status < 500 && status !== 429) this.settle(sent, body);
    else this.retry = setTimeout(() => this.send(), RETRY_MS);
    this.changed();
  }

  fieldsOf({ lines, byHand, seen, key, accepts = "" }) {
    const { csrfmiddlewaretoken } = this.form.elements;
    const fields = new URLSearchParams({ match: this.match, seen, key, accepts, csrfmiddlewaretoken: csrfmiddlewaretoken.value });
    if (byHand) fields.set("by_hand", "on");
    for (const points of lines.flat()) fields.append("points", points);
    return fields;
  }

  settle(sent, answer) {
    const again = this.saveAgain && !this.boxes.holds(sent);
    this.sent = null;
    this.saveAgain = false;
    this.refusal = answer ? answer.refusal : words.shutOut;
    this.preview = this.boxes.holds(sent) ? answer?.preview : null;
    if (answer) this.stored = answer.row;
    if (answer?.saved) this.seen = answer.saved;
    if (!this.isTyped && !this.form.contains(document.activeElement)) this.boxes.sheet = this.stored;
    if (again) this.save();
  }

  changed() {
    this.draw();
    this.remember();
    this.onChange();
  }

  // Once seats are corrected, typed points go with their player. A newcomer gets a leaver's.
  followPlayers() {
    const [was, now] = [this.names, this.stored.names];
    if (this.sent || String(was) === String(now)) return;
    this.names = now;
    if (!this.isTyped || new Set(now).size !== was.length) return;
    const left = was.filter((name) => !now.includes(name));
    const seats = now.map((name) => was.indexOf(was.includes(name) ? name : left.shift()));
    const { sheet } = this.boxes;
    this.boxes.sheet = { ...sheet, lines: sheet.lines.map((line) => seats.map((seat) => line[seat])) };
  }

  draw() {
    this.followPlayers();
    if (!this.isUnsaved) this.seen = this.stored.version;
    const { state, stored } = this;
    const theirs = stored.lines.map((line) => line.join(", ")).join("; ") || words.empty;
    const told = {
      locked: stored.locked,
      refused: `✕ ${this.refusal}`,
      clash: this.preview?.text ?? `${words.clash} ${theirs} ${stored.locked}`,
      saved: stored.byHand ? `${words.saved} ${stored.lines.length}/${this.boxes.planned || "–"}` : words.saved,
    };
    const show = (selector, isShown) => (this.form.querySelector(selector).hidden = !isShown);
    const line = this.form.querySelector(".state");
    const text = told[state] ?? words[state];
    if (line.textContent !== text) line.textContent = text;
    this.form.dataset.state = state;
    show("label", !stored.locked);
    show("[data-save]", state === "unsaved" || state === "refused");
    show("[data-insist]", state === "clash" && !stored.locked);
    show("[data-discard]", ["unsaved", "refused", "clash"].includes(state));
    this.boxes.label(stored.names, Boolean(stored.locked));
    this.boxes.tidy();
  }

  remember() {
    const draft = { ...this.boxes.sheet, seen: this.seen, sent: this.sent, names: this.names };
    // Only this page's own draft is its to remove: another tab may be typing this table.
    const hadDraft = this.isKept;
    try {
      this.isKept = false;
      if (this.isUnsaved) localStorage.setItem(`sheet:${this.match}`, JSON.stringify(draft));
      else if (hadDraft) localStorage.removeItem(`sheet:${this.match}`);
      this.isKept = this.isUnsaved;
    } catch {
      // Storage is off or full, so the page asks before it is left.
    }
  }

  recall() {
    try {
      const draft = JSON.parse(localStorage.getItem(`sheet:${this.match}`));
      if (!draft) return;
      this.boxes.sheet = draft;
      Object.assign(this, { seen: draft.seen, sent: draft.sent, names: draft.names ?? this.names, isKept: true });
    } catch {
      // Storage is off.
    }
  }
}
