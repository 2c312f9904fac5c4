from uuid import UUID

from gameplay.hand_search.dating import mark_dates
from ledger.events import Recorded
from tournaments.domain import events

# A round's date also follows its matches. Each marks its own opening, and these cancel them.
_MOVE_A_DATE = (
    events.TournamentCreated,
    events.EventDated,
    events.RoundDated,
    events.RoundCancelled,
    events.TableReseated,
)


def project_dates(stream: UUID, event: Recorded) -> None:
    if isinstance(event.fact, _MOVE_A_DATE):
        mark_dates(stream, stream)
