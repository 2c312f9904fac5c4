"""The results as a table. A player's rows add up to their figures in the standings."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.official import Points
from sheets.writing import Cell, ExportTable
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.domain.regulations import CARRIES
from tournaments.domain.state import Round, TournamentState
from tournaments.models import Tournament
from tournaments.ranking.standings import Standing, stage_tables
from tournaments.results.queries import times_of_play

# Hand points and match points, by entry.
Gains = dict[int, tuple[Points, Points]]


def results(state: TournamentState) -> ExportTable:
    header = [_("Round"), _("Table"), _("Seat"), *who_header(), _("Points at the table")]
    header += [_("Hand points"), _("Match points"), _("Status"), _("Time of play"), _("Remarks")]
    times = times_of_play(Tournament.objects.get(stream=state.id))
    rows: list[list[Cell]] = []
    earlier: Sequence[Standing] = ()
    for stage, table in enumerate(stage_tables(state)):
        rows += _carry_rows(state, stage, earlier, table)
        played = {each.number: each for each in state.rounds_in(stage)}
        gains = _gains_by_round(table)
        for number in sorted({*played, *gains}):
            remarks = _remarks(state, stage, number)
            left = gains.get(number, {})
            if number in played:
                rows += _round_rows(state, played[number], left, times, remarks)
            # What is left is a penalty for somebody who has no result in this round.
            rows += [
                [
                    number,
                    None,
                    None,
                    *who(state, number, e),
                    None,
                    *gain,
                    None,
                    None,
                    remarks.get(e),
                ]
                for e, gain in left.items()
                if any(gain)
            ]
        earlier = table
    return ExportTable(_("Results"), header, rows)


def who_header() -> list[str]:
    return [_("Entry number"), _("Name"), _("Unit")]


def who(state: TournamentState, number: int, entry: int) -> list[Cell]:
    """With the name of whoever sits for the entry in that round."""
    return [entry, state.player_for(entry, number).name, state.entrants[entry].unit_name]


def _gains_by_round(table: Sequence[Standing]) -> dict[int, Gains]:
    gains: dict[int, Gains] = {}
    for row in table:
        for old, (number, hand_points, match_points) in pairwise(row.tally.running):
            gain = hand_points - old[1], match_points - old[2]
            gains.setdefault(number, {})[row.entrant.number] = gain
    return gains


def _carry_rows(
    state: TournamentState, stage: int, earlier: Sequence[Standing], table: Sequence[Standing]
) -> Iterator[list[Cell]]:
    """Takes off the points that a player does not carry into the stage."""
    before = {row.entrant.number: row.tally for row in earlier}
    remark = CARRIES[state.regulations.stages[stage].carry].say(_)
    first = next((each.number for each in state.rounds_in(stage)), None)
    for row in table:
        if old := before.get(row.entrant.number):
            carried = row.tally.running[0]
            change = carried[1] - old.hand_points, carried[2] - old.match_points
            if any(change):
                player = row.entrant.number, row.entrant.name, row.entrant.unit_name
                yield [first, None, None, *player, None, *change, None, None, remark]


def _round_rows(
    state: TournamentState,
    played: Round,
    gains: Gains,
    times: Mapping[UUID, datetime],
    remarks: Mapping[int, str],
) -> Iterator[list[Cell]]:
    """Takes each gain that it lists out of `gains`. A filler has none."""
    number, nothing = played.number, (None, None)
    for table, result in played.tables:
        if result.scored_hands or result.confirmed:
            status = _("Confirmed") if result.confirmed else _("Not confirmed")
            for seat, entry in enumerate(table.entries):
                place = [number, table.number, seat + 1, *who(state, number, entry)]
                points = [result.totals[seat], *gains.pop(entry, nothing)]
                yield [*place, *points, status, times.get(result.match), remarks.get(entry)]
    for entry in played.seating.byes:
        if entry in gains:
            place = [number, _("Bye"), None, *who(state, number, entry)]
            yield [*place, None, *gains.pop(entry), None, None, remarks.get(entry)]


def _remarks(state: TournamentState, stage: int, number: int) -> dict[int, str]:
    """By entry: for whom a substitute plays, and the kinds of the round's penalties."""
    found: dict[int, list[str]] = {}
    for entrant in (state.entrants[entry] for entry in {s.entry for s in state.substitutes}):
        if state.player_for(entrant.number, number).person != entrant.person:
            found[entrant.number] = [_("Substitute for %(name)s") % {"name": entrant.name}]
    for penalty in state.penalties:
        if (penalty.stage, penalty.round) == (stage, number):
            found.setdefault(penalty.entry, []).append(PENALTY_KINDS[penalty.kind].say(_))
    return {entry: _(", ").join(parts) for entry, parts in found.items()}
