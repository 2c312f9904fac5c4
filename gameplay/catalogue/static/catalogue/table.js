// Fitting a drawn table to its box, and showing cards move on it. Neither knows any game.

const SCALES = Array.from({ length: 40 }, (_, n) => 2.5 * 0.95 ** n);
// Narrower than this, in its own pixels, a table has no room for a hand in one row.
const NARROWEST = { tall: 350, wide: 620 };
const LARGEST_SMALL_AREA = 240000;
const TAKES_NO_ROOM = /<use [^>]*>(<\/use>)?| aria-label="[^"]*"| acting(?=")/g;
const MOVE_MS = 380;

const all = (within, selector) => [...within.querySelectorAll(selector)];

// Scales the table in `box` to fill it. `piecesOf(slot)` gives all the HTML that a slot may come to
// hold. Each slot keeps the room that its tallest needs, so nothing jumps. A box that is
// `wideFrom` times as wide as high gets the wide layout.
export function fit(box, piecesOf = (slot) => [slot.innerHTML], wideFrom = 1.15) {
  const felt = box.querySelector(".felt");
  const slots = all(felt, "[data-slot]");
  // Blank cards take the same room, are much quicker to lay out, and make many pieces alike.
  const pieces = slots.map((slot) => [...new Set(piecesOf(slot).map((html) => html.replace(TAKES_NO_ROOM, "")))]);
  const shown = slots.map((slot) => slot.innerHTML);
  box.classList.add("fitted", "measuring");
  const { clientWidth: width, clientHeight: height } = box;
  const isWide = width > wideFrom * height;
  felt.classList.toggle("wide", isWide);
  felt.classList.toggle("small", width * height <= LARGEST_SMALL_AREA);
  felt.style.height = "";

  // Whether those pieces fit at that scale. It leaves the tallest of each slot's first.
  function fits(scale, most) {
    felt.style.setProperty("--scale", scale);
    felt.style.width = `${width / scale}px`;
    for (const slot of slots) slot.style.minHeight = "";
    const heights = slots.map(() => new Map());
    for (let n = 0; n < most && pieces.some((each) => n < each.length); n++) {
      slots.forEach((slot, s) => n < pieces[s].length && (slot.innerHTML = pieces[s][n]));
      slots.forEach((slot, s) => n < pieces[s].length && heights[s].set(pieces[s][n], slot.offsetHeight + 1));
    }
    slots.forEach((slot, s) => {
      const heightOf = (piece) => heights[s].get(piece) || 0;
      pieces[s].sort((one, other) => heightOf(other) - heightOf(one));
      slot.style.minHeight = `${heightOf(pieces[s][0])}px`;
    });
    return felt.offsetHeight * scale <= height;
  }

  const scales = SCALES.filter((scale, n) => width / scale >= NARROWEST[isWide ? "wide" : "tall"] || n === SCALES.length - 1);
  // The search goes by each slot's tallest pieces. Only its first and last trials measure them all.
  let [low, high] = [0, scales.length - 1];
  for (let most = Infinity; low < high; most = 3) {
    const middle = (low + high) >> 1;
    if (fits(scales[middle], most)) high = middle;
    else low = middle + 1;
  }
  while (!fits(scales[low], Infinity) && low < scales.length - 1) low += 1;
  const scale = scales[low];
  felt.style.height = `${height / scale}px`;
  box.classList.remove("measuring");
  slots.forEach((slot, s) => (slot.innerHTML = shown[s]));
}

// Runs `change`, and then each card that has come to a new part of the table flies there: from
// where such a card has gone, or else from the stock or the hand of the seat that acts.
export function moveCards(felt, change) {
  all(felt, ".flying").forEach((card) => card.remove());
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return change();
  const before = cardsOn(felt);
  const stock = felt.querySelector(".stock svg");
  const stockAt = stock && stock.getBoundingClientRect();
  change();
  const after = cardsOn(felt);
  const left = without(before, after);
  const hand = felt.querySelector(".acting .held");
  for (const card of without(after, before).filter(({ isBack, zone }) => !isBack || !zone.endsWith("held"))) {
    const alike = left.findIndex(({ face }) => face === card.face);
    const turned = alike < 0 ? left.findIndex(({ isBack }) => isBack) : alike;
    const from = turned < 0 ? stockAt || (hand && hand.getBoundingClientRect()) : left.splice(turned, 1)[0].at;
    if (from) fly(felt, card, from);
  }
}

function cardsOn(felt) {
  return all(felt, "[data-zone] use").map((use) => ({
    svg: use.parentNode,
    face: use.getAttribute("href"),
    isBack: use.getAttribute("href").endsWith("-back"),
    zone: `${use.closest("[data-slot]").dataset.slot} ${use.closest("[data-zone]").dataset.zone}`,
    at: use.parentNode.getBoundingClientRect(),
  }));
}

function without(cards, others) {
  const rest = [...others];
  return cards.filter((card) => {
    const place = rest.findIndex(({ face, zone }) => face === card.face && zone === card.zone);
    if (place >= 0) rest.splice(place, 1);
    return place < 0;
  });
}

// A copy flies, since a column would clip the card itself.
function fly(felt, { svg, at }, from) {
  const table = felt.getBoundingClientRect();
  const scale = table.width / felt.offsetWidth;
  const { width, height } = svg.viewBox.baseVal;
  const across = Math.min(at.width, at.height) / scale;
  const copy = svg.cloneNode(true);
  copy.setAttribute("class", "flying");
  Object.assign(copy.style, { top: 0, left: 0, width: `${across}px`, height: `${(across * height) / width}px` });
  felt.append(copy);
  const place = ({ left, top }) =>
    `translate(${(left - table.left) / scale - felt.clientLeft}px, ${(top - table.top) / scale - felt.clientTop}px)`;
  const timing = { duration: MOVE_MS, easing: "ease-in-out" };
  svg.animate({ opacity: [0, 0] }, timing);
  copy.animate({ transform: [place(from), place(at)] }, timing).onfinish = () => copy.remove();
}
