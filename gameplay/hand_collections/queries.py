"""A collection as one reader may have it."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.timezone import localdate

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.queries import names_at_tables
from gameplay.hand_collections.models import CollectedHand, Collection
from gameplay.matches.club_hands import ClubHand, ended_hands
from gameplay.matches.headings import Headings
from gameplay.matches.notes import (
    PlacedNotes,
    club_notes_on,
    is_released,
    place_notes,
    released_notes,
)
from gameplay.matches.time_of_play import times_of_play
from gameplay.models import MoveNote


class Chapter(NamedTuple):
    """One hand of a collection, with the notes that the reader may read."""

    entry: CollectedHand
    hand: ClubHand
    names: list[str]
    title: str
    date: str
    notes: PlacedNotes
    # The address of its replay, but for the move.
    replay: str

    @property
    def unpublished_notes(self) -> list[MoveNote]:
        return [note for note in self.notes.on_moves if not is_released(note, self.entry.releases)]


def collections_of(club: UUID) -> QuerySet[Collection]:
    return Collection.objects.filter(club=club).annotate(size=Count("entries")).order_by("-created")


def collection_to_read(actor: str, collection_id: UUID) -> Collection:
    collection = get_object_or_404(Collection, id=collection_id)
    permissions.require_reader(actor, collection.club, collection.published)
    return collection


def collection_to_change(actor: str, collection_id: UUID) -> Collection:
    collection = get_object_or_404(Collection, id=collection_id)
    permissions.require(actor, May.ORGANIZE, collection.club)
    return collection


def chapters_of(collection: Collection, for_club: bool) -> list[Chapter]:
    """A hand that was made void, or is being corrected, is left out."""
    entries = [each for each in collection.entries.all() if for_club or each.published]
    releases = {entry.hand: entry.releases for entry in entries}
    hands, headings = ended_hands(collection.club, releases), Headings()
    notes = club_notes_on(hands) if for_club else released_notes(releases)
    standing = [(entry, hands[entry.hand]) for entry in entries if entry.hand in hands]
    matches = [hand.match for _, hand in standing]
    times, names = times_of_play(matches), names_at_tables([match.people for match in matches])

    def replay_of(hand: ClubHand) -> str:
        if for_club:
            return reverse("replay", args=[hand.match.stream, hand.number])
        return f"{reverse('collected_hand', args=[collection.id, hand.id])}1/"

    return [
        Chapter(
            entry,
            hand,
            seated,
            hand.title(headings),
            localdate(times[hand.match.stream]).isoformat(),
            place_notes(hand.recorded, notes),
            replay_of(hand),
        )
        for (entry, hand), seated in zip(standing, names, strict=True)
    ]


def has_unpublished(chapters: list[Chapter]) -> bool:
    return any(not each.entry.published or each.unpublished_notes for each in chapters)
