// The boxes of one table's sheet: their lines, and their sums as they are typed.

const MINUS = /^[-−–—负]+/;

export const plain = (text) => String(text).normalize("NFKC").replace(/\s/g, "").replace(MINUS, "-");
const add = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const pointsIn = (text) => Number(plain(text));
const isFilled = (line) => line.some((text) => plain(text));

export class Boxes {
  constructor(form) {
    this.form = form;
    this.tick = form.elements.by_hand;
    this.planned = Number(form.dataset.hands);
    this.handSum = Number(form.dataset.handSum);
  }

  get lines() {
    return [...this.form.querySelectorAll(".typed")].map((line) => [...line.querySelectorAll("input")]);
  }

  get sheet() {
    const lines = this.lines.map((line) => line.map((box) => box.value)).filter(isFilled);
    return { lines, byHand: this.tick.checked };
  }

  set sheet({ lines, byHand }) {
    if (lines.length) this.tick.checked = byHand;
    while (this.lines.length < lines.length) this.addLine();
    this.lines.forEach((line, n) => line.forEach((box, seat) => (box.value = lines[n]?.[seat] ?? "")));
  }

  get addsUp() {
    return !this.form.querySelector(".sum.wrong");
  }

  holds(other) {
    const points = ({ lines, byHand }) => JSON.stringify([lines.map((line) => line.map(pointsIn)), lines.length && byHand]);
    return points(this.sheet) === points(other);
  }

  isEmpty(line) {
    return !isFilled(line.map((box) => box.value));
  }

  addLine() {
    const last = this.lines.pop()[0].parentNode;
    last.after(last.cloneNode(true));
    for (const box of this.lines.pop()) box.value = "";
  }

  label(names, locked) {
    const heads = this.form.querySelector(".seated").children;
    names.forEach((name, seat) => (heads[seat].textContent = name));
    this.lines.forEach((line, n) =>
      line.forEach((box, seat) => {
        box.setAttribute("aria-label", this.tick.checked ? `${names[seat]} ${n + 1}` : names[seat]);
        box.readOnly = locked;
        box.inputMode = "numeric";
      }),
    );
  }

  // Hand by hand there is always one empty line to go on with, and otherwise none to spare.
  tidy() {
    const spare = this.tick.checked ? 1 : 0;
    const needed = Math.max(this.lines.map((line) => this.isEmpty(line)).lastIndexOf(false) + 1 + spare, 1);
    if (this.lines.length < needed) this.addLine();
    for (const line of this.lines.slice(needed)) {
      if (!line.includes(document.activeElement)) line[0].parentNode.remove();
    }
    this.form.classList.toggle("by-hand", this.tick.checked);
    this.showSums();
  }

  showSums() {
    for (const line of this.lines) {
      const sum = add(line.map((box) => pointsIn(box.value)));
      const output = line[0].parentNode.querySelector(".sum");
      const wrong = !this.isEmpty(line) && !line[0].readOnly && !this.isDue(sum);
      output.textContent = this.isEmpty(line) ? "" : `${Number.isNaN(sum) ? "?" : sum} ${wrong ? "✕" : "✓"}`;
      output.classList.toggle("wrong", wrong);
    }
    const { lines } = this.sheet;
    const added = this.form.querySelector(".added");
    added.hidden = lines.length < 2;
    added.querySelectorAll("b").forEach((cell, seat) => (cell.textContent = add(lines.map((line) => pointsIn(line[seat]) || 0))));
  }

  // A hint while typing. The server decides.
  isDue(sum) {
    if (this.tick.checked || !this.handSum) return sum === this.handSum;
    return this.planned ? sum === this.handSum * this.planned : sum % this.handSum === 0;
  }
}
