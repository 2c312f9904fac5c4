"""What a match needs to know of its tournament or club. For a tournament the app above answers."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from clubs.models import Club
from gameplay.models import Match


class Host(NamedTuple):
    title: str = ""
    url: str = ""
    public: bool = False
    finished: bool = False
    invented: bool = False


_finders: list[Callable[[UUID], Host]] = []


def register_host_finder(finder: Callable[[UUID], Host]) -> None:
    _finders[:] = [finder]


def host_of(match: Match) -> Host:
    if match.tournament:
        return _finders[0](match.tournament)
    club = Club.objects.get(id=match.club)
    return Host(club.name, reverse("club_tables", args=[club.id]), invented=club.invented)
