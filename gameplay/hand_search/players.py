"""The players whom a search can name. A tournament's reader learns of none outside it."""

from typing import NamedTuple
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.members.people import everyone_in
from clubs.models import Person, Profile
from clubs.names.pinyin import answers_to, plain
from clubs.names.spelling import spelling_key
from gameplay.hand_search.index import is_met
from gameplay.hand_search.selection import Condition, Scope
from gameplay.hand_search.terms import term
from gameplay.matches.headings import round_and_table
from gameplay.models import Match


class Player(NamedTuple):
    person: Person
    # What tells namesakes apart.
    detail: str = ""


def players_called(scope: Scope, typed: str) -> list[Player]:
    """Those of exactly this name, or else those whom its characters, pinyin or initials find."""
    players, key, query = _players_in(scope), spelling_key(typed), plain(typed)
    return [each for each in players if spelling_key(each.person.name) == key] or [
        each for each in players if answers_to(each.person.name, query, each.person.reading)
    ]


def name_in(scope: Scope, person: UUID) -> str | None:
    club = scope.club
    within = [Condition([term(club, "tournament", scope.tournament)])] if scope.tournament else []
    for id_ in aliases_of(club).ids_of(person):
        is_known = not within and Profile.objects.filter(club=club, person=id_).exists()
        if is_known or is_met(Condition([term(club, "player", id_)]), *within):
            return Person.objects.get(id=id_).name
    return None


def _players_in(scope: Scope) -> list[Player]:
    if not scope.tournament:
        everyone = everyone_in(scope.club)
        return [Player(each.person, f"{each.number} {each.unit}".strip()) for each in everyone]
    matches = Match.objects.filter(tournament=scope.tournament).order_by("-round")
    first_seated = {
        person: match
        for match in matches.only("round", "table", "seats")
        for person in match.people
    }
    return [
        Player(person, round_and_table(first_seated[id_]))
        for id_, person in Person.objects.filter(erased=False).in_bulk(first_seated).items()
    ]
