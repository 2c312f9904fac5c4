"""A tournament's logo and banner."""

import hashlib
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from clubs.access.permissions import May
from frame.images import reencode
from frame.phrases import Phrase, phrase
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.publicity.models import Picture
from tournaments.queries import tournament_for


class Kind(NamedTuple):
    name: Phrase
    longest_side: int


KINDS = {"logo": Kind(phrase("Logo"), 512), "banner": Kind(phrase("Banner photo"), 1400)}


class PictureLink(NamedTuple):
    url: str
    width: int
    height: int


def pictures_of(tournament: UUID) -> dict[str, PictureLink]:
    """By kind. An address changes with its picture."""
    rows = Picture.objects.filter(tournament=tournament)
    return {
        kind: PictureLink(reverse("picture", args=[tournament, kind], query={"v": digest}), *size)
        for kind, digest, *size in rows.values_list("kind", "digest", "width", "height")
    }


def picture_response(tournament: UUID, kind: str) -> HttpResponse:
    """It does not ask who is reading."""
    picture = get_object_or_404(Picture, tournament=tournament, kind=kind)
    return HttpResponse(bytes(picture.content), content_type=picture.media_type)


def set_picture(ctx: CommandContext, stream: UUID, kind: str, data: bytes) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)
    image = reencode(data, _kind_named(kind).longest_side)
    digest = hashlib.sha256(image.content).hexdigest()[:32]

    def decide(ledger: Ledger) -> None:
        fields = {**image._asdict(), "digest": digest}
        Picture.objects.update_or_create(tournament=stream, kind=kind, defaults=fields)

    return execute(ctx, stream, ("set_picture", kind, digest), decide)


def remove_picture(ctx: CommandContext, stream: UUID, kind: str) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)
    _kind_named(kind)

    def decide(ledger: Ledger) -> None:
        Picture.objects.filter(tournament=stream, kind=kind).delete()

    return execute(ctx, stream, ("remove_picture", kind), decide)


def _kind_named(kind: str) -> Kind:
    if kind not in KINDS:
        raise Http404
    return KINDS[kind]
