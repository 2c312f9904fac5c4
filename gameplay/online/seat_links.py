"""Whose device has which seat. No account has one: whoever can reset a password would see it."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.models import ClosedClub
from clubs.queries import names_of
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches import queries
from gameplay.models import Match
from gameplay.online.models import SeatLink
from ledger import sql
from ledger.store import lock

MOST_DEVICES = 5
OWN_LINK_LASTS = timedelta(minutes=10)
# So that whenever it is shown, it has as long again to go.
SHOWN_FOR = OWN_LINK_LASTS / 2

_HELD = """SELECT id, person FROM online_seatlink WHERE device = %s AND valid_for = %s
    AND NOT revoked AND NOT EXISTS (SELECT 1 FROM clubs_closedclub WHERE stream = club)"""


class Seated(NamedTuple):
    """A device at a table."""

    match: Match
    seat: int
    link: UUID
    device: str


class SpentLink(Exception):
    """It is unknown, too old, replaced, or was opened on another device."""


def links_of(valid_for: UUID) -> QuerySet[SeatLink]:
    return SeatLink.objects.filter(valid_for=valid_for, revoked=False)


def link_of_device(device: str, valid_for: UUID) -> SeatLink | None:
    return links_of(valid_for).filter(device=device).first() if device else None


def seat_of(device: str, match_id: UUID) -> Seated:
    return seat_at(device, queries.match_of(match_id))


def seat_at(device: str, match: Match) -> Seated:
    """In plain SQL, since every choice asks."""
    valid_for = match.tournament or match.stream
    held = sql.run(_HELD, device, valid_for) if device and match.online else ()
    people = match.people
    for link, person in held:
        if UUID(str(person)) in people:
            return Seated(match, people.index(UUID(str(person))), UUID(str(link)), device)
    raise PermissionDenied(_("This device has no seat at this table."))


def open_seats_of(device: str) -> list[Seated]:
    """At the tables that are not over, the latest first."""
    held = SeatLink.objects.filter(device=device, revoked=False)
    closed = ClosedClub.objects.values("stream")
    links = {link.valid_for: link for link in held.exclude(club__in=closed)}
    own = Q(tournament__in=links) | Q(stream__in=links)
    matches = Match.objects.filter(own, online__isnull=False, confirmed=False)
    return [
        Seated(match, match.people.index(link.person), link.id, device)
        for match in matches.order_by("-played_at")
        if (link := links[match.tournament or match.stream]).person in match.people
    ]


def require_seated(seated: Seated) -> None:
    """Again under the lock, since the link may have been replaced or the seat given away."""
    if seat_of(seated.device, seated.match.stream).seat != seated.seat:
        raise PermissionDenied(_("This device has no seat at this table."))


def first_links(club: UUID, valid_for: UUID, people: Collection[UUID]) -> dict[UUID, SeatLink]:
    """Each person's link, made if they have none. It opens nothing more once it has a `device`."""
    given = links_of(valid_for).filter(is_own=False)
    if set(people) - set(given.values_list("person", flat=True)):
        with transaction.atomic():
            lock([valid_for])
            missing = set(people) - set(given.values_list("person", flat=True))
            links = (SeatLink(club=club, valid_for=valid_for, person=each) for each in missing)
            SeatLink.objects.bulk_create(links)
    wanted = set(people)
    return {link.person: link for link in given if link.person in wanted}


def fresh_own_link(held: SeatLink) -> SeatLink | None:
    unused = links_of(held.valid_for).filter(person=held.person, is_own=True, device="")
    return unused.filter(created__gt=timezone.now() - SHOWN_FOR).first()


def link_for_another_device(held: SeatLink) -> SeatLink:
    own = links_of(held.valid_for).filter(person=held.person)
    with transaction.atomic():
        lock([held.valid_for])
        if not own.filter(id=held.id).exists():
            raise PermissionDenied
        if own.exclude(device="").count() >= MOST_DEVICES:
            cause = phrase("A seat can have at most %(limit)s devices.", limit=MOST_DEVICES)
            raise Refused("too_many_devices", cause)
        if fresh := fresh_own_link(held):
            return fresh
        unused = own.filter(is_own=True, device="")
        unused.filter(created__lt=timezone.now() - OWN_LINK_LASTS).delete()
        return SeatLink.objects.create(
            club=held.club, valid_for=held.valid_for, person=held.person, is_own=True
        )


def link_to_open(token: str, device: str) -> SeatLink:
    """If this device may open it, or is the one that has."""
    link = SeatLink.objects.filter(token=token, revoked=False).first()
    if link is None or link.device not in ("", device) or permissions.is_closed(link.club):
        raise SpentLink
    if not link.device and _has_lapsed(link):
        raise SpentLink
    return link


def _has_lapsed(link: SeatLink) -> bool:
    if link.is_own:
        return timezone.now() - link.created > OWN_LINK_LASTS
    # Whoever gave it out could otherwise look in beside a player who is at the table.
    return links_of(link.valid_for).filter(person=link.person).exclude(device="").exists()


def open_link(token: str, device: str) -> SeatLink:
    valid_for = link_to_open(token, device).valid_for
    if not device:
        cause = phrase("This browser keeps no cookies. Allow them, and open the link again.")
        raise Refused("no_device", cause)
    with transaction.atomic():
        lock([valid_for])
        link = link_to_open(token, device)
        held = link_of_device(device, valid_for)
        if held and held.person != link.person:
            # It would see two hands at one table.
            raise device_has_seat(names_of([held.person])[0])
        if held is None:
            link.device = device
            link.save(update_fields=["device"])
        return held or link


def device_has_seat(name: str) -> Refused:
    cause = phrase(
        "This device already has the seat of %(name)s. Open this link on another one.", name=name
    )
    return Refused("device_has_seat", cause)
