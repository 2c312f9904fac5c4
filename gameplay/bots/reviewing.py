"""A hand's decisions, each judged from what its seat could see then."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from gameplay.bots.explaining import explain
from gameplay.bots.positions import RULINGS, knows_its_cards
from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Advice, Choice, Event, Observation, Rules


class Decision(NamedTuple):
    # Of the move, or of the card that was passed.
    line: int
    seat: int
    # Every choice, best first.
    advice: Sequence[Advice]
    played: Advice
    # The best of those that the record shows were not taken, or `played` if that was better.
    best: Advice
    # The line of the last event before it was taken.
    after: int

    @property
    def loss(self) -> float | None:
        if self.best.points is None or self.played.points is None:
            return None
        return round(max(0.0, self.best.points - self.played.points), 2)

    @property
    def mistake(self) -> str | None:
        return None if self.played is self.best else self.played.mistake

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "seat": self.seat,
            "played": self.played.move,
            "best": self.best.move,
            "loss": self.loss,
        }


def moves_played(hand: Sequence[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """The deal and the moves, up to any ruling."""
    moves = (each for each in hand if each[1]["type"] != "reveal")
    return list(takewhile(lambda each: each[1]["type"] not in RULINGS, moves))


def decisions_of(rules: Rules, hand: Sequence[tuple[int, Event]]) -> Iterator[Decision]:
    """`hand` is one of `known_hands`. A move that was a foul is no choice, and is left out."""
    if not (moves := moves_played(hand)):
        return
    play, chance_moves = HandInPlay(rules, [moves[0][1]]), rules.game.chance_moves
    # Each seat's choices, and the line that gave it them. A move out of turn may come in between.
    asked: dict[int, tuple[Sequence[Choice], int]] = {}
    for (before, last), (line, event) in pairwise(moves):
        for seat in range(rules.seats):
            seen = play.observe(seat)
            choices = seen.choices()
            if seat not in asked or asked[seat][0] != choices or last["type"] in chance_moves:
                asked[seat] = choices, before
            if len(choices) > 1 and (shown := _shown(seen, event)) and knows_its_cards(seen):
                played, *refused = shown
                advice = explain(seen, "strong", Chance(""))
                best = next(each for each in advice if each.move in (played, *refused))
                chosen = next(each for each in advice if each.move == played)
                is_own = played is not None and event.get("seat") == seat
                yield Decision(
                    line if is_own else asked[seat][1], seat, advice, chosen, best, before
                )
        play.apply(event)


def _shown(seen: Observation, event: Event) -> list[Choice]:
    """What the next event shows the seat to have chosen, and then what it did not choose."""
    choices = seen.choices()
    if event["type"] in seen.rules.game.chance_moves:
        return [None, *filter(None, choices)] if None in choices else []
    if event["seat"] == seen.seat:
        played = [each for each in choices if each and _same(seen.rules, each, event)]
        return [played[0], *choices] if played else []
    # Another seat's claim hides every choice that it outranks.
    refused = [
        each
        for each in choices
        if each and seen.hand.resolve({seen.seat: each, event["seat"]: event}, Chance("")) is each
    ]
    hidden = [each for each in choices if each not in refused]
    if not refused or not (None in hidden or len(hidden) == 1):
        return []
    return [hidden[-1], *refused]


def _same(rules: Rules, choice: Event, event: Event) -> bool:
    """A record may write cards and groups in any order."""

    def in_order(value: Any) -> Any:
        if isinstance(value, list):
            return sorted(map(in_order, value))
        return sorted(rules.game.split(value)) if isinstance(value, str) else value

    keys = choice.keys() - {"type"}
    return choice["type"] == event["type"] and all(
        in_order(choice[key]) == in_order(event.get(key)) for key in keys
    )
