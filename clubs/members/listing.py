"""The members' list: who is shown, what a search finds, and in which order."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.people import everyone_in, guests_of, online_guests_of
from clubs.models import Profile
from clubs.names.pinyin import answers_to, plain, sort_key
from clubs.names.spelling import spelling_key
from clubs.queries import all_members_of, members_of

LONGEST_QUERY = 50
# Fewer digits are a member's number, and would be found in too many phones.
_LEAST_OF_A_PHONE = 4


def possible_duplicates(club: UUID) -> list[Profile]:
    """Those who share a name or a phone with another, and so may be one person."""
    everyone = everyone_in(club)
    counts = Counter(key for each in everyone for key in _match_keys(each))
    return [each for each in everyone if any(counts[key] > 1 for key in _match_keys(each))]


def possible_duplicates_of(profile: Profile) -> list[Profile]:
    """For merging or erasing one person, so a namesake at an online table is offered too."""
    keys, club = _match_keys(profile), profile.club
    everyone = [*everyone_in(club), *online_guests_of(club)]
    return [each for each in everyone if each != profile and keys & _match_keys(each)]


GROUPS: dict[str, Callable[[UUID], Iterable[Profile]]] = {
    "present": members_of,
    "former": lambda club: all_members_of(club).exclude(left=None),
    "guests": guests_of,
    "online_guests": online_guests_of,
    "doubles": possible_duplicates,
}
# What the list can be sorted by, besides the club's own columns. Members may use the first three.
OPEN_COLUMNS = ("number", "name", "unit")
COLUMNS = (*OPEN_COLUMNS, "phone", "sex", "birth_year", "joined", "left")


def listed(
    actor: str, club: UUID, show: str = "present", query: str = "", sort: str = ""
) -> list[Profile]:
    """`sort` is a column, or `extra:` and a heading; with `-` before it, the last comes first."""
    column = sort.removeprefix("-") or ("number" if show in ("present", "former") else "name")
    # An order or a search would give private details away as surely as a column does.
    is_open = show == "present" and column in OPEN_COLUMNS
    permissions.require(actor, May.SEE_CLUB if is_open else May.SEE_DETAILS, club)
    found = search(GROUPS[show](club), query, permissions.may(actor, May.SEE_DETAILS, club))
    filled = [each for each in found if _cell(each, column)]
    filled.sort(key=lambda each: _order(each, column), reverse=sort.startswith("-"))
    return filled + [each for each in found if not _cell(each, column)]


def search(profiles: Iterable[Profile], typed: str, in_details: bool) -> list[Profile]:
    query = plain(typed[:LONGEST_QUERY])
    return [each for each in profiles if not query or _is_found(each, query, in_details)]


def _is_found(profile: Profile, query: str, in_details: bool) -> bool:
    number = query.removesuffix("号").removeprefix("#")
    if profile.number and plain(profile.number).lstrip("0") == number.lstrip("0"):
        return True
    if answers_to(profile.person.name, query, profile.person.reading):
        return True
    if query.isdecimal() and len(query) < _LEAST_OF_A_PHONE:
        return False
    texts = [profile.unit, *([profile.phone, *profile.extra.values()] if in_details else ())]
    return any(query in plain(text) for text in texts)


def _match_keys(profile: Profile) -> set[tuple[str, str]]:
    keys = {("name", spelling_key(profile.person.name)), ("phone", profile.phone)}
    return {key for key in keys if key[1]}


def _cell(profile: Profile, column: str) -> Any:
    if column == "name":
        return profile.person.name
    if column in COLUMNS:
        return getattr(profile, column)
    return profile.extra.get(column.removeprefix("extra:"))


def _order(profile: Profile, column: str) -> Any:
    cell = _cell(profile, column)
    if column == "name":
        return sort_key(cell, profile.person.reading)
    # Text in pinyin order, but with HJ-9 before HJ-10.
    parts = enumerate(re.split(r"([0-9]+)", str(cell)))
    return [int(part) if place % 2 else sort_key(part, surname=False) for place, part in parts]
