// This browser's part in a fair deal: it adds to the shuffle, and afterwards repeats it.
// docs/fair-deals.md has the method.

import { recall, remember } from "../play/memory.js";
import { sha256 } from "./sha256.js";

const DEALS_KEPT = 20;

export function randomHex(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function shuffled(pack, secret, contributions, number) {
  const seed = sha256([secret, ...contributions].join(":"));
  const keyed = pack.map((card, place) => [sha256(`${seed}:${number}:${place}`), card]);
  return keyed.sort(([one], [other]) => (one < other ? -1 : 1)).map(([, card]) => card);
}

// Keeps what a view says of the deal at hand, and gives what was kept. The first that was heard of
// the commitment and the places stands, and only then is the contribution drawn.
export function noteDeal({ deal, phase, key, dealt }) {
  const deals = recall("deals", []);
  let kept = deals.find((each) => each.commitment === deal.commitment);
  if (!kept) deals.push((kept = { commitment: deal.commitment, places: deal.places, contribution: randomHex(16), dealt: [] }));
  kept.isAdded = kept.isAdded || deal.contribution === kept.contribution;
  if (phase === "playing") Object.assign(kept, { hand: key, dealt: [...kept.dealt, ...dealt.slice(kept.dealt.length)] });
  remember("deals", deals.slice(-DEALS_KEPT));
  return kept;
}

// The server has answered this browser's contribution, so the shuffle must have one for its seat.
export function noteSent(commitment) {
  remember("deals", recall("deals", []).map((each) => (each.commitment === commitment ? { ...each, isSent: true } : each)));
}

// "checked" or "failed"; "partly" if this browser added nothing, and "replaced" if what it added
// gave way, as it does to a player's other device; "" if it never saw the hand.
export function checkDeal(pack, seat, { hand, secret, contributions }) {
  const kept = recall("deals", []).find((each) => each.hand === hand);
  if (!kept || !kept.dealt.length) return "";
  const givesCards = kept.dealt.every((cards, number) => {
    const order = shuffled(pack, secret, contributions, number);
    return kept.places.map((place) => order[place]).sort().join() === [...cards].sort().join();
  });
  const hasOwn = contributions[seat] === kept.contribution;
  const isLost = (kept.isAdded && !hasOwn) || (kept.isSent && !contributions[seat]);
  if (sha256(secret) !== kept.commitment || !givesCards || isLost) return "failed";
  return hasOwn ? "checked" : kept.isSent ? "replaced" : "partly";
}
