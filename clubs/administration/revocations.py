"""A club that was deleted does not come back with a restore."""

from uuid import UUID

from clubs.administration.commands import delete_club, is_empty
from clubs.models import ClosedClub, Club
from frame.phrases import phrase
from ledger.revocations import Revocable, Values, by_scope
from ledger.store import SYSTEM, CommandContext


def _deleted() -> dict[str, Values]:
    present = set(Club.objects.values_list("id", flat=True))
    deleted = set(ClosedClub.objects.values_list("stream", flat=True)) - present
    return by_scope(present, [(club, "deleted", True) for club in deleted])


def _delete(club: str, newer: Values) -> int:
    """Another computer's backup may have people in it, and those are not thrown away."""
    if not is_empty(UUID(club)):
        return 0
    delete_club(CommandContext(SYSTEM), UUID(club))
    return 1


DELETED_CLUBS = Revocable(phrase("Clubs deleted"), _deleted, _delete, permanent=True)
