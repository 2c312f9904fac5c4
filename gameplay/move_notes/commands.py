"""Each locks the club. A match's answer would have its `seq`, which can betray a hidden foul."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_paragraphs
from gameplay.matches.club_hands import ClubHand, ended_hand
from gameplay.matches.notes import LONGEST_NOTE, check_count, positions_in
from gameplay.matches.queries import match_of
from gameplay.models import MoveNote
from ledger.store import Answer, CommandContext, Ledger, execute


def write_note(ctx: CommandContext, match_id: UUID, hand: UUID, move: int, text: str) -> Answer:
    club = match_of(match_id).club
    require_writer(ctx.actor, club)
    wording = _wording(text)

    def decide(ledger: Ledger) -> Answer:
        place = _place(ended_hand(club, hand, match_id), move)
        check_count(MoveNote.objects.filter(hand=hand).count() + 1)
        note = MoveNote.objects.create(
            club=club,
            match=match_id,
            hand=hand,
            text=wording,
            author_id=permissions.account_id(ctx.actor),
            person=permissions.person_of(ctx.actor, club),
            **place,
        )
        return {"id": note.id}

    return execute(ctx, club, ("write_note", hand, move, wording), decide)


def change_note(ctx: CommandContext, note_id: UUID, text: str, move: int | None = None) -> Answer:
    """Without `move` it stays where it is. What an author changes is the club's own again."""
    club, wording = note_to_change(ctx.actor, note_id).club, _wording(text)

    def decide(ledger: Ledger) -> None:
        note = get_object_or_404(MoveNote, id=note_id)
        hand = ended_hand(club, note.hand)
        changes = {"text": wording, **({} if move is None else _place(hand, move))}
        if all(getattr(note, name) == value for name, value in changes.items()):
            return
        if not permissions.may(ctx.actor, May.ORGANIZE, club):
            changes |= {"published": False, "release": None}
        MoveNote.objects.filter(id=note_id).update(**changes)

    return execute(ctx, club, ("change_note", note_id, wording, move), decide)


def remove_note(ctx: CommandContext, note_id: UUID) -> Answer:
    def decide(ledger: Ledger) -> None:
        MoveNote.objects.filter(id=note_id).delete()

    return execute(ctx, note_to_change(ctx.actor, note_id).club, ("remove_note", note_id), decide)


def publish_notes(ctx: CommandContext, club: UUID, published: Mapping[UUID, bool]) -> Answer:
    """Taking one back also takes it out of every shared link and published collection."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        notes = MoveNote.objects.filter(club=club)
        chosen = notes.filter(id__in=[note for note in published if published[note]])
        release(chosen)
        chosen.update(published=True)
        withdrawn = notes.filter(id__in=[note for note in published if not published[note]])
        withdrawn.update(published=False, release=None)

    return execute(ctx, club, ("publish_notes", sorted(published.items())), decide)


def release(notes: Iterable[MoveNote]) -> list[str]:
    """Within an organizer's command. It gives what a link or a collection lists to show them."""
    releases = []
    for note in notes:
        if note.release is None:
            note.release = uuid4()
            note.save(update_fields=["release"])
        releases.append(str(note.release))
    return releases


def require_writer(actor: str, club: UUID) -> None:
    permissions.require(actor, May.SEE_CLUB, club)
    permissions.require_open(club)


def note_to_change(actor: str, note_id: UUID) -> MoveNote:
    note = get_object_or_404(MoveNote, id=note_id)
    require_writer(actor, note.club)
    if is_author(actor, note) or permissions.may(actor, May.ORGANIZE, note.club):
        return note
    raise PermissionDenied(_("Only its author or an organizer can change a note."))


def is_author(actor: str, note: MoveNote) -> bool:
    return note.author_id is not None and note.author_id == permissions.account_id(actor)


def _wording(text: str) -> str:
    if wording := clean_paragraphs(text, LONGEST_NOTE):
        return wording
    raise Refused("empty", phrase("A note can't be empty."))


def _place(hand: ClubHand, move: int) -> dict[str, Any]:
    moves = hand.recorded.moves
    if not 1 <= move <= len(moves):
        cause = phrase("This hand has only moves 1 to %(last)s.", last=len(moves))
        raise Refused("no_such_move", cause)
    return {"move": move, "position": positions_in(moves[:move])[-1], "event": moves[move - 1]}
