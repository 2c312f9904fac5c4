"""Who is listed in the programme."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.domain.state import Entrant, Substitute, TournamentState
from tournaments.team_officials.queries import Official

# A row of a roster is never split between pages.
NAMES_IN_A_ROW = 20


class RosterLine(NamedTuple):
    number: int
    name: str
    remark: Phrase | None


class Roster(NamedTuple):
    """A unit's row in the programme. A large unit has several."""

    unit: str
    officials: list[Official]
    players: list[RosterLine]


def substitutes_seated(state: TournamentState) -> list[Substitute]:
    """Those who have had a seat in a published round."""
    replaced = {each.entry for each in state.substitutes}
    seated = {
        state.player_for(entry, played.number)
        for played in state.rounds
        for table in played.seating.tables
        for entry in replaced.intersection(table.entries)
    }
    return [each for each in state.substitutes if each in seated]


def rosters_of(state: TournamentState, officials: Sequence[Official]) -> list[Roster]:
    """Everybody who plays or has played, by unit as they entered, and those without one last."""
    placed = {entry for each in state.rounds for entry in each.placed}
    to_come = [s for s in state.substitutes if (s.last_round or inf) >= state.next_round]
    substitutes = {(s.entry, s.person): s for s in (*substitutes_seated(state), *to_come)}
    units: dict[str, list[RosterLine]] = {}
    for each in state.entrants.values():
        if each.number not in placed and (each.filler or each.withdrawn):
            continue
        lines = units.setdefault(each.unit_name, [])
        lines.append(RosterLine(each.number, each.name, _remark(each)))
        lines += [
            RosterLine(each.number, other.name, phrase("Substitute"))
            for other in substitutes.values()
            if other.entry == each.number and other.person != each.person
        ]
    names = dict.fromkeys([*units, *(each.unit for each in officials)])
    return [
        Roster(
            unit,
            [each for each in officials if each.unit == unit and not start],
            units.get(unit, [])[start : start + NAMES_IN_A_ROW],
        )
        for unit in sorted(names, key=lambda unit: not unit)
        for start in range(0, len(units.get(unit, [])) or 1, NAMES_IN_A_ROW)
    ]


def _remark(entrant: Entrant) -> Phrase | None:
    if entrant.filler:
        return phrase("Filler")
    return phrase("Withdrawn") if entrant.withdrawn else None
