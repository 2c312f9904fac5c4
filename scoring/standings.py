"""Ranking by criteria in a chosen order, saying what parted each row from the one above."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from scoring.official import Points

# What an organizer may rank by. Each but the last is a field of `Tally`.
CRITERIA: dict[str, Phrase] = {
    "match_points": phrase("Match points"),
    "hand_points": phrase("Hand points"),
    "best_match": phrase("Best match"),
    "first_places": phrase("First places"),
    "opponents": phrase("Opponents' match points"),
    "progressive": phrase("Sum of running totals"),
    "lots": phrase("Lots"),
}
USUAL_CRITERIA = ("match_points", "hand_points", "best_match", "first_places")


class Placing(NamedTuple):
    entry: int
    rank: int
    # None for the first row, and for one that shares the rank above.
    parted_by: str | None


def rank(criteria: Sequence[str], values: Mapping[int, Sequence[Points]]) -> list[Placing]:
    """Higher values are better. Equal rows share a rank (1, 2, 2, 4), and keep their order."""
    # Over a common denominator, so that the sort compares integers.
    unit = lcm(*{value.denominator for row in values.values() for value in row})
    keys = {
        entry: [value.numerator * (unit // value.denominator) for value in row]
        for entry, row in values.items()
    }
    placings: list[Placing] = []
    for place, entry in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        if not placings:
            placings.append(Placing(entry, 1, None))
            continue
        above = placings[-1]
        pairs = zip(criteria, keys[above.entry], keys[entry], strict=True)
        parted_by = next((name for name, theirs, own in pairs if theirs != own), None)
        placings.append(Placing(entry, place if parted_by else above.rank, parted_by))
    return placings
