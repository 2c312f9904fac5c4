"""Which row is which person. Namesakes stay apart, and a doubt is left to the secretary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from clubs.members.details import Details
from clubs.names.pinyin import plain
from clubs.rosters.rows import ImportRow
from sheets.names import unpadded

# A row is weighed against this many bearers of its name, besides those with its number or phone.
MOST_NAMESAKES = 30
# An age may be counted the traditional way, or be from last year's form.
_AGE_SLACK = 2


@dataclass(eq=False)
class KnownPerson:
    """Somebody in the club, or on an earlier table of this import."""

    details: Details
    # An earlier table of this import has listed them.
    listed: bool = False


# The row's person; or those whom it may be, which for somebody new is nobody.
PersonOrCandidates = KnownPerson | list[KnownPerson]


def name_key(details: Details) -> str:
    return plain(unpadded(details["name"]))


def phone_key(details: Details) -> str:
    digits = re.sub(r"\D", "", details.get("phone", ""))
    mobile = re.match(r"(?:0*86)?(1\d{10})", digits)
    return mobile[1] if mobile else digits


def _number_key(details: Details) -> str:
    return details.get("number", "")


def find_people(
    rows: Mapping[int, ImportRow], namesakes: Iterable[KnownPerson]
) -> dict[int, PersonOrCandidates]:
    """For the rows of one table that bear one name. Nobody is found for two of them."""
    free = dict.fromkeys(namesakes)
    found: dict[int, PersonOrCandidates] = {}
    for key in (_number_key, phone_key):
        holders: dict[str, list[KnownPerson]] = defaultdict(list)
        for known in free:
            holders[key(known.details)].append(known)
        for at, row in rows.items():
            wanted = key(row.details)
            if at in found or not wanted or not holders[wanted]:
                continue
            # A parent and a child may share a phone, but never a number.
            fitting = (k for k in holders[wanted][:MOST_NAMESAKES] if not _is_another(row, k))
            if holder := next(fitting, None if key is phone_key else holders[wanted][0]):
                found[at] = holder
                holders[wanted].remove(holder)
                del free[holder]
    left = sorted(rows.keys() - found.keys(), key=lambda at: (-len(rows[at].details), at))
    alike = Counter(_marks(rows[at].details) for at in left)
    for at in left:
        marks = _marks(rows[at].details)
        found[at] = finding = _weigh(rows[at], [*islice(free, MOST_NAMESAKES)], alike[marks])
        alike[marks] -= 1
        if isinstance(finding, KnownPerson):
            del free[finding]
    return found


def _weigh(row: ImportRow, namesakes: list[KnownPerson], rows_alike: int) -> PersonOrCandidates:
    possible = [known for known in namesakes if not _is_another(row, known)]
    if fitting := [known for known in possible if not _compared(row, known).count(False)]:
        most = max(_compared(row, known).count(True) for known in fitting)
        best = [known for known in fitting if _compared(row, known).count(True) == most]
        # With a row for each of them, and nothing to tell the rows apart, any order will do.
        if len(best) <= rows_alike or all(known.listed for known in best):
            return best[0]
        possible = best
    # One detail that differs may have changed. Two make it somebody else.
    return [k for k in possible if not k.listed and _compared(row, k).count(False) < 2]


def _is_another(row: ImportRow, known: KnownPerson) -> bool:
    sexes = {row.details.get("sex"), known.details.get("sex")} - {None, ""}
    born, was_born = row.details.get("birth_year"), known.details.get("birth_year")
    return len(sexes) > 1 or bool(born and was_born and abs(born - was_born) > _AGE_SLACK)


def _compared(row: ImportRow, known: KnownPerson) -> list[bool]:
    """For each detail that both have, whether it is the same."""
    pairs = [*zip(_marks(row.details), _marks(known.details), strict=True)]
    changeable, lasting = pairs[:2], pairs[2:]
    return [a == b for a, b in changeable if a and b] + [True for a, b in lasting if a and a == b]


def _marks(details: Details) -> tuple[object, ...]:
    unit = plain(details.get("unit", ""))
    return unit, phone_key(details), details.get("sex"), details.get("birth_year")
