// One hand on the page. The server has drawn every frame; this only puts their pieces in place.

import { fit, moveCards } from "../catalogue/table.js";

const LOWEST_SCREEN = 260;

export class HandPlayer {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(root.querySelector("#frames").textContent);
    this.hand = Number(root.dataset.hand);
    this.move = Number(root.dataset.move);
    this.viewpoint = Number(root.dataset.viewpoint);
    this.last = this.data.jumps.length;
    this.steps = this.all(".move-list a");
    this.felt = root.querySelector(".felt");
    this.shown = new Map();
    for (const control of this.all("[data-needs-script]")) control.hidden = false;
    scrollInList(root.querySelector(".hand-list [aria-current]"));
  }

  get place() {
    return `${this.hand}/${this.move}/`;
  }

  get jumps() {
    return this.data.jumps[this.move - 1];
  }

  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  addressOf(place, viewpoint = this.viewpoint) {
    return `${this.root.dataset.base}${place}${viewpoint ? `?seat=${viewpoint}` : ""}`;
  }

  lookFrom(viewpoint) {
    const frames = this.data.frames[viewpoint];
    if (!frames) return;
    this.viewpoint = viewpoint;
    this.steps.forEach((step, n) => this.fill(step, frames[n].told));
    for (const link of this.all("a[data-place]")) link.href = this.addressOf(link.dataset.place);
    this.fitScreen();
  }

  // The table takes what is left of the screen once the controls are in sight.
  fitScreen() {
    const screen = this.root.querySelector(".screen");
    const top = screen.getBoundingClientRect().top + window.scrollY;
    this.root.style.setProperty("--screen", `${Math.max(window.innerHeight - top, LOWEST_SCREEN)}px`);
    const frames = this.data.frames[this.viewpoint];
    this.reserveRemarks(frames);
    const piecesOf = ({ dataset }) => [...new Set(frames.map((frame) => this.data.pieces[frame[dataset.slot]]))];
    if (this.felt) fit(this.felt.parentElement, piecesOf);
    this.root.classList.toggle("small-table", this.all(".felt.small").length > 0);
    this.show(this.move);
  }

  // As much room as this hand's longest foul or comment needs, at every move.
  reserveRemarks(frames) {
    const remarks = this.root.querySelector(".remarks");
    remarks.style.height = "";
    const heights = frames.filter(({ fouls, comment }) => fouls || comment).map((frame) => {
      for (const slot of remarks.children) this.fill(slot, frame[slot.dataset.slot]);
      return remarks.offsetHeight + 1;
    });
    remarks.style.height = `${Math.max(0, ...heights)}px`;
  }

  // Cards move only when the hand goes on by one move.
  goTo(move) {
    if (this.felt && move === this.move + 1) moveCards(this.felt, () => this.show(move));
    else this.show(move);
  }

  show(move) {
    this.move = move;
    this.root.dataset.move = move;
    const frame = this.data.frames[this.viewpoint][move - 1];
    for (const slot of this.all("[data-slot]")) this.fill(slot, frame[slot.dataset.slot]);
    for (const link of this.all("[data-jump]")) this.point(link, this.jumps[link.dataset.jump]);
    for (const link of this.all("a[data-viewpoint]")) {
      const viewpoint = Number(link.dataset.viewpoint);
      link.href = this.addressOf(this.place, viewpoint);
      markCurrent(link, viewpoint === this.viewpoint);
    }
    this.steps.forEach((step, n) => markCurrent(step, n + 1 === move));
    for (const slider of this.all("[type=range]")) slider.value = move;
    scrollInList(this.steps[move - 1]);
    // For the panels that have scripts of their own.
    this.root.dispatchEvent(new CustomEvent("replay:move", { bubbles: true, detail: { hand: this.hand, move, viewpoint: this.viewpoint } }));
  }

  fill(slot, piece) {
    if (this.shown.get(slot) !== piece) slot.innerHTML = this.data.pieces[piece];
    this.shown.set(slot, piece);
  }

  point(link, place) {
    link.setAttribute("aria-disabled", !place);
    link.setAttribute("role", "link");
    if (place) {
      link.dataset.place = place;
      link.href = this.addressOf(place);
    } else {
      delete link.dataset.place;
      link.removeAttribute("href");
    }
  }
}

function markCurrent(link, isCurrent) {
  if (isCurrent) link.setAttribute("aria-current", "true");
  else link.removeAttribute("aria-current");
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function scrollInList(link) {
  if (!link) return;
  const list = link.closest("ol");
  list.scrollTop = link.offsetTop - (list.clientHeight - link.offsetHeight) / 2;
}
