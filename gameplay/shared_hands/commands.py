"""Giving out and revoking a link to a hand. A link is a credential, so it is no event."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches.club_hands import ended_hand
from gameplay.matches.notes import club_notes_on, place_notes
from gameplay.move_notes.commands import release
from gameplay.shared_hands.models import SharedHand
from gameplay.shared_hands.queries import links_of
from ledger.store import Answer, CommandContext, Ledger, execute

MOST_LINKS = 1000


def share_hand(ctx: CommandContext, club: UUID, hand: UUID, with_names: bool) -> Answer:
    """A hand has one link of each kind. Sharing it again gives that link the notes as they are."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> Answer:
        recorded = ended_hand(club, hand).recorded
        link = links_of(club).filter(hand=hand, with_names=with_names).first()
        if link is None:
            _check_count(links_of(club).count() + 1)
            link = SharedHand(club=club, hand=hand, with_names=with_names)
        if with_names:
            link.releases = release(place_notes(recorded, club_notes_on([hand])).on_moves)
        link.save()
        return {"id": link.id, "path": link.path}

    return execute(ctx, club, ("share_hand", hand, with_names), decide)


def revoke_link(ctx: CommandContext, club: UUID, link: UUID) -> Answer:
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        found = get_object_or_404(SharedHand, club=club, id=link)
        found.revoked = True
        found.save(update_fields=["revoked"])

    return execute(ctx, club, ("revoke_shared_link", link), decide)


def _check_count(links: int) -> None:
    if links > MOST_LINKS:
        cause = phrase(
            "A club can have at most %(limit)s shared links. Revoke an old one first.",
            limit=MOST_LINKS,
        )
        raise Refused("too_many_links", cause)
