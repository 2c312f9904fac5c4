"""Writing people's details, inside a command. The cost grows in step with the rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from uuid import UUID, uuid4

from django.http import Http404

from clubs import events
from clubs.accounts.roles import end_staff_role, member_role_events
from clubs.members.details import MOST_COLUMNS, check_dates
from clubs.models import Club, Membership, Person, Profile
from clubs.names.details import Details
from clubs.names.pinyin import clean_reading
from clubs.queries import all_members_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.events import Fact
from ledger.store import Ledger

MOST_MEMBERS = 50_000

# Longer ones are card numbers of some kind, not a count.
_RUNNING_NUMBER = re.compile("[0-9]{1,9}")
_MEMBERS_ONLY: Details = {"number": "", "joined": None, "left": None, "extra": {}}
_COPIED = ("number", "unit", "phone", "birth_year", "sex", "joined", "left")


def write_members(
    ledger: Ledger, club: UUID, rows: Sequence[Details], keep_roles: bool = False
) -> list[UUID]:
    """`rows` have been through `clean_details`."""
    members = {each.pk: each for each in all_members_of(club)}
    were_present = {person for person, each in members.items() if each.left is None}
    if any(row["person"] not in members for row in rows if "person" in row):
        raise Http404
    fresh = _new_profiles(club, sum("person" not in row for row in rows))
    profiles = [members[row["person"]] if "person" in row else next(fresh) for row in rows]
    new = [each for each in profiles if each.pk not in members]
    check_member_count(len(members) + len(new))
    for profile, row in zip(profiles, rows, strict=True):
        _fill(profile, row)
    changed = [*{each.pk: each for each in profiles}.values()]
    added = Membership.objects.filter(stream=club).count()
    _number(club, [*members.values(), *new], changed)
    _store(club, changed)
    were_present.update(each.pk for each in new)
    moved = [each for each in changed if (each.left is None) != (each.pk in were_present)]
    for each in moved:
        if each.left and each.account_id and not keep_roles:
            end_staff_role(ledger, each)
    ledger.append(
        club,
        *(events.MemberJoined(each.pk, place) for place, each in enumerate(new, added + 1)),
        *(fact for each in moved for fact in membership_events(each)),
    )
    return [each.pk for each in profiles]


def check_member_count(total: int) -> None:
    if total > MOST_MEMBERS:
        cause = phrase("A club takes at most %(limit)s members.", limit=MOST_MEMBERS)
        raise Refused("too_many_members", cause)


def write_guests(club: UUID, rows: Sequence[Details]) -> list[UUID]:
    """New people who play in one of the club's tournaments without joining it."""
    profiles = list(_new_profiles(club, len(rows)))
    for profile, row in zip(profiles, rows, strict=True):
        _fill(profile, {**row, **_MEMBERS_ONLY})
    _store(club, profiles)
    return [each.pk for each in profiles]


def change_guest(profile: Profile, row: Details) -> None:
    _fill(profile, {**row, **_MEMBERS_ONLY})
    _store(profile.club, [profile])


def store_profiles(profiles: list[Profile], fields: list[str]) -> None:
    """An upsert, since `bulk_update` costs much more for each row."""
    Profile.objects.bulk_create(
        profiles, update_conflicts=True, unique_fields=["person"], update_fields=fields
    )


def membership_events(profile: Profile) -> Iterator[Fact]:
    """The events for a member who has just left or rejoined."""
    yield events.MemberLeft(profile.pk) if profile.left else events.MemberRejoined(profile.pk)
    yield from member_role_events(profile)


def too_many_columns() -> Refused:
    cause = phrase("A club takes at most %(limit)s columns of its own.", limit=MOST_COLUMNS)
    return Refused("too_many_columns", cause)


def _new_profiles(club: UUID, number: int) -> Iterator[Profile]:
    """Their ids come in order, in which a database indexes thousands of them much faster."""
    for person in sorted(uuid4() for _ in range(number)):
        yield Profile(person=Person(id=person), club=club)


def _fill(profile: Profile, row: Details) -> None:
    person = profile.person
    if row.get("name", person.name) != person.name:
        person.name, person.reading = row["name"], ""
    if "reading" in row:
        person.reading = clean_reading(person.name, row["reading"])
    for field, value in row.items():
        # A member never loses their number.
        if field in _COPIED and (value or field != "number"):
            setattr(profile, field, value)
    extra = profile.extra | row.get("extra", {})
    profile.extra = {heading: value for heading, value in extra.items() if value}
    check_dates(Details(name=person.name, joined=profile.joined, left=profile.left))


def _number(club: UUID, everyone: list[Profile], changed: list[Profile]) -> None:
    """New numbers follow the highest, and are as wide as it: 007 is followed by 008."""
    taken = Counter(each.number for each in everyone if each.number)
    for profile in changed:
        if taken[profile.number] > 1:
            cause = phrase(
                "The number %(number)s would belong to more than one member: %(names)s.",
                number=profile.number,
                names=[each.person.name for each in everyone if each.number == profile.number][:5],
            )
            raise Refused("number_taken", cause)
    # A merged duplicate keeps its number, for the day that the merge is undone.
    used = [*taken, *Profile.objects.filter(club=club).values_list("number", flat=True)]
    highest = max(filter(_RUNNING_NUMBER.fullmatch, used), key=int, default="0")
    following = count(int(highest) + 1)
    for profile in changed:
        profile.number = profile.number or str(next(following)).zfill(len(highest))


def _store(club: UUID, profiles: list[Profile]) -> None:
    known = Club.objects.get(id=club).columns
    columns = [*dict.fromkeys([*known, *(heading for each in profiles for heading in each.extra)])]
    if len(columns) > MOST_COLUMNS:
        raise too_many_columns()
    if columns != known:
        Club.objects.filter(id=club).update(columns=columns)
    Person.objects.bulk_create(
        [each.person for each in profiles],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["name", "reading"],
    )
    store_profiles(profiles, [*_COPIED, "extra"])
