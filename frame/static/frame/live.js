// Follows the page's change feed: one stream, closed while the page is hidden. The stream says only
// which version stands, and `refresh` fetches it.

// The server repeats the version every 15 s.
const SILENCE_MS = 35000;
const TICK_MS = 2000;
const PATIENCE_MS = 15000;
const LONGEST_WAIT_MS = 5000;

// Throws unless it is answered: `denied` if the reader may no longer see it, `wait` if told to.
export async function fetchLive(address, headers = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(address, { headers, signal: patience.signal, cache: "no-store", redirect: "manual" });
    if (answer.ok) return { version: answer.headers.get("Paiju-Version"), text: await answer.text() };
    // A redirect is to the sign-in page.
    const denied = answer.type === "opaqueredirect" || [403, 404].includes(answer.status);
    throw { denied, wait: 1000 * Number(answer.headers.get("Retry-After")) };
  } finally {
    clearTimeout(timer);
  }
}

export function showTrouble(trouble) {
  const notice = document.getElementById("cut-off");
  notice.hidden = !trouble;
  notice.textContent = trouble ? notice.dataset[trouble] : "";
}

export class Feed {
  // `refresh` gives the version that it fetched, and throws as `fetchLive` does.
  // `onTrouble` gets "offline", "busy" or "denied", and "" once all is well.
  // `onView` is for a table's stream, which brings the view itself.
  constructor(refresh, { pace = 1000, onTrouble = showTrouble, address = location.pathname, onView, whileHidden = () => false } = {}) {
    Object.assign(this, { refresh, pace, address, onTrouble, onView, whileHidden, failures: 0, notBefore: 0, trouble: "" });
    this.version = document.getElementById("main").dataset.version;
    // Versions that the page has had, and the stream has not caught up with.
    this.ahead = [];
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, () => this.wake(name));
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("pagehide", () => this.close());
    let ticked = Date.now();
    setInterval(() => {
      // After a sleep the line is dead, and the browser may take minutes to find out.
      const hasSlept = Date.now() - ticked > 3 * TICK_MS;
      ticked = Date.now();
      if (this.stream && hasSlept) this.open();
      else if (this.stream && ticked - this.heard > SILENCE_MS) this.lost(true);
    }, TICK_MS);
    this.open();
  }

  wake(reason) {
    if (reason === "offline") this.lost(true);
    else if (reason === "online" || !this.stream) this.open();
  }

  open() {
    this.close();
    if (document.hidden && !this.whileHidden()) return;
    this.heard = Date.now();
    this.stream = new EventSource(this.address);
    this.stream.addEventListener("version", ({ data }) => {
      Object.assign(this, { heard: Date.now(), failures: 0, announced: JSON.parse(data).version });
      if (this.trouble) this.fetch();
      else this.catchUp();
    });
    this.stream.addEventListener("view", ({ data }) => {
      Object.assign(this, { heard: Date.now(), failures: 0, trouble: "" });
      this.onTrouble("");
      this.onView(JSON.parse(data));
      if (document.hidden && !this.whileHidden()) this.close();
    });
    this.stream.addEventListener("denied", () => this.lost(true));
    // Every stream ends in time, so the first failure is no news.
    this.stream.onerror = () => this.lost(this.failures > 0);
  }

  close() {
    clearTimeout(this.reopening);
    if (this.stream) this.stream.close();
    this.stream = this.announced = null;
  }

  // A stream doesn't say why it failed. A fetch does, and keeps the page up to date meanwhile.
  lost(asksWhy) {
    this.close();
    if (asksWhy) this.fetch();
    const wait = Math.min(500 * 2 ** this.failures++, LONGEST_WAIT_MS) * (0.5 + Math.random());
    this.reopening = setTimeout(() => this.open(), Math.max(wait, this.notBefore - performance.now()));
  }

  // For a page that got a version by itself, in the answer to what it sent.
  has(version) {
    if (!version || version === this.version) return;
    this.ahead = [...this.ahead.slice(-20), version];
    this.version = version;
  }

  // The stream may announce the page's own change before `work` has its answer.
  async during(work) {
    this.sending = true;
    try {
      return await work();
    } finally {
      this.sending = false;
      this.catchUp();
    }
  }

  catchUp() {
    if (!this.announced || this.sending || this.fetching) return;
    const place = this.ahead.indexOf(this.announced);
    this.ahead.splice(0, place + 1);
    if (place < 0 && this.announced !== this.version) this.fetch();
    this.announced = null;
  }

  async fetch() {
    if (this.fetching || document.hidden) return;
    this.fetching = true;
    const wait = this.notBefore - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    this.notBefore = performance.now() + this.pace;
    try {
      this.has(await this.refresh());
      this.trouble = "";
    } catch (error) {
      this.trouble = error.denied ? "denied" : error.wait ? "busy" : "offline";
      this.notBefore = performance.now() + (error.wait || 2000) * (1 + Math.random() / 2);
    }
    this.fetching = false;
    this.onTrouble(this.trouble);
    if (!this.trouble) this.catchUp();
    else if (this.stream) this.lost(false);
  }
}
