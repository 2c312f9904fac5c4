// The taps that are not saved yet. They live in localStorage, and go to the server in order.

import { Feed } from "../frame/live.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 10000;

// Plain HTTP has no crypto.randomUUID.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

// A tap and its undo, neither of which was saved, come to nothing.
function withoutUndone(taps) {
  const left = [];
  for (const tap of taps) {
    if (tap.type === "undo" && canDrop(left[left.length - 1])) left.pop();
    else left.push(tap);
  }
  return left;
}

const canDrop = (tap) => Boolean(tap) && !tap.sent && tap.type !== "undo" && tap.type !== "sign";

export class Queue {
  constructor({ id, mostTaps }, state, csrf, onChange, onAnswer) {
    Object.assign(this, { name: `paiju.pad.${id}`, mostTaps, state, csrf, onChange, onAnswer });
    // `position` is what the first of `taps` was made on. `held` were stopped by `refusal`.
    this.kept = { position: "", taps: [], held: [], refusal: "", call: "", pane: "", drafts: {} };
    // "online", "offline" or "denied".
    this.line = "online";
    this.stores = true;
    // How often the hand or the seats were found changed by somebody else.
    this.outsideChanges = 0;
    this.change(() => {}, false);
    addEventListener("storage", () => this.change(() => {}));
    addEventListener("online", () => this.send());
    // A form sent in another tab drops the offline copy, and only an answer makes a new one.
    document.addEventListener("visibilitychange", () => this.feed.fetch());
    // The page may be a copy that was kept for use offline.
    this.isBehind = true;
    // The line of status tells of any trouble.
    this.feed = new Feed(() => this.catchUp(), { pace: 0, onTrouble: () => {} });
  }

  async catchUp() {
    this.isBehind = true;
    await this.send();
    if (this.line !== "online") throw { denied: this.line === "denied" };
  }

  get seating() {
    return { people: this.state.people, names: this.state.names };
  }

  // Read afresh each time, since the link may be open in a second tab.
  change(edit, tell = true) {
    let before = null;
    try {
      if (this.stores) before = localStorage.getItem(this.name);
      if (before) this.kept = { ...this.kept, ...JSON.parse(before) };
    } catch (error) {
      before = null;
    }
    edit(this.kept);
    try {
      const after = JSON.stringify(this.kept);
      if (after !== before) localStorage.setItem(this.name, after);
      this.stores = true;
    } catch (error) {
      this.stores = false;
    }
    if (tell) this.onChange();
  }

  add(...taps) {
    this.change((kept) => this.append(kept, taps));
    if (this.line === "online") this.send();
  }

  append(kept, taps) {
    if (!kept.taps.length) kept.position = this.state.position;
    const renewed = taps.map(({ type, fields, hand }) => ({ key: newKey(), type, fields, hand, seating: this.seating }));
    kept.taps = withoutUndone([...kept.taps, ...renewed]);
  }

  sendHeld(asNow) {
    this.change((kept) => this.append(kept, kept.held.splice(0).map(asNow)));
    this.send();
  }

  callReferee() {
    this.change((kept) => (kept.call = kept.call || newKey()));
    this.send();
  }

  async send() {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    try {
      // After a failure it only looks, so that a tap made offline can still be dropped unsent.
      const hasNews = this.line === "online" && (this.kept.taps.length || this.kept.call);
      const mustLook = this.isBehind || this.line !== "online";
      this.isBehind = false;
      if (hasNews || mustLook) await this.feed.during(() => (hasNews ? this.post() : this.look()));
    } catch (error) {
      this.line = error.denied ? "denied" : "offline";
      this.trouble = error.trouble;
    }
    this.busy = false;
    this.onAnswer();
    this.onChange();
    const isUp = this.line === "online";
    if (!isUp) this.timer = setTimeout(() => this.send(), RETRY_MS);
    else if (this.kept.taps.length || this.kept.call || this.isBehind) this.send();
  }

  async look() {
    const answer = await this.ask({ headers: this.etag ? { "If-None-Match": this.etag } : {} });
    if (!answer) return this.feed.has(this.version);
    // Unsent taps were made on the old state, and stay drawn on it until they are answered.
    if (!this.kept.taps.length) this.take(answer.state, this.state.position);
    else this.etag = "";
  }

  // `expected` is where this phone's own taps have left the hand.
  take(state, expected) {
    this.changedElsewhere = state.position !== expected;
    if (this.changedElsewhere) this.outsideChanges += 1;
    this.state = state;
    this.feed.has(this.version);
  }

  async post() {
    let sent;
    this.change(({ position, taps, call }) => {
      const part = taps.slice(0, this.mostTaps);
      part.forEach((tap) => (tap.sent = true));
      sent = { position, call, taps: part.map(({ key, type, fields }) => ({ key, type, fields })) };
    }, false);
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.csrf };
    const answer = await this.ask({ method: "POST", headers, body: JSON.stringify(sent) });
    const { saved = 0, refusal = answer.message, position, state = this.state } = answer;
    const keys = sent.taps.slice(0, saved).map((tap) => tap.key);
    this.take(state, saved ? position : this.state.position);
    this.change((kept) => {
      if (kept.call === sent.call) kept.call = "";
      const left = kept.taps.filter((tap) => !keys.includes(tap.key));
      if (left.length < kept.taps.length) kept.position = position;
      kept.taps = left;
      if (refusal && left.length && left[0].key === sent.taps[saved].key) this.stop(kept, refusal);
    }, false);
  }

  stop(kept, refusal) {
    const refused = kept.taps[0];
    kept.taps = withoutUndone(kept.taps.map((tap) => Object.assign(tap, { sent: false })));
    // If the scorer had already undone it, the rest can go on.
    if (kept.taps[0] !== refused) return;
    kept.held = [...kept.taps.splice(0), ...kept.held];
    kept.refusal = refusal;
    this.editingHeld = false;
  }

  async ask(options) {
    const impatience = new AbortController();
    const timer = setTimeout(() => impatience.abort(), PATIENCE_MS);
    try {
      const { signal } = impatience;
      const headers = { ...options.headers, Accept: "application/json" };
      const response = await fetch("taps/", { ...options, headers, signal, cache: "no-store", redirect: "manual" });
      // A redirect is to the sign-in page.
      const denied = response.type === "opaqueredirect" || [403, 404].includes(response.status);
      if (![200, 304, 400].includes(response.status)) {
        // A full disk, say, which the server puts in words.
        throw { denied, trouble: (await response.json().catch(() => ({}))).message };
      }
      const answer = response.status === 304 ? null : await response.json();
      this.etag = response.headers.get("ETag");
      this.version = response.headers.get("Paiju-Version");
      this.line = "online";
      return answer;
    } finally {
      clearTimeout(timer);
    }
  }
}
