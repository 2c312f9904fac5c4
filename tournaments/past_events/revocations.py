"""One that was made private or removed does not come back in public with a backup."""

from clubs.models import Club
from frame.phrases import phrase
from ledger.revocations import Revocable, Values, by_scope, register_revocable, removed
from tournaments.past_events.models import PastEvent


def register_revocables() -> None:
    private = Revocable(phrase("Earlier events made private"), _public, _make_private)
    register_revocable("public past events", private)


def _public() -> dict[str, Values]:
    rows = PastEvent.objects.filter(public=True).values_list("club", "id", "public")
    return by_scope(Club.objects.values_list("id", flat=True), rows)


def _make_private(club: str, newer: Values) -> int:
    return PastEvent.objects.filter(id__in=removed(newer), public=True).update(public=False)
