"""Volunteers' links, which enter results and nothing else. A credential is no event."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from clubs.access.permissions import May
from clubs.models import LONGEST_NAME
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.links.models import Link
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments import queries

MOST_VOLUNTEERS = 200


def links_of(actor: str, tournament_id: UUID) -> QuerySet[Link]:
    queries.tournament_for(actor, tournament_id, May.ORGANIZE)
    return Link.objects.filter(tournament=tournament_id, match=None).order_by("created")


def make_link(ctx: CommandContext, tournament_id: UUID, name: str) -> Answer:
    links, id_ = links_of(ctx.actor, tournament_id), ctx.stream_id(f"volunteer of {tournament_id}")

    def decide(ledger: Ledger) -> None:
        if links.filter(revoked=False).count() >= MOST_VOLUNTEERS:
            cause = phrase(
                "A tournament can have at most %(limit)s volunteers.", limit=MOST_VOLUNTEERS
            )
            raise Refused("too_many_volunteers", cause)
        label = clean_line(name, LONGEST_NAME)
        Link.objects.get_or_create(id=id_, defaults={"tournament": tournament_id, "label": label})

    # The link is read afterwards, so that no receipt holds it.
    execute(ctx, tournament_id, ("make_link", name), decide)
    return describe(links.get(id=id_))


def revoke_link(ctx: CommandContext, tournament_id: UUID, link_id: UUID) -> Answer:
    link = get_object_or_404(links_of(ctx.actor, tournament_id), id=link_id)
    link.revoked = True
    execute(ctx, tournament_id, ("revoke", link_id), lambda _: link.save(update_fields=["revoked"]))
    return describe(link)


def describe(link: Link) -> Answer:
    path = None if link.revoked else reverse("volunteer_grid", args=[link.token])
    return {"id": link.id, "name": link.label, "path": path}
