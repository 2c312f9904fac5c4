from gameplay.hand_search.selection import Scope
from tournaments.models import Tournament


def scope_of(tournament: Tournament) -> Scope:
    return Scope(tournament.club, tournament.title.text, tournament.stream)
