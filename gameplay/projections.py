from uuid import UUID

import msgspec
from django.db.models import F

from gameplay import events
from gameplay.models import Hand, Match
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
            row.update(hands=F("hands") + 1)
        case events.HandJudged(hand_id):
            hand = Hand.objects.get(id=hand_id)
            _count(hand, -1)
            hand.outcome, hand.winner, hand.deltas = fact.outcome, fact.winner, fact.deltas
            hand.fouls, hand.score = msgspec.to_builtins(fact.fouls), fact.score
            hand.save()
            _count(hand, +1)
        case events.HandVoided(hand_id):
            hand = Hand.objects.get(id=hand_id)
            _count(hand, -1)
            hand.delete()
            row.update(hands=F("hands") - 1)
        case events.SeatsChanged(seats):
            row.update(seats=msgspec.to_builtins(seats))
        case events.MatchConfirmed():
            row.update(confirmed=True, ever_confirmed=True)
        case events.MatchReopened():
            row.update(confirmed=False)
        case events.MatchCancelled():
            row.delete()


def _count(hand: Hand, sign: int) -> None:
    """Add the hand's result to its match's totals, or take it out of them."""
    if hand.is_open:
        return
    match = Match.objects.get(stream=hand.stream)
    match.totals = [a + sign * b for a, b in zip(match.totals, hand.deltas, strict=True)]
    match.scored_hands += sign
    match.save(update_fields=["totals", "scored_hands"])
