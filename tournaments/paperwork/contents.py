"""What goes into each document, from the tournament's state."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from frame.numbers import places_for
from frame.phrases import Phrase
from scoring.official import Deduction, official_result
from scoring.tallies import Tally
from tournaments.domain.state import Entrant, Round, TournamentState
from tournaments.formats.registry import format_of
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.standings import result_of, tallies_in
from tournaments.rounds.seating import SeatAssignment

# Empty lines on a card, for rounds that are drawn later, come only up to so many in all.
LINES_ON_A_CARD = 9


class PlayerCard(NamedTuple):
    entrant: Entrant
    places: list[SeatAssignment]
    rounds_to_come: range


class SeatingByNameRow(NamedTuple):
    entrant: Entrant
    # The substitute's, where one plays.
    name: str
    initial: str
    place: SeatAssignment


class SeatScore(NamedTuple):
    entrant: Entrant
    name: str
    tally: Tally
    # None for a bye, and at a table that has no result yet.
    place: int | None
    deduction: Deduction | None


class RoundReport(NamedTuple):
    number: int
    # The stage's name, or the format's if there is only one stage.
    kind: Phrase
    # Each table's number, group and seats.
    tables: list[tuple[int, int | None, list[SeatScore]]]
    byes: list[SeatScore]

    @property
    def places(self) -> int:
        """Decimal places for its match points."""
        seats = [*self.byes, *(each for *_, seated in self.tables for each in seated)]
        return places_for(each.tally.match_points for each in seats if not each.entrant.filler)


def players_in(state: TournamentState) -> list[Entrant]:
    return [each for each in state.entrants.values() if not each.filler and not each.withdrawn]


def cards(state: TournamentState, rounds: Sequence[Round]) -> Iterator[PlayerCard]:
    seated = [places_in(each) for each in rounds]
    planned, active = len(state.rounds) + max(rounds_left(state), 0), set(state.active)
    for each in players_in(state):
        places = [places[each.number] for places in seated if each.number in places]
        last = min(planned, len(rounds) + LINES_ON_A_CARD - len(places))
        goes_on = each.number in active or not state.rounds
        yield PlayerCard(each, places, range(len(rounds) + 1, last + 1 if goes_on else 0))


def places_in(played: Round) -> dict[int, SeatAssignment]:
    byes = dict.fromkeys(played.seating.byes, SeatAssignment(played, None, None))
    return byes | {
        entry: SeatAssignment(played, table.number, seat)
        for table in played.seating.tables
        for seat, entry in enumerate(table.entries, 1)
    }


def results_of(state: TournamentState, played: Round) -> RoundReport:
    """Each player's points from this round alone, with its penalties taken off."""
    sheets, _, deductions, _ = result_of(state, played)
    tallies = tallies_in(state, played)
    scale = state.regulations.match_points
    places = {
        entry: seat.place
        for entries, totals in sheets
        for entry, seat in zip(
            entries, official_result(totals, [*map(deductions.get, entries)], scale), strict=True
        )
    }

    def scored(entries: Sequence[int]) -> list[SeatScore]:
        return [
            SeatScore(
                state.entrants[entry],
                state.player_for(entry, played.number).name,
                tallies[entry],
                places.get(entry),
                deductions.get(entry),
            )
            for entry in entries
        ]

    stage_format = format_of(state, played.stage)
    tables = [
        (table.number, stage_format.group_of(table), scored(table.entries))
        for table in played.seating.tables
    ]
    rules = state.regulations
    kind = stage_name(rules, played.stage) if len(rules.stages) > 1 else stage_format.name
    return RoundReport(played.number, kind, tables, scored(played.seating.byes))
