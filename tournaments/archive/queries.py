from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from ledger import store
from ledger.events import Recorded
from tournaments.archive.format import FinalPlace, TeamPlace
from tournaments.archive.local_ids import with_local_ids
from tournaments.archive.models import Import, ImportedStream
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.queries import tournaments
from tournaments.ranking import standings


def import_of(tournament: UUID) -> Import | None:
    return Import.objects.filter(tournament=tournament).first()


def imported() -> QuerySet[Tournament]:
    """Without those that were taken off the site."""
    return tournaments().filter(stream__in=Import.objects.filter(shown=True).values("pk"))


def read_for_projectors(stream: UUID) -> Iterable[Recorded]:
    came_with = ImportedStream.objects.filter(stream=stream).values("tournament")
    found = Import.objects.filter(tournament__in=came_with).first()
    if found is None:
        return store.read(stream)
    return (with_local_ids(found.tournament, event, found.public) for event in store.read(stream))


def places_in(state: TournamentState) -> list[FinalPlace]:
    return [
        FinalPlace(
            row.entrant.number, row.rank, str(row.tally.match_points), str(row.tally.hand_points)
        )
        for row in standings.standings(state)
    ]


def team_places_in(state: TournamentState) -> list[TeamPlace]:
    return [TeamPlace(row.team, row.rank, str(row.total)) for row in standings.team_table(state)]
