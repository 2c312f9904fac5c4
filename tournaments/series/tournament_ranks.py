"""One player's places in the club's tournaments, for their page."""

from collections.abc import Collection, Sequence
from uuid import UUID

from ledger.feed.caching import Cache
from scoring.ratings.tournament_ranks import TournamentRank
from tournaments import queries
from tournaments.models import Entry, Title, Tournament
from tournaments.ranking.standings import standings

# Each costs that tournament's standings, once.
LATEST = 10

# By tournament: each entry's rank. In entries, of which a tournament may have thousands.
_final_ranks: Cache[dict[int, int | None]] = Cache(100_000, lambda ranks: 1 + len(ranks))


def latest_ranks(club: UUID, people: Sequence[UUID], game: str) -> list[TournamentRank]:
    entered = Entry.objects.filter(person__in=people, filler=False)
    played = queries.tournaments().filter(
        club=club, stream__in=entered.values("stream"), stored_regulations__game=game
    )
    entries = list(entered.values_list("stream", "number"))
    found = []
    for each in played.exclude(fingerprint="")[:LATEST]:
        ranks = _ranks_in(each)
        found += [
            TournamentRank(each.stream, each.title.text, each.public, rank, len(ranks))
            for stream, number in entries
            if stream == each.stream and (rank := ranks.get(number))
        ]
    return found


def titles_of(tournaments: Collection[UUID]) -> dict[UUID, str]:
    return dict(Title.objects.filter(id__in=tournaments).values_list("id", "text"))


def _ranks_in(finished: Tournament) -> dict[int, int | None]:
    """They can't change while its fingerprint stands."""
    return _final_ranks.get(
        finished.stream,
        lambda: finished.fingerprint,
        lambda: {row.entrant.number: row.rank for row in standings(queries.state_of(finished))},
    )
