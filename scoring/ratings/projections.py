"""A rating rests on many streams, so projectors only mark where the job must start again."""

from uuid import UUID

from clubs.events import MergeUndone, PeopleMerged
from gameplay import events
from gameplay.models import Match
from gameplay.rules.registry import GAMES
from ledger import jobs, sql
from ledger.events import Recorded
from scoring.ratings.models import PendingResult, PendingUpdate

_CHANGE_A_RESULT = (
    events.MatchConfirmed,
    events.MatchReopened,
    events.SeatsChanged,
    events.HandJudged,
    events.HandVoided,
)
_MARK = f"INSERT INTO {PendingResult._meta.db_table} (stream, club) VALUES (%s, %s)"


def project_match(stream: UUID, event: Recorded) -> None:
    if isinstance(event.fact, _CHANGE_A_RESULT):
        match = sql.find(Match, stream=stream)
        if match and match.ever_confirmed:
            mark_results(stream, match.club)


def mark_results(stream: UUID, club: UUID) -> None:
    """Have the job work out the official results of this match or tournament again."""
    sql.run(_MARK, stream, club)
    jobs.wake()


def project_merge(club: UUID, event: Recorded) -> None:
    if isinstance(event.fact, PeopleMerged | MergeUndone):
        for game in GAMES:
            PendingUpdate.objects.create(stream=club, club=club, game=game, sort_key="")
        jobs.wake()
