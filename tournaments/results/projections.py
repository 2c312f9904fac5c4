from uuid import UUID

from gameplay.models import Match
from ledger.events import Recorded
from scoring.ratings.projections import mark_results
from tournaments.domain import events
from tournaments.models import Tournament
from tournaments.results.dates import check_day

# Any other event may change an official result, so a new kind needs no line here.
_CHANGE_NO_RESULT = (
    events.SignedUp,
    events.SignUpDeclined,
    events.PlayerEntered,
    events.EntryChanged,
    events.CheckedIn,
    events.RoundsDrawn,
    events.DraftChanged,
    events.LinkReplaced,
    events.ClockSet,
    events.ExtraTimeGiven,
    events.PosterMade,
    events.TournamentFinished,
    events.TournamentReopened,
)


def project_results(stream: UUID, event: Recorded) -> None:
    row = Tournament.objects.filter(stream=stream)
    match event.fact:
        case events.EventDated(first_day, last_day):
            check_day(first_day)  # An imported archive could hold any.
            row.update(first_day=first_day, last_day=last_day)
        case events.RoundDated(number, day):
            check_day(day)
            days = row.get().round_days | {str(number): day and day.isoformat()}
            row.update(round_days={key: value for key, value in days.items() if value})
    if not isinstance(event.fact, _CHANGE_NO_RESULT):
        # A round that was taken back has lost its matches, and may still have their results.
        is_cancelled = isinstance(event.fact, events.RoundCancelled)
        if is_cancelled or Match.objects.filter(tournament=stream, ever_confirmed=True).exists():
            mark_results(stream, row.get().club)
