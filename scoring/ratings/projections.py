"""A rating rests on many streams, so projectors only mark where the job must start again."""

from datetime import UTC, datetime
from uuid import UUID

from clubs.events import MergeUndone, PeopleMerged
from gameplay import events
from gameplay.models import Match
from gameplay.rules.registry import GAMES
from ledger import jobs
from ledger.events import Recorded
from scoring.ratings.models import PendingUpdate

_BEFORE_ANY_MATCH = datetime(1900, 1, 1, tzinfo=UTC)
_CHANGE_A_RESULT = (
    events.MatchConfirmed,
    events.MatchReopened,
    events.SeatsChanged,
    events.HandJudged,
    events.HandVoided,
)


def project_match(stream: UUID, event: Recorded) -> None:
    if not isinstance(event.fact, _CHANGE_A_RESULT):
        return
    counted = Match.objects.filter(stream=stream, ever_confirmed=True)
    if match := counted.values("club", "game", "played_at").first():
        PendingUpdate.objects.create(stream=stream, **match)
        jobs.wake()


def project_merge(club: UUID, event: Recorded) -> None:
    if isinstance(event.fact, PeopleMerged | MergeUndone):
        for game in GAMES:
            PendingUpdate(stream=club, club=club, game=game, played_at=_BEFORE_ANY_MATCH).save()
        jobs.wake()
