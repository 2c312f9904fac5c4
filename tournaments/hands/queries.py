from datetime import datetime
from uuid import UUID

from gameplay.hand_search.selection import Scope
from tournaments.models import Tournament
from tournaments.results.queries import times_of_play


def scope_of(tournament: Tournament) -> Scope:
    return Scope(tournament.club, tournament.title.text, tournament.stream)


def times_in(tournament_id: UUID) -> dict[UUID, datetime]:
    """None while a rebuild has yet to reach the tournament."""
    tournament = Tournament.objects.filter(stream=tournament_id).first()
    return times_of_play(tournament) if tournament else {}
