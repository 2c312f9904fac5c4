"""Who goes on to the next stage, and whether a correction has changed that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of, formats_begun
from tournaments.ranking.standings import Standing, overall, stage_tables


class Dispute(NamedTuple):
    """The results no longer give the players that a cut, or a knockout round, went by."""

    stage: int
    round: int | None
    due: list[int]
    gained: list[int]
    lost: list[int]

    def told(self, state: TournamentState) -> Phrase:
        if self.round:
            where = phrase("Round %(number)s", number=self.round)
        else:
            where = phrase("The cut for stage %(number)s", number=self.stage + 1)
        return phrase(
            "%(where)s. Now due a place: %(gained)s. No longer due one: %(lost)s.",
            where=where,
            gained=state.named(self.gained),
            lost=state.named(self.lost),
        )


class Shortlist(NamedTuple):
    """What the standings say of a cut. `tied` is empty unless someone must choose among them."""

    table: list[Standing]
    places: int
    due: list[int]
    tied: list[int]


def rounds_left(state: TournamentState) -> int:
    """In the stage under way."""
    return format_of(state).rounds_left()


def candidates(state: TournamentState, stage: int) -> list[Standing]:
    """Those who could go on to `stage`, best first."""
    return [row for row in stage_tables(state)[stage - 1] if state.may_play(row.entrant.number)]


def shortlist(state: TournamentState, stage: int) -> Shortlist:
    table = candidates(state, stage)
    places = min(state.regulations.stages[stage].players or len(table), len(table))
    due = due_from(table, places)
    if len(due) == places:
        return Shortlist(table, places, due, [])
    tied = [row.entrant.number for row in table if row.rank == table[places - 1].rank]
    return Shortlist(table, places, due, tied)


def due_from(table: Sequence[Standing], places: int | None) -> list[int]:
    """The best `places`, and anyone who ties with the last of them."""
    taken = table[:places]
    tied = [row for row in table[len(taken) :] if row.rank == taken[-1].rank]
    return [row.entrant.number for row in (*taken, *tied)]


def disputes(
    state: TournamentState, tables: Sequence[Sequence[Standing]] | None = None
) -> list[Dispute]:
    found = []
    for stage, number, recorded, due in _recorded_and_due(state, tables):
        if set(due) != set(recorded):
            gained, lost = sorted(set(due) - set(recorded)), sorted(set(recorded) - set(due))
            found.append(Dispute(stage, number, due, gained, lost))
    return found


def consequences(before: TournamentState, after: TournamentState) -> list[Phrase]:
    """Whose places in a cut, and whose ranks, differ between the two."""
    old_tables, new_tables = stage_tables(before), stage_tables(after)
    known = disputes(before, old_tables)
    lines = [each.told(after) for each in disputes(after, new_tables) if each not in known]
    if after.next_stage and after.next_stage.players and len(new_tables) > after.stage_number:
        was, now = (
            set(
                due_from(
                    [r for r in t[-1] if after.may_play(r.entrant.number)], after.next_stage.players
                )
            )
            for t in (old_tables, new_tables)
        )
        if was != now:
            change = Dispute(after.stage_number + 1, None, [], sorted(now - was), sorted(was - now))
            lines.append(change.told(after))
    ranks = {row.entrant.number: row.rank for row in overall(before, old_tables, None)}
    return lines + [
        phrase(
            "%(name)s: from rank %(old)s to rank %(new)s",
            name=after.named([row.entrant.number]),
            old=ranks.get(row.entrant.number) or "—",
            new=row.rank or "—",
        )
        for row in overall(after, new_tables, None)
        if ranks.get(row.entrant.number) != row.rank
    ]


def _recorded_and_due(
    state: TournamentState, tables: Sequence[Sequence[Standing]] | None
) -> Iterator[tuple[int, int | None, list[int], list[int]]]:
    for stage, cut in state.cuts.items():
        tables = tables or stage_tables(state)
        eligible = set(cut.eligible)
        table = [row for row in tables[stage - 1] if row.entrant.number in eligible]
        yield stage, None, cut.due, due_from(table, state.regulations.stages[stage].players)
    for each in formats_begun(state):
        for played, due in each.due_by_round():
            yield each.number, played.number, played.due, due
