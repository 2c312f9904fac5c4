"""Who is connected. Each process notes its own devices, and writes them down now and then."""

import threading
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from gameplay.online.models import SeatLink
from ledger.feed.watcher import players_watcher

WRITTEN_EVERY_SECONDS = 5
_LASTS = timedelta(seconds=3 * WRITTEN_EVERY_SECONDS)
_BATCH = 500

_heard: set[UUID] = set()
_lock = threading.Lock()


class SeatAudience(NamedTuple):
    """Of a seat's feed."""

    link: UUID
    language: str


def note(link: UUID) -> None:
    with _lock:
        _heard.add(link)


def write_down() -> None:
    listening = {a.link for a in players_watcher.audiences() if isinstance(a, SeatAudience)}
    with _lock:
        links = list(_heard | listening)
        _heard.clear()
    for start in range(0, len(links), _BATCH):
        SeatLink.objects.filter(id__in=links[start : start + _BATCH]).update(seen=timezone.now())


def connected(valid_for: Collection[UUID]) -> set[UUID]:
    """The people who have a table open."""
    now = timezone.now()
    # With an upper end, since the computer's clock may have been set back.
    lately = SeatLink.objects.filter(revoked=False, seen__range=(now - _LASTS, now + _LASTS))
    return set(lately.filter(valid_for__in=valid_for).values_list("person", flat=True))
