// The player's own cards: picked by a tap, and rearranged by dragging. Dragging never plays one.

import { recall, remember } from "./memory.js";

const DRAG_PX = 12;
const MOST_IN_A_COLUMN = 4;
const MOST_COLUMNS = 10;
const MANY = 8;
// A player may have a lesson or practice open beside a match.
const HANDS_KEPT = 8;

export class OwnHand {
  // `onPick` is called whenever the picked cards change.
  constructor(box, setup, onPick) {
    Object.assign(this, { box, setup, onPick, groups: [], picked: [], pickable: null, most: 1, played: [] });
    box.classList.toggle("in-columns", setup.size.in_columns);
    box.addEventListener("click", ({ target }) => this.tap(target.closest(".own-card")));
    box.addEventListener("pointerdown", (event) => this.press(event));
    box.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.drop(event));
    addEventListener("pointercancel", () => this.drop(null));
  }

  get cards() {
    return this.picked.map((card) => card.kind);
  }

  // `sorted` is the server's arrangement, which stands until the player makes one.
  show(key, sorted) {
    if (key === this.key && JSON.stringify(sorted) === JSON.stringify(this.sorted)) return;
    if (key !== this.key) this.isMany = sorted.flat().length > MANY;
    const own = recall("arrangements", []).find((each) => each.key === key);
    const groups = own ? withCards(own.groups, key === this.key ? this.played : [], sorted.flat()) : sorted;
    Object.assign(this, { key, sorted, played: [] });
    this.arrange(groups, Boolean(own));
  }

  sort() {
    remember("arrangements", this.ofOtherHands());
    this.arrange(this.sorted || [], false);
  }

  // `pickable` is the kinds that may be picked now, or null; `most` is how many at once.
  ask(pickable, most = 1) {
    Object.assign(this, { pickable, most, picked: [] });
    this.mark();
  }

  // Of two alike, the one that was tapped is the one that leaves.
  give() {
    this.played = this.picked.map((card) => this.groups.flat().indexOf(card));
  }

  advise(kinds) {
    const left = [...kinds];
    // From the right, where the loose cards are.
    this.picked = this.groups.flat().reverse().filter(({ kind }) => left.includes(kind) && left.splice(left.indexOf(kind), 1));
    this.mark();
    this.onPick();
  }

  arrange(groups, isOwn) {
    this.drop(null);
    this.groups = groups.map((group) => group.map((kind) => ({ kind })));
    if (isOwn) this.keep();
    this.picked = [];
    this.draw();
    this.onPick();
  }

  keep() {
    const groups = this.groups.map((group) => group.map(({ kind }) => kind));
    remember("arrangements", [...this.ofOtherHands().slice(-HANDS_KEPT), { key: this.key, groups }]);
  }

  ofOtherHands() {
    return recall("arrangements", []).filter(({ key }) => key !== this.key);
  }

  tap(button) {
    if (!button || this.hasDragged || !this.pickable || !this.pickable.has(button.card.kind)) return;
    const { card } = button;
    if (this.picked.includes(card)) this.picked = this.picked.filter((each) => each !== card);
    else this.picked = [...this.picked, card].slice(-this.most);
    this.mark();
    this.onPick();
  }

  press({ target, pointerId, clientX, clientY, isPrimary }) {
    const button = target.closest(".own-card");
    this.hasDragged = false;
    if (button && isPrimary) this.held = { button, pointerId, x: clientX, y: clientY };
  }

  drag({ pointerId, clientX: x, clientY: y }) {
    const { held } = this;
    if (!held || held.pointerId !== pointerId) return;
    if (!held.copy && Math.hypot(x - held.x, y - held.y) < DRAG_PX) return;
    if (!held.copy) {
      const { width, height } = held.button.getBoundingClientRect();
      held.copy = held.button.cloneNode(true);
      held.copy.className = "own-card carried";
      Object.assign(held.copy.style, { width: `${width}px`, height: `${height}px`, margin: `${-height / 2}px ${-width / 2}px` });
      this.box.append(held.copy);
      held.button.classList.add("dragged");
    }
    Object.assign(held.copy.style, { left: `${x}px`, top: `${y}px` });
    const { group } = this.placeAt(x, y);
    for (const each of this.box.children) each.classList.toggle("target", Boolean(group) && each.group === group);
  }

  drop(event) {
    const { held } = this;
    this.held = null;
    if (!held || !held.copy) return;
    held.copy.remove();
    // The click that follows is no tap.
    this.hasDragged = true;
    setTimeout(() => (this.hasDragged = false));
    if (event) this.move(held.button.card, this.placeAt(event.clientX, event.clientY));
    this.draw();
  }

  // In a group, before the card at `at`; or, with no group, in a new one before the group at `at`.
  placeAt(x, y) {
    const isColumns = this.setup.size.in_columns;
    const boxes = [...this.box.querySelectorAll(".own-group")].map((element) => ({ element, ...rectOf(element) }));
    const over = boxes.find((box) => x >= box.left - 2 && x <= box.right + 2 && (isColumns ? y >= box.top - 30 : y >= box.top && y <= box.bottom));
    const isPast = (box) => (isColumns ? x > (box.left + box.right) / 2 : y > box.bottom || (y >= box.top && x > box.left));
    if (!over) return { at: boxes.filter(isPast).length };
    const cards = [...over.element.querySelectorAll(".own-card")].map(rectOf);
    const before = cards.filter((box) => (isColumns ? y > (box.top + box.bottom) / 2 : x > (box.left + box.right) / 2));
    return { group: over.element.group, at: before.length };
  }

  move(card, { group, at }) {
    const isColumns = this.setup.size.in_columns;
    if (group && isColumns && !group.includes(card) && group.length >= MOST_IN_A_COLUMN) return;
    const moved = { ...card };
    const groups = this.groups.map((each) => (each === group ? [...each.slice(0, at), moved, ...each.slice(at)] : each));
    if (!group) groups.splice(at, 0, [moved]);
    const left = groups.map((each) => each.filter((other) => other !== card)).filter((each) => each.length);
    if (isColumns && left.length > Math.max(MOST_COLUMNS, this.groups.length)) return;
    this.groups = left;
    this.picked = this.picked.map((each) => (each === card ? moved : each));
    this.keep();
  }

  draw() {
    const { game, kinds, names, size, figures } = this.setup;
    this.box.textContent = "";
    this.box.classList.toggle("many", Boolean(this.isMany));
    this.box.classList.toggle("tall", this.groups.some((group) => group.length >= MOST_IN_A_COLUMN));
    for (const group of this.groups) {
      const element = Object.assign(document.createElement("div"), { className: "own-group", group });
      const figure = figures[group.map(({ kind }) => kind).sort().join(" ")];
      if (size.in_columns) element.append(Object.assign(document.createElement("i"), { textContent: figure || "" }));
      for (const card of group) {
        const button = Object.assign(document.createElement("button"), { type: "button", className: "own-card", card });
        const number = kinds.indexOf(card.kind);
        button.dataset.card = card.kind;
        button.setAttribute("aria-label", names[number]);
        button.innerHTML = `<svg viewBox="0 0 ${size.width} ${size.in_columns ? size.head * 1.5 : size.head}" aria-hidden="true"><use href="#${game}-${number}"/></svg>`;
        element.append(button);
      }
      this.box.append(element);
    }
    this.mark();
  }

  mark() {
    for (const button of this.box.querySelectorAll(".own-group .own-card")) {
      const isLocked = Boolean(this.pickable) && !this.pickable.has(button.card.kind);
      button.setAttribute("aria-pressed", this.picked.includes(button.card));
      button.setAttribute("aria-disabled", isLocked);
      button.classList.toggle("locked", isLocked);
    }
  }
}

function rectOf(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return { left, right, top, bottom };
}

// The player's groups with the cards now held. Those at the places `played` are the first to go.
function withCards(groups, played, cards) {
  const left = [...cards];
  const all = groups.flat().map((kind, place) => ({ kind, place }));
  const inTurn = [...all.filter(({ place }) => !played.includes(place)), ...all.filter(({ place }) => played.includes(place))];
  const stays = new Set(inTurn.filter(({ kind }) => left.includes(kind) && left.splice(left.indexOf(kind), 1)).map(({ place }) => place));
  let place = 0;
  const kept = groups.map((group) => group.filter(() => stays.has(place++)));
  return [...kept, ...left.map((kind) => [kind])].filter((group) => group.length);
}
