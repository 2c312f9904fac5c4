"""A revoked link, a table's or a volunteer's, stays revoked after a restore."""

from frame.phrases import phrase
from gameplay.links.models import Link
from gameplay.links.queries import live_links
from ledger.revocations import Revocable, Values, by_scope


def _revoked() -> dict[str, Values]:
    ids = Link.objects.filter(revoked=True).values_list("id", flat=True)
    return by_scope(["all"], [("all", link, True) for link in ids])


def _revoke(scope: str, newer: Values) -> int:
    return live_links().filter(id__in=newer).update(revoked=True)


LINKS = Revocable(
    phrase("Tables' and volunteers' links revoked"), _revoked, _revoke, permanent=True
)
