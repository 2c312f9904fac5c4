"""What a tournament, or a table among friends, tells online play. Each registers in `ready()`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from uuid import UUID

from gameplay.models import Match
from ledger.store import Ledger


class Venue(NamedTuple):
    """What a seat's link is for."""

    title: str
    # Where the player goes once it is opened, and after a match.
    url: str


# From what a link is valid for, and its person. None if that is not the finder's kind.
VenueFinder = Callable[[UUID, UUID], Venue | None]
# For each seat that missed the first deal, the seconds from then until its player came.
# None if they never did.
Lateness = Mapping[int, float | None]
LatenessRule = Callable[[Ledger, Match, Lateness], None]

venue_finders: list[VenueFinder] = []
# Whether the round's clock has run out for a match, so that no further hand is dealt.
round_clocks: list[Callable[[Match], bool]] = []
_lateness_rules: list[LatenessRule] = []


def register_venue_finder(finder: VenueFinder) -> None:
    if finder not in venue_finders:
        venue_finders.append(finder)


def register_round_clock(is_time_up: Callable[[Match], bool]) -> None:
    round_clocks[:] = [is_time_up]


def register_lateness_rule(rule: LatenessRule) -> None:
    _lateness_rules[:] = [rule]


def report_lateness(ledger: Ledger, match: Match, late: Lateness) -> None:
    """In the table's own transaction, so that no result is confirmed without its penalties."""
    for rule in _lateness_rules if late else ():
        rule(ledger, match, late)


def venue_of(valid_for: UUID, person: UUID) -> Venue | None:
    return next(filter(None, (find(valid_for, person) for find in venue_finders)), None)
