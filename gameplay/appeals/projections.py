from uuid import UUID

from gameplay import events
from gameplay.appeals.models import Appeal, OpenCall
from gameplay.matches.event_queries import is_correction
from gameplay.models import Match
from ledger import sql
from ledger.events import Recorded


def project_calls(stream: UUID, event: Recorded) -> None:
    match event.fact:
        case events.RefereeCalled(hand, move):
            OpenCall.objects.create(stream=stream, time=event.time, hand=hand, move=move)
        case events.CallAnswered() | events.MatchConfirmed() | events.MatchCancelled():
            if call := sql.find(OpenCall, stream=stream):
                call.delete()


def project_appeals(stream: UUID, event: Recorded) -> None:
    match event.fact:
        case events.AppealFiled(hand, seat, text):
            person = Match.objects.get(stream=stream).people[seat]
            Appeal.objects.create(
                stream=stream, seq=event.seq, time=event.time, hand=hand, person=person, text=text
            )
        case events.AppealRuled(seq, upheld, reason, awaits):
            ruled = Appeal.objects.filter(stream=stream, seq=seq)
            ruled.update(upheld=upheld, reason=reason, awaits_correction=awaits)
        case fact if is_correction(fact):
            appeals = Appeal.objects.filter(stream=stream, awaits_correction=True)
            if hand_id := getattr(fact, "hand", None):
                appeals = appeals.filter(hand=hand_id)
            appeals.update(awaits_correction=False)
        case events.MatchCancelled():
            Appeal.objects.filter(stream=stream).delete()
