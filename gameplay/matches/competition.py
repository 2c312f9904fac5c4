"""A match's tournament or club. `tournaments` registers the functions that answer for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from clubs.models import Club
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches.regulations import USUAL_APPEAL_MINUTES
from gameplay.models import Match
from ledger.store import Ledger


class TableAtNight(NamedTuple):
    """A club table's place at a club night."""

    # The night's page.
    url: str
    number: int


class Competition(NamedTuple):
    title: str = ""
    url: str = ""
    desk_url: str = ""
    public: bool = False
    finished: bool = False
    invented: bool = False
    # Where the hall's phones reach this laptop, once the hall check has been done.
    hall_address: str = ""
    depth: str = "moves"
    second_person: bool = False
    appeal_minutes: int = USUAL_APPEAL_MINUTES
    at_night: TableAtNight | None = None


class MatchSeat(NamedTuple):
    match: Match
    seat: int


# From a tournament's id and its club's.
Finder = Callable[[UUID, UUID], Competition]
# Around a correction of a match: it adds what changes in the tournament to the command's preview.
Watcher = Callable[[Ledger, UUID, UUID], AbstractContextManager[object]]
# Has two places of one round change their players in the tournament's own seating.
Reseater = Callable[[Ledger, UUID, MatchSeat, MatchSeat], None]


class _Tournaments(NamedTuple):
    find: Finder
    watch: Watcher
    reseat: Reseater


_registered: list[_Tournaments] = []
_night_finders: list[Callable[[UUID], TableAtNight | None]] = []


def register_tournaments(finder: Finder, watcher: Watcher, reseater: Reseater) -> None:
    _registered[:] = [_Tournaments(finder, watcher, reseater)]


def register_night_finder(finder: Callable[[UUID], TableAtNight | None]) -> None:
    """It is given a club table's id."""
    _night_finders[:] = [finder]


def reseat(ledger: Ledger, one: MatchSeat, other: MatchSeat) -> None:
    if one.match.tournament:
        _registered[0].reseat(ledger, one.match.tournament, one, other)


def previewing(ledger: Ledger, match: Match) -> AbstractContextManager[object]:
    if match.tournament and match.ever_confirmed:
        return _registered[0].watch(ledger, match.tournament, match.stream)
    return nullcontext()


def tournament_finished() -> Refused:
    return Refused("finished", phrase("The tournament is finished. Reopen it first."))


def competition_of(match: Match) -> Competition:
    if match.tournament:
        return _registered[0].find(match.tournament, match.club)
    club = Club.objects.get(id=match.club)
    return Competition(
        club.name,
        reverse("club_tables", args=[club.id]),
        desk_url=reverse("club_desk", args=[club.id]),
        invented=club.invented,
        depth=match.depth or "moves",
        at_night=_night_finders[0](match.stream),
    )


def require_running(match: Match) -> None:
    if competition_of(match).finished:
        raise tournament_finished()
