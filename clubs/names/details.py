"""A person's details as they are given."""

from datetime import date
from typing import TypedDict
from uuid import UUID


class Details(TypedDict, total=False):
    """A key that is left out stays as it is. An empty value clears it."""

    # Without it, this is somebody new.
    person: UUID
    name: str
    reading: str
    # Without it, a new member gets the next one.
    number: str
    unit: str
    phone: str
    birth_year: int | None
    sex: str
    joined: date | None
    # With a date they are a former member, and without one a present member.
    left: date | None
    # By heading. A heading that the club lacks becomes a new column.
    extra: dict[str, str]
