"""What usually follows what, so that the pad can go on while the engine is out of reach.

No rule is written in JavaScript. This is read off some hands that the game's own bots play, and
is only ever a suggestion: the engine checks each move when it arrives.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gameplay.rules.protocol import UNSEEN, Event, Game, Hand, Rules
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay
from gameplay.rules.simulation import as_observed, simulate_hands

_HANDS = 60
# Listing the legal moves is slow, and a few sightings show nearly all of them.
_SIGHTINGS = 6

# A type of move, and its seat counted from the dealer.
Turn = tuple[str, int | None]


class Next(NamedTuple):
    # None if the hand is over.
    due: Turn | None
    offers: list[Turn]
    # The optional keys that the next move always has.
    asks: list[str]


class MoveOrder(NamedTuple):
    after: dict[Turn, Next]
    # The types that always name the card of the move before.
    echoes: set[str]
    # The number of cards that a type always has in a key.
    sizes: dict[tuple[str, str], int]


def move_order_of(rules: Rules) -> MoveOrder:
    return _learn(rules.game.id, json.dumps(rules.options), rules.seats)


@lru_cache(maxsize=64)
def _learn(game_id: str, options: str, seats: int) -> MoveOrder:
    rules = rules_for(game_id, json.loads(options), seats)
    dues: dict[Turn, Counter[Turn | None]] = defaultdict(Counter)
    offers: dict[Turn, dict[Turn, None]] = defaultdict(dict)
    asks: dict[Turn, set[str]] = {}
    echoes: dict[str, bool] = {}
    sizes: dict[tuple[str, str], set[int]] = defaultdict(set)
    for dealer, move, hand, following in _steps(rules):
        turn = _turn(move["type"], move.get("seat", move.get("dealer")), dealer, seats)
        due = hand.due()
        dues[turn][due and _turn(*due, dealer, seats)] += 1
        if dues[turn].total() <= _SIGHTINGS:
            for legal in hand.legal_moves():
                offers[turn][_turn(legal["type"], legal.get("seat"), dealer, seats)] = None
        if following:
            kind = following["type"]
            # A move that is tapped in may be missing from the legal ones.
            offers[turn][_turn(kind, following.get("seat"), dealer, seats)] = None
            given = {k.name for k in rules.game.events[kind].keys if not k.required} & {*following}
            asks[turn] = asks.get(turn, given) & given
            is_echo = move.get("card") == following.get("card", UNSEEN) != UNSEEN
            echoes[kind] = echoes.get(kind, True) and is_echo
            for name, count in _counts(rules.game, following):
                sizes[kind, name].add(count)
    return MoveOrder(
        {
            turn: Next(seen.most_common(1)[0][0], [*offers[turn]], sorted(asks.get(turn, ())))
            for turn, seen in dues.items()
        },
        {kind for kind, always in echoes.items() if always},
        {place: min(counts) for place, counts in sizes.items() if len(counts) == 1},
    )


def _steps(rules: Rules) -> Iterator[tuple[int, Event, Hand, Event | None]]:
    """The dealer, a move as a scorer sees it, the hand after it, and the next move."""
    for known in simulate_hands(rules, _HANDS, "habits"):
        moves, replay = as_observed(rules, known)[: len(known)], Replay(rules)
        for move, following in zip(moves, [*moves[1:], None], strict=True):
            yield moves[0]["dealer"], move, replay.play(move, 0), following


def _turn(kind: str, seat: int | None, dealer: int, seats: int) -> Turn:
    return kind, None if seat is None else (seat - dealer) % seats


def _counts(game: Game, move: Event) -> Iterator[tuple[str, int]]:
    for name, value in move.items():
        if name != "type" and not isinstance(value, int):
            groups = value if isinstance(value, list) else [value]
            yield name, sum(len(game.split(group)) for group in groups)
