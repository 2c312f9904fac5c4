from typing import Any
from uuid import UUID

import msgspec

from gameplay import events
from gameplay.models import FoulKey, Hand, Match, foul_key
from ledger import sql
from ledger.events import Recorded


def project_match(stream: UUID, event: Recorded) -> None:
    match fact := event.fact:
        case events.MoveMade():
            pass
        case events.MatchOpened():
            fields = msgspec.structs.asdict(fact)
            fields |= {name: msgspec.to_builtins(fields[name]) for name in ("seats", "online")}
            sql.insert(Match(stream=stream, totals=[0] * len(fact.seats), **fields))
        case events.HandBegun(hand_id):
            sql.insert(Hand(stream=stream, id=hand_id, first_seq=event.seq))
            row = sql.get(Match, stream=stream)
            _change(row, hands=row.hands + 1, by_totals=False)
        case events.HandJudged(hand_id):
            hand = sql.get(Hand, id=hand_id)
            _count(hand, -1)
            dismissed = {foul_key(foul) for foul in hand.fouls if foul.get("dismissed")}
            fouls = _marked(msgspec.to_builtins(fact.fouls), dismissed, dismissed=True)
            result = {"outcome": fact.outcome, "winner": fact.winner, "deltas": fact.deltas}
            _change(hand, **result, fouls=fouls, score=fact.score)
            _count(hand, +1)
        case events.FoulDismissed() | events.DismissalWithdrawn():
            hand, spot = sql.get(Hand, id=fact.hand), FoulKey(fact.move, fact.seat, fact.code)
            _change(hand, fouls=_marked(hand.fouls, {spot}, isinstance(fact, events.FoulDismissed)))
        case events.HandVoided(hand_id):
            hand = sql.get(Hand, id=hand_id)
            _count(hand, -1)
            hand.delete()
            row = sql.get(Match, stream=stream)
            _change(row, hands=row.hands - 1, by_totals=False)
        case events.HandReplaced(_, {"type": "deal"}):
            _change(Match(stream=stream), by_totals=False)
        case events.SeatsChanged(seats):
            _change(Match(stream=stream), seats=msgspec.to_builtins(seats))
        case events.TotalsEntered():
            _change(Match(stream=stream), by_totals=True)
        case events.MatchConfirmed():
            _change(Match(stream=stream), confirmed=True, ever_confirmed=True)
        case events.MatchReopened():
            _change(Match(stream=stream), confirmed=False)
        case events.MatchCancelled():
            Match.objects.filter(stream=stream).delete()


def _change(row: Match | Hand, **values: Any) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    sql.update(row, *values)


def _marked(
    fouls: list[dict[str, Any]], spots: set[FoulKey], dismissed: bool
) -> list[dict[str, Any]]:
    return [
        foul | {"dismissed": dismissed and not foul["penalised"]}
        if foul_key(foul) in spots
        else foul
        for foul in fouls
    ]


def _count(hand: Hand, sign: int) -> None:
    """Add the hand's result to its match's totals, or take it out of them."""
    if not hand.is_open:
        row = sql.get(Match, stream=hand.stream)
        totals = [a + sign * b for a, b in zip(row.totals, hand.deltas, strict=True)]
        _change(row, totals=totals, scored_hands=row.scored_hands + sign)
