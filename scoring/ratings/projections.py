"""A rating rests on many streams, so projectors only mark where the job must start again."""

from uuid import UUID

from clubs.events import MergeUndone, PeopleMerged
from gameplay import events
from gameplay.models import Match
from gameplay.rules.registry import GAMES
from ledger import jobs
from ledger.events import Recorded
from scoring.ratings.models import PendingResult, PendingUpdate

_CHANGE_A_RESULT = (
    events.MatchConfirmed,
    events.MatchReopened,
    events.SeatsChanged,
    events.HandJudged,
    events.HandVoided,
)


def project_match(stream: UUID, event: Recorded) -> None:
    if isinstance(event.fact, _CHANGE_A_RESULT):
        counted = Match.objects.filter(stream=stream, ever_confirmed=True)
        for club in counted.values_list("club", flat=True):
            mark_results(stream, club)


def mark_results(stream: UUID, club: UUID) -> None:
    """Have the job work out the official results of this match or tournament again."""
    PendingResult.objects.create(stream=stream, club=club)
    jobs.wake()


def project_merge(club: UUID, event: Recorded) -> None:
    if isinstance(event.fact, PeopleMerged | MergeUndone):
        for game in GAMES:
            PendingUpdate.objects.create(stream=club, club=club, game=game, sort_key="")
        jobs.wake()
