"""The columns that a club adds to its members' list."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.http import Http404

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.details import LONGEST_HEADING, MOST_COLUMNS
from clubs.members.profiles import store_profiles, too_many_columns
from clubs.models import Club, Profile
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import lock


def add_column(actor: str, club: UUID, heading: str) -> None:
    with _locked_columns(actor, club) as columns:
        if len(columns) >= MOST_COLUMNS:
            raise too_many_columns()
        columns.append(_unused_heading(heading, columns))


def rename_column(actor: str, club: UUID, old: str, new: str) -> None:
    with _locked_columns(actor, club) as columns:
        place = _index_of(old, columns)
        columns[place] = _unused_heading(new, [each for each in columns if each != old])
        _move_cells(club, old, columns[place])


def remove_column(actor: str, club: UUID, heading: str) -> None:
    """What the members have in it is deleted too."""
    with _locked_columns(actor, club) as columns:
        del columns[_index_of(heading, columns)]
        _move_cells(club, heading, None)


@contextmanager
def _locked_columns(actor: str, club: UUID) -> Iterator[list[str]]:
    permissions.require(actor, May.ORGANIZE, club)
    with transaction.atomic():
        lock([club])
        columns: list[str] = Club.objects.get(id=club).columns
        yield columns
        Club.objects.filter(id=club).update(columns=columns)


def _index_of(heading: str, columns: list[str]) -> int:
    if heading not in columns:
        raise Http404
    return columns.index(heading)


def _unused_heading(typed: str, columns: list[str]) -> str:
    heading = clean_line(typed, LONGEST_HEADING)
    if heading in columns:
        cause = phrase("There is already a column “%(heading)s”.", heading=heading)
        raise Refused("column_taken", cause)
    return heading


def _move_cells(club: UUID, old: str, new: str | None) -> None:
    profiles = Profile.objects.filter(club=club).select_related("person")
    filled = [each for each in profiles if old in each.extra]
    for profile in filled:
        cell = profile.extra.pop(old)
        if new:
            profile.extra[new] = cell
        profile.lent = [["extra", new] if each == ["extra", old] else each for each in profile.lent]
    store_profiles(filled, ["extra", "lent"])
