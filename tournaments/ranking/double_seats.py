"""One person never plays for two entries in a round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.domain.state import TournamentState
from tournaments.ranking.cuts import rounds_left


def refuse_new_double_seats(
    before: TournamentState, after: TournamentState, aliases: Mapping[UUID, UUID]
) -> None:
    known = {entries for _, entries in double_seats(before, aliases)}
    for number, entries in double_seats(after, aliases):
        if entries not in known:
            cause = phrase(
                "%(name)s would play for numbers %(entries)s at once in round %(round)s. "
                "Nobody takes two seats in one round.",
                name=after.player_for(entries[0], number).name,
                entries=entries,
                round=number,
            )
            raise Refused("seated_twice", cause)


def double_seats(
    state: TournamentState, aliases: Mapping[UUID, UUID]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each round, played or to come, with the entries for which one person plays in it."""
    for number, entries in _seated(state):
        by_person = defaultdict(list)
        for entry in sorted(entries):
            person = state.player_for(entry, number).person
            by_person[aliases.get(person, person)].append(entry)
        yield from ((number, tuple(each)) for each in by_person.values() if len(each) > 1)


def _seated(state: TournamentState) -> Iterator[tuple[int, list[int]]]:
    for played in state.rounds:
        yield played.number, [entry for table in played.seating.tables for entry in table.entries]
    if state.rounds and rounds_left(state) <= 0 and not state.next_stage:
        return
    # Who plays for whom changes only where a substitution begins or ends.
    changes = {n for s in state.substitutes for n in (s.first_round, (s.last_round or 0) + 1)}
    playing = {*state.active, *state.fillers}
    for number in sorted({state.next_round, *changes}):
        if number >= state.next_round:
            yield number, [*playing]
