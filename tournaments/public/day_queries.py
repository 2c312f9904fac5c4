"""Gathering a player's day from the tournament's snapshot, for its page and its API route."""

from typing import NamedTuple

from scoring.teams import TeamRow
from tournaments import queries
from tournaments.current import Snapshot
from tournaments.domain.state import Entrant
from tournaments.paperwork.prizes import Prize, Winner
from tournaments.paperwork.queries import all_awards_of
from tournaments.public import day
from tournaments.ranking.standings import Standing, stage_tables, standings, team_table


class PlayerDay(NamedTuple):
    entrant: Entrant
    next_seat: day.OwnRound | None
    rounds: list[day.OwnRound]
    # None until there is a result, and for a filler.
    standing: Standing | None
    ranked: int
    team: TeamRow | None
    cut: day.CutDistance | None
    made_the_cut: bool
    outlook: day.Outlook
    # Once it is finished: their own, their unit's, and their team's if they counted for it.
    prizes: list[tuple[Prize, Winner]]
    has_played: bool
    has_certificate: bool


def day_of(snapshot: Snapshot, number: int) -> PlayerDay:
    tournament, state = snapshot.tournament, snapshot.state
    entrant, is_over = queries.entrant_numbered(state, number), bool(tournament.fingerprint)
    rounds = day.own_rounds(state, snapshot.once(queries.announced), number)
    rows = snapshot.once(standings, None) if day.has_results(state) else []
    standing = next((row for row in rows if row.entrant.number == number), None)
    teams = snapshot.once(team_table, None) if rows and entrant.unit else []
    has_cut = not is_over and state.next_stage is not None
    has_played = any(
        each.place and not (each.deduction and each.deduction.forfeit) for each in rounds
    )
    prizes = _prizes_of(snapshot, entrant) if is_over else []
    return PlayerDay(
        entrant=entrant,
        next_seat=None if is_over else day.next_seat(state, rounds, number),
        rounds=rounds,
        standing=standing,
        ranked=sum(bool(row.rank) for row in rows),
        team=next((row for row in teams if row.team == entrant.unit_name), None),
        cut=day.cut_distance(state, snapshot.once(stage_tables, None), number) if has_cut else None,
        made_the_cut=day.made_the_cut(state, number),
        outlook=day.outlook(state, entrant),
        prizes=prizes,
        has_played=has_played,
        has_certificate=bool(prizes or (is_over and has_played and standing and standing.rank)),
    )


def _prizes_of(snapshot: Snapshot, entrant: Entrant) -> list[tuple[Prize, Winner]]:
    def is_theirs(winner: Winner) -> bool:
        if not winner.is_unit:
            return winner.entry == entrant.number
        is_for_all = winner.place is None and entrant.number not in snapshot.state.disqualified
        return winner.name == entrant.unit_name and (is_for_all or entrant.label in winner.members)

    awards = all_awards_of(snapshot.tournament, snapshot.state)
    return [(prize, each) for prize, winners in awards for each in winners if is_theirs(each)]
