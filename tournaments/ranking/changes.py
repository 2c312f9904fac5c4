"""Comparing a tournament before and after a command, to say what else the command changes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from frame.numbers import decimal, places_for
from frame.phrases import Phrase, phrase
from frame.previews import Preview
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.ranking.cuts import Dispute, disputes, rounds_left, shortlist_from
from tournaments.ranking.result_changes import changed_results, changed_seats
from tournaments.ranking.standings import Standing, overall, stage_tables, team_table

# By each prize's name: the entries, or the teams' names, that win it.
PrizeWinners = dict[str, set[int | str]]


@dataclass
class Comparison:
    before: TournamentState
    after: TournamentState
    # The entries that the command names, whose own points and seats it may change unasked.
    about: Collection[int]
    prizes_in: Callable[[TournamentState], PrizeWinners]

    def report(self, preview: Preview) -> None:
        """Standings are worked out only for a command that could have moved them."""
        if _results_in(self.before, self.before) != _results_in(self.after, self.before):
            preview.ask(*self._new_disputes())
        if _what_ranks(self.before, self.before) == _what_ranks(self.after, self.before):
            return
        is_over = _is_stage_over(self.before) and _is_stage_over(self.after)
        if is_over:
            preview.ask(*self._next_cut())
        if is_over and not (self.before.next_stage or self.after.next_stage):
            preview.ask(*self.prize_changes(self.prizes_in(self.before)))
        preview.ask(*self._bracket(), *self._left_out(), *self._teams(preview))
        preview.ask(*changed_seats(self.before, self.after, self.about))
        results, penalties = changed_results(self.before, self.after), list(self._past_penalties())
        is_correction = penalties or any(each.is_rescored for each in results)
        if (
            preview.is_needed
            or any(each.entry not in self.about or each.changes_hands for each in results)
            or (is_correction and (self.rank_changes or any(r.moves_match_points for r in results)))
        ):
            preview.ask(*penalties, *(line for each in results for line in each.told(self.after)))
            preview.note(*(() if is_over else self._next_cut()), *self.rank_changes)

    @cached_property
    def _tables(self) -> tuple[list[list[Standing]], list[list[Standing]]]:
        return stage_tables(self.before), stage_tables(self.after)

    @cached_property
    def rank_changes(self) -> list[Phrase]:
        old, new = self._tables
        was = {row.entrant.number: row.rank for row in overall(self.before, old, None)}
        return [
            _rank_change(self.after.named([entry]), was.get(entry), row.rank)
            for row in overall(self.after, new, None)
            if was.get(entry := row.entrant.number) != row.rank
        ]

    def _new_disputes(self) -> list[Phrase]:
        found = disputes(self.after)
        known = disputes(self.before) if found else []
        return [each.told(self.after) for each in found if each not in known]

    def _next_cut(self) -> Iterator[Phrase]:
        stage, due = self.after.stage_number, []
        for state, tables in zip((self.before, self.after), self._tables, strict=True):
            if state.next_stage and state.next_stage.players and len(tables) == stage + 1:
                due.append(set(shortlist_from(state, stage + 1, tables[stage], state.may_play).due))
        if len(due) == 2:
            yield from self._places(stage + 1, None, *due)

    def _bracket(self) -> Iterator[Phrase]:
        """Places in the stage's rounds to come, which a confirmed table has already decided."""
        brackets = [format_of(state).bracket() for state in (self.before, self.after)]
        played = {len(each.rounds) if each else 0 for each in brackets}
        if len(played) == 1 and (count := played.pop()):
            was, now = (set(each.earned(count)) for each in brackets if each)
            if was - now and now - was:
                yield from self._places(self.after.stage_number, self.after.next_round, was, now)

    def _places(
        self, stage: int, number: int | None, was: set[int], now: set[int]
    ) -> Iterator[Phrase]:
        if was != now:
            yield Dispute(stage, number, [], sorted(now - was), sorted(was - now)).told(self.before)

    def prize_changes(self, old: PrizeWinners) -> Iterator[Phrase]:
        new = self.prizes_in(self.after)
        for prize in old | new:
            was, now = old.get(prize, set()), new.get(prize, set())
            if was != now:
                yield phrase(
                    "%(prize)s. Now wins it: %(gained)s. No longer wins it: %(lost)s.",
                    prize=prize,
                    gained=_winners(self.after, now - was),
                    lost=_winners(self.before, was - now),
                )

    def _left_out(self) -> Iterator[Phrase]:
        gone = [
            entry
            for entry in self.before.active
            if entry not in self.about and not self.after.may_play(entry)
        ]
        if gone and self.before.rounds:
            yield phrase(
                "Left out of every later round and cut until checked in: %(names)s.",
                names=self.before.named(gone),
            )

    def _past_penalties(self) -> Iterator[Phrase]:
        """Those given or lifted in a round that play has moved on from."""
        for each in sorted(set(self.before.penalties) ^ set(self.after.penalties)):
            if each.round < len(self.before.rounds) or each.stage < self.before.stage_number:
                yield phrase(
                    "Round %(round)s is over, and the penalties of %(name)s in it change.",
                    round=each.round,
                    name=self.before.named([each.entry]),
                )

    def _teams(self, preview: Preview) -> list[Phrase]:
        before, after = self.before, self.after
        scored = {e for r in before.rounds for t, m in r.tables if m.hands for e in t.entries}
        lines = [
            phrase(
                "The results of %(name)s so far move from team %(old)s to team %(new)s.",
                name=after.named([entry]),
                old=old.unit_name or "—",
                new=after.entrants[entry].unit_name or "—",
            )
            for entry, old in before.entrants.items()
            if entry in scored and old.unit != after.entrants[entry].unit
        ]
        methods = {(s.regulations.team_method, s.regulations.team_best) for s in (before, after)}
        if len(methods) > 1 and any(before.entrants[entry].unit for entry in scored):
            lines.append(phrase("The teams are ranked anew, with the results so far."))
        if lines:
            preview.note(*_team_changes(before, after))
        return lines


def _team_changes(before: TournamentState, after: TournamentState) -> Iterator[Phrase]:
    tables = team_table(before), team_table(after)
    places = places_for(row.total for table in tables for row in table)
    old, new = (
        {row.team: (decimal(row.total, places), str(row.rank)) for row in table} for table in tables
    )
    for team in new | old:
        was, now = old.get(team, ("—", "—")), new.get(team, ("—", "—"))
        if was != now:
            yield phrase(
                "Team %(team)s: total from %(old)s to %(new)s, rank from %(was)s to %(now)s",
                team=team,
                old=was[0],
                new=now[0],
                was=was[1],
                now=now[1],
            )


def _results_in(state: TournamentState, before: TournamentState) -> object:
    """In the rounds that were there before, so that publishing one more changes nothing."""
    rounds = state.rounds[: len(before.rounds)]
    return state.penalties, [(each.seating, each.results) for each in rounds]


def _what_ranks(state: TournamentState, before: TournamentState) -> object:
    """All that decides points and places. Confirming a result is no part of it."""
    rounds = state.rounds[: len(before.rounds)]
    results = [(r.seating, [(m.totals, m.scored_hands) for m in r.results]) for r in rounds]
    return state.regulations, state.entrants, state.substitutes, state.penalties, results


def _is_stage_over(state: TournamentState) -> bool:
    """No table is left whose play could still move a cut or a prize."""
    results = (result for each in state.rounds for result in each.results)
    return rounds_left(state) <= 0 and all(result.is_played_out for result in results)


def _rank_change(name: Phrase, old: int | None, new: int | None) -> Phrase:
    return phrase(
        "%(name)s: from rank %(old)s to rank %(new)s", name=name, old=old or "—", new=new or "—"
    )


def _winners(state: TournamentState, winners: Iterable[int | str]) -> Phrase:
    if teams := sorted(each for each in winners if isinstance(each, str)):
        return phrase("%(ways)s", ways=teams)
    return state.named(sorted(each for each in winners if isinstance(each, int)))
