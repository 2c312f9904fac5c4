"""An announcement or a picture that was removed or replaced does not come back with a restore."""

from collections.abc import Iterable
from typing import Any

from frame.phrases import phrase
from ledger.revocations import Revocable, Values, by_scope, removed
from tournaments.models import Tournament
from tournaments.publicity.models import Announcement, Picture


def _announcements() -> dict[str, Values]:
    rows = Announcement.objects.values_list("tournament", "id")
    return _by_tournament((tournament, each, True) for tournament, each in rows)


def _remove_announcements(tournament: str, newer: Values) -> int:
    return Announcement.objects.filter(tournament=tournament, id__in=removed(newer)).delete()[0]


def _pictures() -> dict[str, Values]:
    return _by_tournament(Picture.objects.values_list("tournament", "kind", "digest"))


def _remove_pictures(tournament: str, newer: Values) -> int:
    return Picture.objects.filter(tournament=tournament, kind__in=newer).delete()[0]


def _by_tournament(rows: Iterable[tuple[Any, Any, Any]]) -> dict[str, Values]:
    return by_scope(Tournament.objects.values_list("stream", flat=True), rows)


ANNOUNCEMENTS = Revocable(phrase("Announcements removed"), _announcements, _remove_announcements)
PICTURES = Revocable(phrase("Pictures removed or replaced"), _pictures, _remove_pictures)
