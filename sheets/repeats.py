"""Somebody who is listed twice on one sheet, such as a leader who also plays."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from sheets.people import ListedPerson

# A name that more rows share than this is a placeholder, and proves nothing.
_MOST_COMPARED = 20
_DETAILS = ("unit", "phone", "sex", "birth_year", "age", "number")


def merge_repeats(
    people: list[ListedPerson], *, by_name_alone: bool
) -> tuple[list[ListedPerson], list[tuple[ListedPerson, ListedPerson]]]:
    """Each person once; and each row that was dropped, with the one that it repeats.

    `by_name_alone` is for a sheet such as the dues, which has a row for each payment.
    """
    kept: list[ListedPerson] = []
    repeats = []
    places: dict[str, list[int]] = defaultdict(list)
    for person in people:
        alike = places[person.name]
        same = (at for at in alike[:_MOST_COMPARED] if _is_same(kept[at], person, by_name_alone))
        if (at := next(same, None)) is None:
            alike.append(len(kept))
            kept.append(person)
        else:
            repeats.append((person, kept[at]))
            kept[at] = _merged(kept[at], person)
    return kept, repeats


def _is_same(a: ListedPerson, b: ListedPerson, by_name_alone: bool) -> bool:
    """No detail tells them apart, and they share a phone or one is there as an official."""
    pairs = (
        (getattr(a, detail), getattr(b, detail))
        for detail in _DETAILS
        if detail != "number" or not (a.role or b.role)
    )
    if any(x is not None and y is not None and x != y for x, y in pairs):
        return False
    is_official = any(each.role and not each.plays for each in (a, b))
    return by_name_alone or is_official or (a.phone is not None and a.phone == b.phone)


def _merged(first: ListedPerson, second: ListedPerson) -> ListedPerson:
    details = (*_DETAILS, "phone_as_typed", "joined", "left", "role")
    filled: dict[str, Any] = {d: getattr(first, d) or getattr(second, d) for d in details}
    return replace(
        first,
        **filled,
        plays=first.plays or second.plays,
        extras={**second.extras, **first.extras},
        doubts=first.doubts + second.doubts,
    )
