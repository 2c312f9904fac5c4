"""After a restore, a seat's link that was replaced stays so, and one that was opened stays used."""

from frame.phrases import phrase
from gameplay.online.models import SeatLink
from ledger.revocations import Revocable, Values, by_scope


def _replaced() -> dict[str, Values]:
    ids = SeatLink.objects.filter(revoked=True).values_list("id", flat=True)
    return by_scope(["all"], [("all", link, True) for link in ids])


def _revoke(scope: str, newer: Values) -> int:
    return SeatLink.objects.filter(id__in=newer, revoked=False).update(revoked=True)


def _opened() -> dict[str, Values]:
    rows = SeatLink.objects.exclude(device="").values_list("id", "device")
    return by_scope(["all"], [("all", *row) for row in rows])


def _bind(scope: str, newer: Values) -> int:
    """To the device that opened it, which so keeps its seat."""
    unopened = SeatLink.objects.filter(device="")
    ids = [link for link in unopened.values_list("id", flat=True) if str(link) in newer]
    return sum(unopened.filter(id=link).update(device=newer[str(link)]) for link in ids)


REPLACED_LINKS = Revocable(phrase("Players' links replaced"), _replaced, _revoke, permanent=True)
OPENED_LINKS = Revocable(phrase("Players' links opened"), _opened, _bind, permanent=True)
