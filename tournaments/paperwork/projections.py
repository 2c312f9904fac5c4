from uuid import UUID

from ledger.events import Recorded
from tournaments.domain.events import TournamentCreated
from tournaments.models import Tournament
from tournaments.paperwork.models import Particulars


def project_original_days(stream: UUID, event: Recorded) -> None:
    """Release 0.1.0 kept an event's days outside the ledger, so a rebuild starts from those."""
    if isinstance(event.fact, TournamentCreated):
        for row in Particulars.objects.filter(tournament=stream):
            days = {"first_day": row.original_first_day, "last_day": row.original_last_day}
            Tournament.objects.filter(stream=stream).update(**days)
