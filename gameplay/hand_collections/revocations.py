"""A collection that was withdrawn, or a hand taken out of one, is not public after a restore."""

from clubs.models import Club
from frame.phrases import phrase
from gameplay.hand_collections.models import CollectedHand, Collection
from ledger.revocations import Revocable, Values, by_scope, removed


def _published() -> dict[str, Values]:
    ids = [
        *Collection.objects.filter(published=True).values_list("club", "id"),
        *CollectedHand.objects.filter(published=True).values_list("collection__club", "id"),
    ]
    return by_scope(Club.objects.values_list("id", flat=True), [(*each, True) for each in ids])


def _withdraw(scope: str, newer: Values) -> int:
    gone = {"id__in": removed(newer), "published": True}
    hands = CollectedHand.objects.filter(**gone).update(published=False, releases=[])
    return hands + Collection.objects.filter(**gone).update(published=False)


PUBLISHED_COLLECTIONS = Revocable(
    phrase("Collections and their hands made private"), _published, _withdraw
)
