"""A cancelled table's link stays dead after a restore."""

from frame.phrases import phrase
from gameplay.friends.models import Room
from ledger.revocations import Revocable, Values, by_scope


def _cancelled() -> dict[str, Values]:
    ids = Room.objects.filter(cancelled=True).values_list("id", flat=True)
    return by_scope(["all"], [("all", room, True) for room in ids])


def _cancel(scope: str, newer: Values) -> int:
    rooms = Room.objects.filter(id__in=[room for room in newer if newer[room]])
    return rooms.filter(cancelled=False, started=False).update(cancelled=True)


CANCELLED_ROOMS = Revocable(phrase("Online tables cancelled"), _cancelled, _cancel)
