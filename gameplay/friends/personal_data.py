"""What waiting rooms hold about a person."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from clubs.hooks import Erasure, FreeText, texts_in
from frame.phrases import phrase
from gameplay.friends.models import RoomPlayer


def guests_who_played(club: UUID) -> Iterable[UUID]:
    rows = RoomPlayer.objects.filter(club=club, is_guest=True, removed=False, room__started=True)
    return rows.values_list("person", flat=True)


def names_of_waiting_guests(club: UUID) -> Iterator[FreeText]:
    rows = RoomPlayer.objects.filter(club=club).exclude(name="")
    return texts_in(rows, "name", phrase("A guest's name at an online table"))


def erase_players(erasure: Erasure) -> None:
    rows = RoomPlayer.objects.filter(club=erasure.club, person__in=erasure.people)
    rows.filter(room__started=False).delete()
    rows.update(account=None)
