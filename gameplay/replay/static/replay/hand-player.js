// One hand on the page. The server has drawn every frame; this only puts their pieces in place.

export class HandPlayer {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(root.querySelector("#frames").textContent);
    this.hand = Number(root.dataset.hand);
    this.move = Number(root.dataset.move);
    this.viewpoint = Number(root.dataset.viewpoint);
    this.last = this.data.jumps.length;
    this.steps = this.all(".move-list a");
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
    this.reserveSpace();
  }

  // Each part of the table keeps the most room that it needs in this hand, so nothing jumps.
  reserveSpace() {
    const frames = this.data.frames[this.viewpoint];
    const slots = this.all(".baize [data-slot]");
    const pieces = slots.map((slot) => [...new Set(frames.map((frame) => frame[slot.dataset.slot]))]);
    const tallest = slots.map(() => 0);
    const scrolled = window.scrollY;
    for (const slot of slots) slot.style.minHeight = "";
    this.root.classList.add("measuring");
    for (let n = 0; pieces.some((each) => n < each.length); n++) {
      slots.forEach((slot, s) => n < pieces[s].length && this.fillBlank(slot, pieces[s][n]));
      slots.forEach((slot, s) => (tallest[s] = Math.max(tallest[s], slot.offsetHeight + 1)));
    }
    this.root.classList.remove("measuring");
    slots.forEach((slot, s) => (slot.style.minHeight = `${tallest[s]}px`));
    this.show(this.move);
    window.scrollTo(0, scrolled);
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
    this.root.querySelector("[type=range]").value = move;
    scrollInList(this.steps[move - 1]);
  }

  fill(slot, piece) {
    if (this.shown.get(slot) !== piece) slot.innerHTML = this.data.pieces[piece];
    this.shown.set(slot, piece);
  }

  // Blank cards take the same room, and are much quicker to lay out.
  fillBlank(slot, piece) {
    slot.innerHTML = this.data.pieces[piece].replace(/<use [^>]*>/g, "");
    this.shown.delete(slot);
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
  const list = link.closest("ol");
  list.scrollTop = link.offsetTop - (list.clientHeight - link.offsetHeight) / 2;
}
