"""What collections hold about a person."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from clubs.hooks import FreeText, texts_in
from clubs.privacy.mentions import Mentions
from frame.phrases import phrase
from gameplay.hand_collections.models import CollectedHand, Collection
from gameplay.matches.personal_data import matches_of
from gameplay.models import Hand


def texts_of_collections(club: UUID) -> Iterator[FreeText]:
    rows = Collection.objects.filter(club=club)
    yield from texts_in(rows, "title", phrase("A collection's title"))
    yield from texts_in(rows, "introduction", phrase("A collection's introduction"))


def export_collections(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """Those that name them, or hold a hand that they played."""
    played = Hand.objects.filter(stream__in=matches_of(club, people).values("stream"))
    entries = CollectedHand.objects.filter(hand__in=played.values("id"))
    holding, mentions = set(entries.values_list("collection", flat=True)), Mentions(club, people[0])
    return [
        {"title": each.title, "introduction": each.introduction, "published": each.published}
        for each in Collection.objects.filter(club=club).order_by("created")
        if each.id in holding
        or any(mentions.scrub(text) != text for text in (each.title, each.introduction))
    ]
