from uuid import UUID

from gameplay import events
from gameplay.appeals.models import Appeal, OpenCall
from gameplay.models import Match
from ledger.events import Recorded


def project_calls(stream: UUID, event: Recorded) -> None:
    match event.fact:
        case events.RefereeCalled(hand, move):
            OpenCall.objects.create(stream=stream, time=event.time, hand=hand, move=move)
        case events.CallAnswered() | events.MatchConfirmed() | events.MatchCancelled():
            OpenCall.objects.filter(stream=stream).delete()


def project_appeals(stream: UUID, event: Recorded) -> None:
    match event.fact:
        case events.AppealFiled(hand, seat, text):
            person = Match.objects.get(stream=stream).people[seat]
            Appeal.objects.create(
                stream=stream, seq=event.seq, time=event.time, hand=hand, person=person, text=text
            )
        case events.AppealRuled(seq, upheld, reason):
            Appeal.objects.filter(stream=stream, seq=seq).update(upheld=upheld, reason=reason)
        case events.MatchCancelled():
            Appeal.objects.filter(stream=stream).delete()
