"""What an organizer can do to a collection. Its words may name people, so it is plain rows."""

from collections.abc import Callable, Iterator, Sequence
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import LONGEST_TITLE
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from frame.text_input import clean_line, clean_paragraphs
from gameplay.hand_collections.models import LONGEST_INTRODUCTION, CollectedHand, Collection
from gameplay.hand_collections.queries import Chapter, chapters_of, collection_to_change
from gameplay.matches.club_hands import ended_hand
from gameplay.move_notes.commands import release
from ledger.store import Answer, CommandContext, Ledger, execute

MOST_COLLECTIONS = 200
MOST_HANDS = 40


def create_collection(
    ctx: CommandContext, club: UUID, title: str, introduction: str = "", hands: Sequence[UUID] = ()
) -> Answer:
    permissions.require(ctx.actor, May.ORGANIZE, club)
    words = _words(title, introduction)

    def decide(ledger: Ledger) -> Answer:
        if Collection.objects.filter(club=club).count() >= MOST_COLLECTIONS:
            cause = phrase(
                "A club can have at most %(limit)s collections. Delete an old one first.",
                limit=MOST_COLLECTIONS,
            )
            raise Refused("too_many_collections", cause)
        collection = Collection.objects.create(club=club, **words)
        return _add(collection, hands)

    return execute(ctx, club, ("create_collection", words, hands), decide)


def change_collection(
    ctx: CommandContext, collection_id: UUID, title: str, introduction: str
) -> Answer:
    words = _words(title, introduction)

    def decide(ledger: Ledger, collection: Collection) -> None:
        Collection.objects.filter(id=collection_id).update(**words)

    return _on_collection(ctx, collection_id, ("change", words), decide)


def delete_collection(ctx: CommandContext, collection_id: UUID) -> Answer:
    def decide(ledger: Ledger, collection: Collection) -> None:
        collection.delete()

    return _on_collection(ctx, collection_id, "delete", decide)


def add_hands(ctx: CommandContext, collection_id: UUID, hands: Sequence[UUID]) -> Answer:
    """At its end. Visitors see them only once it is published again."""
    return _on_collection(ctx, collection_id, ("add", hands), lambda _, found: _add(found, hands))


def move_hand(ctx: CommandContext, collection_id: UUID, hand: UUID, position: int) -> Answer:
    """`position` counts from 1."""

    def decide(ledger: Ledger, collection: Collection) -> None:
        others = list(collection.entries.exclude(hand=hand))
        moved = get_object_or_404(collection.entries, hand=hand)
        if not 1 <= position <= len(others) + 1:
            cause = phrase("The collection has only places 1 to %(last)s.", last=len(others) + 1)
            raise Refused("no_such_place", cause)
        _number([*others[: position - 1], moved, *others[position - 1 :]])

    return _on_collection(ctx, collection_id, ("move", hand, position), decide)


def remove_hand(ctx: CommandContext, collection_id: UUID, hand: UUID) -> Answer:
    def decide(ledger: Ledger, collection: Collection) -> None:
        collection.entries.filter(hand=hand).delete()
        _number(list(collection.entries.all()))

    return _on_collection(ctx, collection_id, ("remove", hand), decide)


def publish_collection(ctx: CommandContext, collection_id: UUID) -> Answer:
    """With its hands and their notes as they are now. A preview lists what that makes public."""

    def decide(ledger: Ledger, collection: Collection) -> None:
        if not (chapters := chapters_of(collection, for_club=True)):
            raise Refused("no_hands", phrase("Add a hand to the collection first."))
        ledger.preview.ask(*_made_public(collection, chapters))
        for chapter in chapters:
            chapter.entry.published, chapter.entry.releases = True, release(chapter.notes.on_moves)
            chapter.entry.save()
        Collection.objects.filter(id=collection_id).update(published=True)

    return _on_collection(ctx, collection_id, "publish", decide)


def withdraw_collection(ctx: CommandContext, collection_id: UUID) -> Answer:
    def decide(ledger: Ledger, collection: Collection) -> None:
        collection.entries.update(published=False, releases=[])
        Collection.objects.filter(id=collection_id).update(published=False)

    return _on_collection(ctx, collection_id, "withdraw", decide)


def _on_collection(
    ctx: CommandContext,
    collection_id: UUID,
    request: object,
    decide: Callable[[Ledger, Collection], Answer | None],
) -> Answer:
    def under_lock(ledger: Ledger) -> Answer | None:
        return decide(ledger, get_object_or_404(Collection, id=collection_id))

    club = collection_to_change(ctx.actor, collection_id).club
    return execute(ctx, club, ("collection", collection_id, request), under_lock)


def _words(title: str, introduction: str) -> dict[str, str]:
    return {
        "title": clean_line(title, LONGEST_TITLE),
        "introduction": clean_paragraphs(introduction, LONGEST_INTRODUCTION),
    }


def _add(collection: Collection, hands: Sequence[UUID]) -> Answer:
    held = set(collection.entries.values_list("hand", flat=True))
    new = [hand for hand in dict.fromkeys(hands) if hand not in held]
    if len(held) + len(new) > MOST_HANDS:
        cause = phrase(
            "A collection can have at most %(limit)s hands, and this one has %(held)s.",
            limit=MOST_HANDS,
            held=len(held),
        )
        raise Refused("too_many_hands", cause)
    for position, hand in enumerate(new, len(held) + 1):
        collection.entries.create(hand=ended_hand(collection.club, hand).id, position=position)
    return {"id": collection.id, "added": len(new)}


def _number(entries: Sequence[CollectedHand]) -> None:
    for position, entry in enumerate(entries, 1):
        entry.position = position
    CollectedHand.objects.bulk_update(entries, ["position"])


def _made_public(collection: Collection, chapters: Sequence[Chapter]) -> Iterator[Phrase]:
    if not collection.published:
        yield phrase(
            "Anybody with its address can read “%(title)s”: its introduction, the club's name, "
            "and what follows. They are not told who wrote a note, and can open no other hand.",
            title=collection.title,
        )
    for chapter in chapters:
        if not chapter.entry.published:
            yield phrase(
                "%(hand)s becomes public, with its date, every card, and the names %(names)s.",
                hand=chapter.title,
                names=chapter.names,
            )
        for note in chapter.unpublished_notes:
            yield phrase(
                "The note on move %(move)s of “%(hand)s” becomes public: %(text)s",
                move=note.move,
                hand=chapter.title,
                text=note.text,
            )
