from uuid import UUID

import msgspec
from django.db.models import F

from gameplay import events
from gameplay.models import Hand, Match, Spot, spot_of
from ledger.events import Recorded


def project_match(stream: UUID, event: Recorded) -> None:
    fact = event.fact
    if isinstance(fact, events.MoveMade):
        return
    row = Match.objects.filter(stream=stream)
    match fact:
        case events.MatchOpened():
            fields = msgspec.structs.asdict(fact) | {"seats": msgspec.to_builtins(fact.seats)}
            Match.objects.create(stream=stream, totals=[0] * len(fact.seats), **fields)
        case events.HandBegun(hand_id):
            Hand.objects.create(stream=stream, id=hand_id, first_seq=event.seq)
            row.update(hands=F("hands") + 1, by_totals=False)
        case events.HandJudged(hand_id):
            hand = Hand.objects.get(id=hand_id)
            _count(hand, -1)
            hand.outcome, hand.winner, hand.deltas = fact.outcome, fact.winner, fact.deltas
            dismissed = {spot_of(foul) for foul in hand.fouls if foul.get("dismissed")}
            hand.fouls, hand.score = msgspec.to_builtins(fact.fouls), fact.score
            _mark(hand, dismissed, dismissed=True)
            _count(hand, +1)
        case events.FoulDismissed(hand_id, move, seat, code):
            _mark(Hand.objects.get(id=hand_id), {Spot(move, seat, code)}, dismissed=True)
        case events.DismissalWithdrawn(hand_id, move, seat, code):
            _mark(Hand.objects.get(id=hand_id), {Spot(move, seat, code)}, dismissed=False)
        case events.HandVoided(hand_id):
            hand = Hand.objects.get(id=hand_id)
            _count(hand, -1)
            hand.delete()
            row.update(hands=F("hands") - 1, by_totals=False)
        case events.SeatsChanged(seats):
            row.update(seats=msgspec.to_builtins(seats))
        case events.TotalsEntered():
            row.update(by_totals=True)
        case events.MatchConfirmed():
            row.update(confirmed=True, ever_confirmed=True)
        case events.MatchReopened():
            row.update(confirmed=False)
        case events.MatchCancelled():
            row.delete()


def _mark(hand: Hand, spots: set[Spot], dismissed: bool) -> None:
    for foul in hand.fouls:
        if spot_of(foul) in spots:
            foul["dismissed"] = dismissed and not foul["penalised"]
    hand.save()


def _count(hand: Hand, sign: int) -> None:
    """Add the hand's result to its match's totals, or take it out of them."""
    if hand.is_open:
        return
    match = Match.objects.get(stream=hand.stream)
    match.totals = [a + sign * b for a, b in zip(match.totals, hand.deltas, strict=True)]
    match.scored_hands += sign
    match.save(update_fields=["totals", "scored_hands"])
