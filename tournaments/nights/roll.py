"""The names that the secretary ticks, and who a typed name is."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.members.directory import details_of, known_people
from clubs.members.people import everyone_in
from clubs.members.profiles import write_guests
from clubs.models import Profile
from clubs.names.details import Details
from clubs.names.matching import Directory, KnownPerson, name_key
from clubs.names.namesakes import describe
from clubs.queries import members_of
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.club_tables.suggestions import times_played
from tournaments.nights.models import Attendance, Night

REGULARS_SHOWN, MOST_LISTED = 36, 300
_NIGHTS_REMEMBERED = 12
_MOST_NAMED = 20


class Roll(NamedTuple):
    regulars: list[Profile]
    # Behind "more". Anybody beyond these is typed in.
    others: list[Profile]


def roll_of(club: UUID, came: Collection[UUID] = ()) -> Roll:
    """Members, recent guests and all who `came`. Tonight changes nobody's place in the list."""
    aliases = aliases_of(club)
    recent = Night.objects.filter(club=club, ended=True).order_by("-started")[:_NIGHTS_REMEMBERED]
    rows = Attendance.objects.filter(night__in=list(recent)).values_list("person", flat=True)
    nights = Counter(aliases[person] for person in rows)
    tonight = Night.objects.filter(club=club, ended=False).values_list("started", flat=True)
    played = times_played(club, before=tonight.first())
    profiles = Profile.objects.filter(club=club).select_related("person").order_by("pk")
    guests = profiles.filter(number="", person__in=nights)
    listed = {
        each.pk: each for each in (*members_of(club), *guests, *profiles.filter(person__in=came))
    }
    ordered = sorted(listed.values(), key=lambda each: (-nights[each.pk], -played[each.pk]))
    rest = ordered[REGULARS_SHOWN:]
    return Roll(
        ordered[:REGULARS_SHOWN] + [each for each in rest if each.pk in came],
        [each for each in rest if each.pk not in came][: MOST_LISTED - REGULARS_SHOWN],
    )


def require_known(club: UUID, people: Collection[UUID]) -> None:
    if {*people} - {each.pk for each in everyone_in(club)}:
        cause = phrase("Somebody who was ticked is no longer in the club's lists. Tick again.")
        raise Refused("unknown_person", cause)


def people_named(
    club: UUID, rows: Sequence[Details], here: Collection[UUID], are_others: bool
) -> Iterator[UUID]:
    """Each is a member, an earlier guest or a new one. With `are_others`, all are new."""
    directory = Directory(known_people(club, map(details_of, everyone_in(club))))
    seen = set()
    for row in rows:
        if are_others:
            yield from write_guests(club, [row])
        elif name_key(row) not in seen:
            seen.add(name_key(row))
            sure, candidates = directory.identify(row)
            if candidates and (not sure or sure.id in here):
                raise _doubt(row["name"], candidates, is_here=bool(sure))
            yield from [sure.id] if sure else write_guests(club, [row])


def _doubt(name: str, candidates: Sequence[KnownPerson], is_here: bool) -> Refused:
    others = [*map(describe, candidates[:_MOST_NAMED])]
    if is_here:
        cause = phrase(
            "%(others)s is here already. Take the name out, or say that it is somebody else.",
            others=others,
        )
    else:
        cause = phrase(
            "%(name)s may be %(others)s. Tick the one you mean, type their number, "
            "or say that it is somebody else.",
            name=name,
            others=others,
        )
    return Refused("namesakes", cause)
