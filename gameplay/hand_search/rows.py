"""The spreadsheet's rows, one for each hand and seat, for the site and for `paiju replay --csv`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from gameplay.hand_search.terms import patterns_of
from gameplay.rules.record import Heading

# The same in every language. Programs rely on them, so a new one goes at the end.
COLUMNS = (
    "file", "hand", "seat", "player", "outcome", "won", "delta", "value", "patterns", "self_drawn",
    "discarder", "fouls", "game", "title", "date", "place", "person",
)  # fmt: skip

Row = tuple[str | int | date | None, ...]


class MatchCells(NamedTuple):
    """What all the rows of one match share."""

    file: str
    game: str
    heading: Heading
    players: Sequence[str]
    # Their ids, which a record does not have, and only the club may read.
    people: Sequence[str] = ()


class HandCells(NamedTuple):
    outcome: str
    winner: int | None
    deltas: Sequence[int]
    score: Mapping[str, Any] | None
    # Each a seat and a code.
    fouls: Sequence[tuple[int, str]]


def hand_rows(match: MatchCells, number: int, hand: HandCells) -> Iterator[Row]:
    score, heading = hand.score or {}, match.heading
    day = _day(heading.date)
    for seat, player in enumerate(match.players):
        won = seat == hand.winner
        yield (
            match.file,
            number,
            seat,
            player,
            hand.outcome,
            int(won),
            hand.deltas[seat],
            score.get("value"),
            " ".join(patterns_of(score)) if won else "",
            int(won and score["self_drawn"]) if "self_drawn" in score else None,
            int(score["discarder"] == seat) if "discarder" in score else None,
            " ".join(code for offender, code in hand.fouls if offender == seat),
            match.game,
            heading.title,
            day,
            heading.place,
            match.people[seat] if match.people else None,
        )


def _day(text: str) -> date | str:
    """A record's header may give any text as its date."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    return text
