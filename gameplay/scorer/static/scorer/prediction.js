// Where the hand stands once the unsaved taps are counted, and what the pad offers next.
// With none unsaved that is the engine's word. Otherwise it is the game's order of turns, unchecked.

import { cardsIn, isPoints } from "./tap-text.js";

const ENDED = { reveals: [], held: null };

export const sameTurn = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];

export function turnOf(config, { type, fields }) {
  const seat = fields[config.types[type].seat];
  return [type, seat === undefined || seat === "" ? null : Number(seat)];
}

export function predict(config, state, unsaved) {
  const { moves, number } = withUnsaved(config, state, unsaved);
  const checked = !unsaved.some((tap) => tap.type !== "sign");
  const expected = followOrder(config, state.names.length, moves);
  const { over, pending, due } = checked ? state : expected;
  const view = { ...expected, moves, number, checked, over, pending, due, legal: checked ? state.legal : [] };
  // The hand that points or a winning hand would be recorded for.
  view.goesOn = moves.length > 0 && (!over || Boolean(pending));
  view.scoring = number + (view.goesOn ? 0 : 1);
  const named = moves.filter((move) => move.fields.card);
  view.lastCard = named.length ? named[named.length - 1].fields.card : "";

  const seats = state.names.map((name, seat) => seat);
  if (over) {
    const unseen = checked ? state.unseen.map(({ seat }) => seat) : seats;
    const deals = config.earlier ? [] : seats.map((seat) => ["deal", seat]);
    view.offers = [...unseen.map((seat) => ["reveal", seat]), ...deals];
    view.sure = view.offers.filter((turn) => turn[0] !== "deal" || !due || sameTurn(turn, due));
  } else {
    const sure = [...view.legal.map((move) => turnOf(config, move)), ...(due ? [due] : [])];
    // The expected moves stay on show, so that no button moves when the engine's answer comes.
    view.offers = [...expected.steps.map((step) => step.turn), ...sure];
    view.sure = checked ? sure : view.offers;
  }
  return view;
}

function withUnsaved(config, state, unsaved) {
  const hands = [[...state.moves]];
  let { number } = state;
  let isScored = state.over && !state.pending;
  for (const tap of unsaved.filter(({ type }) => type !== "sign")) {
    const moves = hands[hands.length - 1];
    if (tap.type === "undo") {
      if (moves.pop() && !moves.length) number -= 1;
      if (!moves.length && hands.length > 1) hands.pop();
    } else if (tap.type === "deal" || (isPoints(tap) && isScored)) {
      hands.push([tap]);
      number += 1;
    } else {
      moves.push(tap);
    }
    const { over, pending } = followOrder(config, state.names.length, hands[hands.length - 1]);
    isScored = over && !pending;
  }
  return { moves: hands[hands.length - 1], number };
}

// Looks the moves up in the table that `move_order.py` makes.
function followOrder(config, seats, moves) {
  const { states, stock } = config.order;
  const isDealt = moves.length > 0 && moves[0].type === "deal";
  const dealer = isDealt ? Number(moves[0].fields.dealer) : 0;
  const seated = (place) => (place === "" ? null : (dealer + Number(place)) % seats);
  const revealed = [];
  let state = isDealt ? states[0] : ENDED;
  for (const move of moves.slice(1)) {
    const [type, seat] = turnOf(config, move);
    if (type === "reveal") revealed.push(seat);
    else if (isPoints(move) || type === "penalty" || (stock && type === stock.ending)) state = ENDED;
    else if (state.to) state = stateAfter(config, state, move, seat === null ? "" : (seat - dealer + seats) % seats);
  }
  if (!state.to) {
    const [seat] = state.reveals.map(seated).filter((each) => !revealed.includes(each));
    const pending = seat !== undefined;
    return { over: true, pending, due: pending ? ["reveal", seat] : null, steps: [], needs: [], held: state.held };
  }
  const takesStock = (type) => stock.takers.includes(type);
  const isEmpty = stock && moves.filter(({ type }) => takesStock(type)).length >= stock.size;
  const steps = Object.keys(state.to).map((name) => {
    const [type, place, cards] = name.split(",");
    if (isEmpty && takesStock(type)) return { turn: [stock.ending, null], count: 0 };
    return { turn: [type, seated(place)], count: cards[0] === "#" ? Number(cards.slice(1)) : 0 };
  });
  return { over: false, pending: false, due: steps[0].turn, steps, needs: state.needs || [], held: null };
}

// After a move out of order, such as a foul, it goes on as from anywhere that has that move.
function stateAfter(config, state, move, place) {
  const { states } = config.order;
  const cards = config.types[move.type].cards.flatMap((name) => cardsIn(config, move.fields[name]));
  const names = [cards.sort().join(""), `#${cards.length}`, ""].map((each) => `${move.type},${place},${each}`);
  for (const { to = {} } of [state, ...states]) {
    const name = names.find((each) => each in to);
    if (name) return states[to[name]];
  }
  return state;
}

// How a turn can be made: the fields that need no tap, the legal moves, and the box that keys fill.
export function waysOf(config, view, turn) {
  const type = config.types[turn[0]];
  const fields = {};
  if (type.seat && turn[1] !== null) fields[type.seat] = String(turn[1]);
  if (type.claims) fields.card = view.lastCard;
  let legal = view.legal.filter((move) => sameTurn(turnOf(config, move), turn));
  let box = type.boxes.length === 1 ? { ...type.boxes[0] } : null;
  const counts = view.steps.filter((step) => step.count && sameTurn(step.turn, turn)).map((step) => step.count);
  if (box && counts.length === 1) box.size = counts[0];
  let isWhole = !type.boxes.length;
  if (box && box.covered) {
    const unseen = (size) => ({ [box.name]: Array(size).fill("?").join(" ") });
    if (box.size) {
      Object.assign(fields, unseen(box.size));
      [box, isWhole] = [null, true];
    } else if (!view.checked) {
      legal = counts.map((size) => ({ type: turn[0], fields: { ...fields, ...unseen(size) } }));
    }
  }
  const isOneKey = (move) =>
    Boolean(box) &&
    config.kinds.includes(move.fields[box.name]) &&
    Object.keys(move.fields).length === Object.keys(fields).length + 1;
  const lit = legal.filter(isOneKey).map((move) => move.fields[box.name]);
  let others = legal.filter((move) => !isOneKey(move));
  // A few taps on the keys are quicker than finding one among so many, as with a roll of dice.
  if (box && box.size && others.length > config.kinds.length) others = [];
  const needs = sameTurn(turn, view.due) ? view.needs : [];
  const hasKeys = lit.length > 0 || (Boolean(box) && box.size === 1 && !others.length && !needs.length);
  return { fields, legal, box, lit, others, hasKeys, needs, isWhole };
}
