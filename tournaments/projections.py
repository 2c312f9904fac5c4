from uuid import UUID

from msgspec import to_builtins

from ledger.events import Recorded
from tournaments import events
from tournaments.models import Entry, Round, Tournament


def project_tournament(stream: UUID, event: Recorded) -> None:
    row = Tournament.objects.filter(stream=stream)
    match event.fact:
        case events.TournamentCreated(club, regulations, public):
            Tournament.objects.create(
                stream=stream,
                title_id=stream,
                club=club,
                created=event.time,
                stored_regulations=to_builtins(regulations),
                public=public,
            )
        case events.TournamentAmended(regulations, public):
            row.update(stored_regulations=to_builtins(regulations), public=public)
        case events.PlayerEntered(entry, person, number):
            Entry(stream=stream, id=entry, person_id=person, number=number).save()
        case events.PlayerWithdrawn(entry):
            Entry.objects.filter(id=entry).update(withdrawn=True)
        case events.RoundDrawn() as draw:
            Round.objects.create(
                stream=stream,
                number=draw.number,
                seed=draw.seed,
                tables=to_builtins(draw.tables),
                byes=to_builtins(draw.byes),
                repeats=draw.repeats,
            )
        case events.RoundCancelled(number):
            Round.objects.filter(stream=stream, number=number).delete()
        case events.TournamentFinished():
            row.update(fingerprint=event.hash)
        case events.TournamentReopened():
            row.update(fingerprint="")
