"""Which played results, and which published seats, differ between two states of a tournament."""

from collections.abc import Collection, Iterator
from typing import NamedTuple
from uuid import UUID

from frame.numbers import decimals
from frame.phrases import Phrase, phrase
from scoring.official import Points
from tournaments.domain.state import Round, TournamentState
from tournaments.ranking.standings import tallies_in


class Outcome(NamedTuple):
    """What one round gave one entry, and who played for it."""

    person: UUID | None = None
    name: str = "—"
    # As on the sheet, before penalties.
    total: int | None = None
    hand_points: Points = 0
    match_points: Points = 0


class ChangedResult(NamedTuple):
    round: int
    entry: int
    old: Outcome
    new: Outcome

    @property
    def changes_hands(self) -> bool:
        return self.old.person != self.new.person

    @property
    def is_rescored(self) -> bool:
        return self.old.total != self.new.total

    @property
    def moves_match_points(self) -> bool:
        return self.old.match_points != self.new.match_points

    def told(self, state: TournamentState) -> Iterator[Phrase]:
        old, new = self.old, self.new
        who = {"round": self.round, "name": state.named([self.entry])}
        if self.changes_hands and new.person:
            yield phrase(
                "Round %(round)s, %(name)s: the match goes on record as played by %(new)s, "
                "not %(old)s.",
                old=old.name,
                new=new.name,
                **who,
            )
        elif self.changes_hands:
            yield phrase("Round %(round)s, %(name)s: the result is no longer theirs.", **who)
        figures = [
            phrase("%(what)s from %(old)s to %(new)s", what=what, old=was, new=now)
            for what, was, now in (
                (phrase("hand points"), *decimals(old.hand_points, new.hand_points)),
                (phrase("match points"), *decimals(old.match_points, new.match_points)),
            )
            if was != now
        ]
        if not figures and self.is_rescored and new.person:
            figures = [phrase("a penalty leaves their points as they were")]
        if figures:
            yield phrase("Round %(round)s, %(name)s: %(figures)s.", figures=figures, **who)


def changed_results(before: TournamentState, after: TournamentState) -> list[ChangedResult]:
    """At a table that is still playing, points are still moving: only whose they are counts."""
    found = []
    for played in before.rounds:
        again = next(iter(after.rounds[played.number - 1 :]), None)
        if again and _scoring(before, played) == _scoring(after, again):
            continue
        old, new = _outcomes(before, played), _outcomes(after, again) if again else {}
        for table, result in played.tables:
            for entry in table.entries if result.is_played_out or result.scored_hands else ():
                was, now = old[entry], new.get(entry, Outcome())
                if not result.is_played_out:
                    now = was._replace(person=now.person, name=now.name)
                if was._replace(name=now.name) != now:
                    found.append(ChangedResult(played.number, entry, was, now))
    return found


def changed_seats(
    before: TournamentState, after: TournamentState, about: Collection[int]
) -> Iterator[Phrase]:
    """Who else moves to another table, or gains or loses a bye, in a round that stays published."""
    for played, again in zip(before.rounds, after.rounds, strict=False):
        if played.seating == again.seating:
            continue
        old, new = _places(played), _places(again)
        for entry, place in old.items():
            if place != new.get(entry) and entry not in about and not before.entrants[entry].filler:
                yield phrase(
                    "Round %(round)s, %(name)s: from %(old)s to %(new)s.",
                    round=played.number,
                    name=before.named([entry]),
                    old=place,
                    new=new.get(entry, "—"),
                )


def _scoring(state: TournamentState, played: Round) -> object:
    deductions = state.deductions_in(played.stage, played.number)
    return played.seating, played.results, deductions, state.substitutes


def _outcomes(state: TournamentState, played: Round) -> dict[int, Outcome]:
    tallies, outcomes = tallies_in(state, played), {}
    for table, result in played.tables:
        for entry, total in zip(table.entries, result.totals, strict=True):
            player, tally = state.player_for(entry, played.number), tallies[entry]
            points = tally.hand_points, tally.match_points
            outcomes[entry] = Outcome(player.person, player.name, total, *points)
    return outcomes


def _places(played: Round) -> dict[int, Phrase]:
    return dict.fromkeys(played.seating.byes, phrase("a bye")) | {
        entry: phrase("table %(number)s", number=table.number)
        for table in played.seating.tables
        for entry in table.entries
    }
