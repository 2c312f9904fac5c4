"""Which hands are wanted, and whether a hand is one of them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from clubs.aliases import Aliases, aliases_of
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.hand_search.terms import ANY_FOUL, patterns_of, term, value_of, value_step, winners_of
from gameplay.models import Hand, Match

GREATEST_VALUE = 10**9


class Scope(NamedTuple):
    """A club's matches, or one of its tournaments'. Its maker has checked who is reading."""

    club: UUID
    # The club's or the tournament's.
    name: str
    tournament: UUID | None = None


class Condition(NamedTuple):
    """A match meets it if it has any of the terms, with a value of at least `least`."""

    terms: list[int]
    least: int = 0


@dataclass(frozen=True)
class Selection:
    scope: Scope
    game: str = ""
    player: UUID | None = None
    winner: UUID | None = None
    pattern: str = ""
    foul: str = ""
    min_value: int | None = None
    first_day: date | None = None
    last_day: date | None = None
    confirmed: bool = False

    def __post_init__(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            cause = phrase("The last day needs a first day that is not after it.")
            raise Refused("bad_days", cause)

    @cached_property
    def aliases(self) -> Aliases:
        return aliases_of(self.scope.club)

    def conditions(self) -> Iterator[Condition]:
        """What the terms of a match with a wanted hand must include, as a rule the rarest first."""
        club, least = self.scope.club, self.min_value or 0
        if self.winner:
            pattern = [self.pattern] if self.pattern else []
            ids = self.aliases.ids_of(self.winner)
            yield Condition([term(club, "winner", each, *pattern) for each in ids], least)
        if self.player:
            ids = self.aliases.ids_of(self.player)
            yield Condition([term(club, "player", each) for each in ids])
        if self.scope.tournament:
            yield Condition([term(club, "tournament", self.scope.tournament)])
        if self.foul:
            yield Condition([term(club, "foul", self.foul)], least)
        if self.pattern:
            yield Condition([term(club, "pattern", self.pattern)], least)
        if self.game:
            yield Condition([term(club, "game", self.game)])
        # Every ended hand has the lowest step, so this also leaves out matches with none yet.
        yield Condition([term(club, "value", value_step(least))], least)

    def takes_match(self, match: Match) -> bool:
        asks_about_hands = self.winner or self.pattern or self.foul or self.min_value
        return (
            match.club == self.scope.club
            and self.scope.tournament in (None, match.tournament)
            and self.game in ("", match.game)
            and (match.confirmed or not self.confirmed)
            and not (match.by_totals and asks_about_hands)
            and (not self.player or self._is_among(self.player, match.people))
        )

    def takes_hand(self, match: Match, hand: Hand) -> bool:
        """Never one in progress: only its referees may replay it, or learn of its fouls."""
        if hand.outcome == "unfinished":
            return False
        if self.pattern and self.pattern not in patterns_of(hand.score):
            return False
        if self.foul and not any(self.foul in (ANY_FOUL, f["code"]) for f in hand.standing_fouls):
            return False
        if self.min_value and value_of(hand.score, hand.deltas) < self.min_value:
            return False
        if not self.winner:
            return True
        people, won = match.people, winners_of(hand.outcome, hand.winner, hand.deltas)
        return self._is_among(self.winner, [people[seat] for seat in won])

    def _is_among(self, person: UUID, people: list[UUID]) -> bool:
        return self.aliases[person] in (self.aliases[each] for each in people)


FILTERS = [field.name for field in fields(Selection) if field.name != "scope"]
