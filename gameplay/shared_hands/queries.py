from uuid import UUID

from django.db.models import QuerySet

from clubs.access import permissions
from gameplay.matches.club_hands import ended_hands
from gameplay.replay.alone import LoneHand
from gameplay.shared_hands.models import SharedHand


def links_of(club: UUID) -> QuerySet[SharedHand]:
    """Those in use, the newest first."""
    return SharedHand.objects.filter(club=club, revoked=False).order_by("-created", "id")


def shown_by(token: str) -> LoneHand | None:
    """None while the link opens nothing."""
    link = SharedHand.objects.filter(token=token, revoked=False).first()
    if link is None or permissions.is_closed(link.club):
        return None
    if hand := ended_hands(link.club, [link.hand]).get(link.hand):
        return LoneHand.named(hand, link.releases) if link.with_names else LoneHand.nameless(hand)
    return None
