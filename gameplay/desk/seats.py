"""Two players turn out to have sat in each other's seats.

The record goes by seat, and is right as it was played. What is wrong is whose points they are.
"""

from collections.abc import Sequence
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.events import OPEN_OUTCOMES
from gameplay.matches import queries
from gameplay.matches.commands import on_match
from gameplay.matches.competition import MatchSeat, previewing, require_running, reseat
from gameplay.matches.corrections import append_correction, ask_second_person
from gameplay.matches.viewer import Action, viewer_of
from gameplay.models import Match
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger, execute, stale


def mend_seats(
    ctx: CommandContext, match_id: UUID, one: UUID, other: UUID, hands: Sequence[UUID], reason: str
) -> Answer:
    """With no `hands`, they sat so for the whole match, and stay where they are."""
    viewer_of(ctx.actor, match_id, Action.RECORD)
    if hands:
        return _exchange_points(ctx, match_id, one, other, hands, reason)
    return _exchange_seats(ctx, match_id, one, other, reason)


def tables_beside(match: Match) -> QuerySet[Match]:
    """The other tables of its round."""
    if not match.tournament:
        return Match.objects.none()
    tables = Match.objects.filter(tournament=match.tournament, round=match.round)
    return tables.exclude(stream=match.stream).order_by("table")


def _exchange_seats(
    ctx: CommandContext, match_id: UUID, one: UUID, other: UUID, reason: str
) -> Answer:
    """Every move stays as recorded. `other` may have been drawn at another table of the round."""
    seen = viewer_of(ctx.actor, match_id).match
    elsewhere = [each.stream for each in tables_beside(seen) if other in each.people]
    for stream in elsewhere:
        viewer_of(ctx.actor, stream)

    def decide(ledger: Ledger) -> None:
        matches = [get_object_or_404(Match, stream=each) for each in (match_id, *elsewhere)]
        require_running(matches[0])
        if elsewhere and other not in matches[-1].people:
            raise stale(ledger.length(match_id))
        places = _places(matches[0], one, matches[-1], other)
        first, second = (match.seats[seat] for match, seat in places)
        exchanged = {one: second, other: first}
        note = keep_reason(reason, required=True)
        with previewing(ledger, max(matches, key=lambda match: match.ever_confirmed)):
            reseat(ledger, *places)
            for match in matches:
                seats = [exchanged.get(UUID(seat["person"]), seat) for seat in match.seats]
                mended = events.SeatsMended(msgspec.convert(seats, list[events.Seat]), note)
                ledger.append(match.stream, mended)
                ask_second_person(ledger, match, note)

    also = [*elsewhere, seen.tournament] if seen.tournament else []
    return execute(ctx, match_id, ("exchange_seats", one, other, reason), decide, also)


def _exchange_points(
    ctx: CommandContext, match_id: UUID, one: UUID, other: UUID, hands: Sequence[UUID], reason: str
) -> Answer:
    """A record has one player for each seat, so the moves stay, and what they gave is exchanged."""

    def decide(ledger: Ledger, match: Match) -> None:
        require_running(match)
        first, second = (seat for _, seat in _places(match, one, match, other))
        exchanged: dict[int | None, int] = {first: second, second: first}
        note = keep_reason(reason, required=True)
        for hand_id in dict.fromkeys(hands):
            hand = queries.standing_hand(match, hand_id)
            verdict = hand.verdict
            if verdict is None or verdict.outcome in OPEN_OUTCOMES:
                raise Refused("open_hands", phrase("Choose only hands that have a result."))
            deltas = [verdict.deltas[exchanged.get(s, s)] for s in range(len(match.seats))]
            winner = exchanged.get(verdict.winner, verdict.winner)
            points = {"deltas": deltas, "winner": winner, "swapped": [first, second]}
            append_correction(ledger, match, hand, points, note)
        ask_second_person(ledger, match, note)

    return on_match(ctx, match_id, ("exchange_points", one, other, hands, reason), decide)


def _places(here: Match, one: UUID, there: Match, other: UUID) -> tuple[MatchSeat, MatchSeat]:
    if one == other:
        raise Refused("same_player", phrase("Choose two different players."))
    if one not in here.people or other not in there.people:
        cause = phrase(
            "Both must be at this table. Only for a whole match may one be from another table."
        )
        raise Refused("not_seated", cause)
    return MatchSeat(here, here.people.index(one)), MatchSeat(there, there.people.index(other))
