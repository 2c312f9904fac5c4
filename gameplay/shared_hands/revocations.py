"""A revoked link to a hand stays revoked after a restore."""

from frame.phrases import phrase
from gameplay.shared_hands.models import SharedHand
from ledger.revocations import Revocable, Values, by_scope


def _revoked() -> dict[str, Values]:
    ids = SharedHand.objects.filter(revoked=True).values_list("id", flat=True)
    return by_scope(["all"], [("all", link, True) for link in ids])


def _revoke(scope: str, newer: Values) -> int:
    return SharedHand.objects.filter(id__in=newer, revoked=False).update(revoked=True)


SHARED_HANDS = Revocable(phrase("Links to hands revoked"), _revoked, _revoke, permanent=True)
