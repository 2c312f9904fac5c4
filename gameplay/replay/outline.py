"""A match at a glance, and the places in it that the viewer can jump to."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Bookmark(NamedTuple):
    hand: int
    # 0 for the hand's last.
    move: int = 0

    def __str__(self) -> str:
        """The end of its address."""
        return f"{self.hand}/{self.move}/" if self.move else f"{self.hand}/"


class HandLine(NamedTuple):
    outcome: str
    winner: int | None
    deltas: Sequence[int]
    foul_moves: Sequence[int]
    # False for a hand in progress, unless the reader is a referee.
    may_open: bool = True
    noted_moves: Sequence[int] = ()

    @property
    def has_winning_cards(self) -> bool:
        """Whether its cards, and not only its points, gave somebody a gain."""
        return self.outcome in ("win", "settled") and max(self.deltas) > 0


class Outline:
    def __init__(self, lines: Sequence[HandLine]) -> None:
        self.lines = lines
        self.numbers = [number for number, line in enumerate(lines, 1) if line.may_open]
        self._fouls = [
            Bookmark(number, move)
            for number in self.numbers
            for move in lines[number - 1].foul_moves
        ]
        self.notes = [
            Bookmark(number, move)
            for number in self.numbers
            for move in lines[number - 1].noted_moves
        ]

    def totals_before(self, hand: int, seats: int) -> list[int]:
        earlier = [line.deltas for line in self.lines[: hand - 1] if line.deltas]
        return [sum(deltas[seat] for deltas in earlier) for seat in range(seats)]

    def jumps(self, here: Bookmark, last: int, ending: int | None) -> dict[str, Bookmark]:
        """Where each control leads from `here`. One that leads nowhere is left out."""
        hand, move = here
        before = next((n for n in reversed(self.numbers) if n < hand), None)
        after = next((n for n in self.numbers if n > hand), None)
        back_a_hand = Bookmark(before) if before else None
        next_hand = Bookmark(after, 1) if after else None
        places = {
            "first": Bookmark(hand, 1),
            "previous": Bookmark(hand, move - 1) if move > 1 else back_a_hand,
            "next": Bookmark(hand, move + 1) if move < last else next_hand,
            "last": Bookmark(hand, last),
            "previous_hand": Bookmark(before, 1) if before else None,
            "next_hand": next_hand,
            "foul": _next_among(self._fouls, here),
            "note": _next_among(self.notes, here),
        }
        elsewhere = {name: place for name, place in places.items() if place and place != here}
        # Even from the ending itself, since it also brings the score into view.
        return elsewhere | ({"ending": Bookmark(hand, ending)} if ending else {})


def _next_among(places: Sequence[Bookmark], here: Bookmark) -> Bookmark | None:
    """After the last comes the first."""
    return places[bisect_right(places, here) % len(places)] if places else None
