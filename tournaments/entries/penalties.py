"""Penalties for lateness, conduct, forfeit and disqualification. They outlast any redraw."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches.viewer import stands_aside
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.penalties import deduction_for
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.models import Tournament
from tournaments.ranking.cuts import rounds_left


def last_round_to_penalise(state: TournamentState) -> int:
    """The next round, if the stage has one to come."""
    return len(state.rounds) + (rounds_left(state) > 0)


def round_to_penalise(state: TournamentState, entry: int) -> int:
    """The one that they are playing, or else the coming one: never unasked one that is over."""
    playing = (seat.round.number for seat in state.open_seats(entry))
    return next(playing, last_round_to_penalise(state))


def penalise(
    ctx: CommandContext,
    stream: UUID,
    entry: int,
    kind: str,
    round: int,
    reason: str,
    minutes: int | None = None,
    hand_points: int | None = None,
    match_points: int | None = None,
) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        queries.entrant_numbered(state, entry)
        last = last_round_to_penalise(state)
        if not 1 <= round <= last:
            raise Refused("bad_rounds", phrase("Name a round from 1 to %(last)s.", last=last))
        stage = state.rounds[round - 1].stage if round <= len(state.rounds) else state.stage_number
        if entry not in state.field_of(stage):
            raise Refused("not_playing", phrase("That player is not ranked in that round."))
        _require_impartial(ctx.actor, state, entry, kind, round)
        if kind == "disqualification":
            deduction = format_of(state, stage).disqualification
        else:
            deduction = deduction_for(kind, minutes, hand_points or 0, match_points or 0)
        fact = events.Penalised(
            entry=entry,
            kind=kind,
            stage=stage,
            round=round,
            minutes=minutes if kind == "lateness" else None,
            reason=keep_reason(reason, required=True),
            **deduction._asdict(),
        )
        ledger.append(stream, fact)
        return {"penalty": ledger.length(stream)}

    request = ("penalise", entry, kind, round, reason, minutes, hand_points, match_points)
    return on_tournament(ctx, stream, request, decide, May.REFEREE, about=[entry])


def lift_penalty(ctx: CommandContext, stream: UUID, penalty: int, reason: str) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        given = next((each for each in state.penalties if each.id == penalty), None)
        if given is None:
            raise Http404
        _require_impartial(ctx.actor, state, given.entry, given.kind, given.round)
        ledger.append(stream, events.PenaltyLifted(penalty, keep_reason(reason, required=True)))

    about = queries.penalties_of(stream).filter(seq=penalty).values_list("entry", flat=True)
    return on_tournament(ctx, stream, ("lift", penalty, reason), decide, May.REFEREE, [*about])


def own_table_error() -> PermissionDenied:
    return PermissionDenied(
        _("This concerns you or your own table, so another official must do it.")
    )


def _require_impartial(
    actor: str, state: TournamentState, entry: int, kind: str, number: int
) -> None:
    """An official stands aside from their own entry, and from those at their own table."""
    # A disqualification tells on the last table too, whichever round it is given in.
    numbers = {number, len(state.rounds)} if kind == "disqualification" else {number}
    tables = [
        [state.player_for(each, played.number).person for each in table.entries]
        for played in state.rounds
        for table in played.seating.tables
        if played.number in numbers and entry in table.entries
    ]
    own = [state.entrants[entry].person, state.player_for(entry, number).person]
    club = Tournament.objects.get(stream=state.id).club
    if any(stands_aside(actor, club, [*own, *people]) for people in tables or [[]]):
        raise own_table_error()
