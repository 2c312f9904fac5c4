"""One player's places in the club's tournaments, for their page."""

from collections.abc import Sequence
from uuid import UUID

from scoring.ratings.tournament_ranks import TournamentRank
from tournaments import queries
from tournaments.models import Entry
from tournaments.ranking.standings import standings

# Each costs that tournament's standings.
LATEST = 10


def latest_ranks(club: UUID, people: Sequence[UUID], game: str) -> list[TournamentRank]:
    entered = Entry.objects.filter(person__in=people, filler=False).values("stream")
    played = queries.tournaments().filter(
        club=club, stream__in=entered, stored_regulations__game=game
    )
    found = []
    for each in played.exclude(fingerprint="")[:LATEST]:
        rows = standings(queries.state_of(each))
        found += [
            TournamentRank(each.stream, each.title.text, each.public, row.rank, len(rows))
            for row in rows
            if row.rank and row.entrant.person in people
        ]
    return found
