// Where the hand stands once the unsaved taps are counted, and what the pad offers next.
// With none unsaved that is the engine's word. Otherwise it is the game's order of moves, unchecked.

const ENDINGS = ["result", "winning_hand", "penalty", "reveal"];

export const sameTurn = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];

export function turnOf(config, { type, fields }) {
  const seat = fields[config.types[type].seat];
  return [type, seat === undefined || seat === "" ? null : Number(seat)];
}

export function predict(config, state, unsaved) {
  const { moves, number, over } = withUnsaved(config, state, unsaved);
  const checked = !unsaved.some((tap) => tap.type !== "sign");
  const expected = nextAfter(config, state, moves);
  const view = { moves, number, checked, over: checked ? state.over : over, asks: expected.asks };
  view.legal = checked ? state.legal : [];
  view.due = checked ? state.due : expected.due;
  const named = moves.filter((move) => move.fields.card);
  view.lastCard = named.length ? named[named.length - 1].fields.card : "";

  const seats = state.names.map((name, seat) => seat);
  if (view.over) {
    const unseen = checked ? state.unseen.map(({ seat }) => seat) : seats;
    const deals = config.earlier ? [] : seats.map((seat) => ["deal", seat]);
    view.offers = [...unseen.map((seat) => ["reveal", seat]), ...deals];
    const isNamed = checked && state.due && state.due[0] === "deal";
    view.sure = view.offers.filter((turn) => !isNamed || turn[0] !== "deal" || sameTurn(turn, state.due));
  } else {
    const sure = [...view.legal.map((move) => turnOf(config, move)), ...(view.due ? [view.due] : [])];
    // The expected moves stay on show, so that no button moves when the engine's answer comes.
    view.offers = [...expected.offers, ...sure];
    view.sure = checked ? sure : view.offers;
  }
  return view;
}

function withUnsaved(config, state, unsaved) {
  const hands = [{ moves: [...state.moves], over: state.over && !state.pending }];
  let { number } = state;
  for (const tap of unsaved.filter(({ type }) => type !== "sign")) {
    const hand = hands[hands.length - 1];
    const isPoints = tap.type === "result" || tap.type === "winning_hand";
    if (tap.type === "undo") {
      const undone = hand.moves.pop();
      hand.over = isOver(config, state, hand.moves);
      if (undone && !hand.moves.length) number -= 1;
      if (!hand.moves.length && hands.length > 1) hands.pop();
    } else if (tap.type === "deal" || (isPoints && hand.over)) {
      hands.push({ moves: [tap], over: isOver(config, state, [tap]) });
      number += 1;
    } else {
      hand.moves.push(tap);
      hand.over = isOver(config, state, hand.moves);
    }
  }
  return { ...hands[hands.length - 1], number };
}

function isOver(config, state, moves) {
  if (!moves.length || ENDINGS.includes(moves[moves.length - 1].type)) return true;
  return nextAfter(config, state, moves).ends;
}

function nextAfter(config, state, moves) {
  const none = { due: null, offers: [], asks: [], ends: false };
  if (!moves.length || moves[0].type !== "deal") return none;
  const [dealer, seats] = [Number(moves[0].fields.dealer), state.names.length];
  const [type, seat] = turnOf(config, moves[moves.length - 1]);
  const expected = config.after[`${type} ${seat === null ? "" : (seat - dealer + seats) % seats}`];
  if (!expected) return none;
  const seated = ([kind, from]) => [kind, from === null ? null : (dealer + from) % seats];
  return { due: expected.due && seated(expected.due), offers: expected.offers.map(seated), asks: expected.asks, ends: !expected.due };
}

// How a turn can be made: the fields that need no tap, the legal moves, and the box that keys fill.
export function waysOf(config, view, turn) {
  const type = config.types[turn[0]];
  const fields = { ...type.unseen };
  if (type.seat && turn[1] !== null) fields[type.seat] = String(turn[1]);
  if (type.echo) fields[type.echo] = view.lastCard;
  const legal = view.legal.filter((move) => sameTurn(turnOf(config, move), turn));
  const box = type.boxes.length === 1 ? type.boxes[0] : null;
  const isOneKey = (move) =>
    Boolean(box) &&
    config.kinds.includes(move.fields[box.name]) &&
    Object.keys(move.fields).length === Object.keys(fields).length + 1;
  const lit = legal.filter(isOneKey).map((move) => move.fields[box.name]);
  const others = legal.filter((move) => !isOneKey(move));
  const asks = sameTurn(turn, view.due) && view.asks.length > 0;
  const hasKeys = lit.length > 0 || (Boolean(box) && box.size === 1 && !others.length && !asks);
  return { fields, legal, box, lit, others, hasKeys, asks, isWhole: !type.boxes.length };
}
