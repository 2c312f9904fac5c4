"""Who goes on to the next stage, and whether a correction has changed that."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of, formats_begun
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.standings import Standing, stage_tables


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
            where = cut_name(state, self.stage)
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

    def allows(self, chosen: set[int]) -> bool:
        """Whether sending these on follows the standings."""
        return set(self.due) - set(self.tied) <= chosen <= set(self.due)


def cut_name(state: TournamentState, stage: int) -> Phrase:
    """Of the cut that begins `stage`."""
    return phrase("The cut for the %(stage)s", stage=stage_name(state.regulations, stage))


def rounds_left(state: TournamentState) -> int:
    """In the stage under way."""
    return format_of(state).rounds_left()


def shortlist(state: TournamentState, stage: int) -> Shortlist:
    """For the cut that begins `stage`, among those who can still play."""
    return shortlist_from(state, stage, stage_tables(state)[stage - 1], state.may_play)


def shortlist_from(
    state: TournamentState, stage: int, before: Sequence[Standing], is_in: Callable[[int], bool]
) -> Shortlist:
    rows = {row.entrant.number: row for row in before if row.rank and is_in(row.entrant.number)}
    table = [rows[entry] for entry in format_of(state, stage - 1).cut_order([*rows])]
    taken = table[: state.regulations.stages[stage].players]
    left = table[len(taken) :]

    def tie(row: Standing) -> object:
        """Players tie for the cut's last place, or for their own group's."""
        return row.rank, row.group and row.rank != taken[-1].rank and row.group[0]

    ties = {*map(tie, taken)} & {*map(tie, left)}
    tied = [row.entrant.number for row in table if tie(row) in ties]
    due = [row.entrant.number for row in (*taken, *(row for row in left if tie(row) in ties))]
    return Shortlist(table, len(taken), due, tied)


def disputes(
    state: TournamentState, tables: Sequence[Sequence[Standing]] | None = None
) -> list[Dispute]:
    found = []
    for stage, number, recorded, due in _recorded_and_due(state, tables):
        if set(due) != set(recorded):
            gained, lost = sorted(set(due) - set(recorded)), sorted(set(recorded) - set(due))
            found.append(Dispute(stage, number, due, gained, lost))
    return found


def _recorded_and_due(
    state: TournamentState, tables: Sequence[Sequence[Standing]] | None
) -> Iterator[tuple[int, int | None, list[int], list[int]]]:
    for stage, cut in state.cuts.items():
        tables = tables or stage_tables(state)
        found = shortlist_from(state, stage, tables[stage - 1], set(cut.eligible).__contains__)
        yield stage, None, cut.due, found.due
    for each in formats_begun(state):
        for played, due in each.due_by_round():
            yield each.number, played.number, played.due, due
