"""What seats' links hold about a person: for exporting and erasing members."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone

from clubs.hooks import Erasure
from gameplay.online.models import SeatLink

# In place of a digest, which it can never equal.
_NO_DEVICE = "erased"


def export_devices(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """With no link or key: an organizer can export anybody's data."""
    opened = SeatLink.objects.filter(club=club, person__in=people).exclude(device="")
    return [
        {
            "for": link.valid_for,
            "link_made": timezone.localtime(link.created).replace(microsecond=0),
            "last_seen": link.seen and timezone.localtime(link.seen).replace(microsecond=0),
            "replaced": link.revoked,
        }
        for link in opened.order_by("created")
    ]


def erase_devices(erasure: Erasure) -> None:
    """The links stay, as used ones: a person with none would get another, off the record."""
    links = SeatLink.objects.filter(club=erasure.club, person__in=erasure.people)
    links.update(device=_NO_DEVICE, seen=None)
