"""Notes as one reader is shown them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Account, Person
from gameplay.models import MoveNote
from gameplay.move_notes.commands import is_author


class ShownNote(NamedTuple):
    text: str
    # The rest is told only to the club.
    author: str = ""
    is_private: bool = False
    # Though it is not published, a link or a collection has taken it out of the club.
    was_sent: bool = False
    # Its id, for a reader who may change it.
    to_change: UUID | None = None


# By move, counted from 1.
ShownNotes = Mapping[int, Sequence[ShownNote]]


def shown_notes(by_move: Mapping[int, Sequence[MoveNote]], member: str | None = None) -> ShownNotes:
    shown = each_shown([note for notes in by_move.values() for note in notes], member)
    return {move: [shown[note.id] for note in notes] for move, notes in by_move.items()}


def each_shown(notes: Sequence[MoveNote], member: str | None) -> dict[UUID, ShownNote]:
    """`member` is the reader, if they are of the notes' club."""
    if not (member and notes):
        return {note.id: ShownNote(note.text) for note in notes}
    club, authors = notes[0].club, authors_of(notes)
    is_organizer = permissions.may(member, May.ORGANIZE, club)
    is_open = not permissions.is_closed(club)
    return {
        note.id: ShownNote(
            note.text,
            authors[note.id],
            note.release is None,
            note.release is not None and not note.published,
            note.id if is_organizer or (is_open and is_author(member, note)) else None,
        )
        for note in notes
    }


def authors_of(notes: Sequence[MoveNote]) -> dict[UUID, str]:
    """For one club's notes: a member's name, or else the username of one of the staff."""
    if not notes:
        return {}
    aliases = aliases_of(notes[0].club)
    people = Person.objects.in_bulk({aliases[note.person] for note in notes if note.person})
    accounts = Account.objects.in_bulk({note.author_id for note in notes if note.author_id})

    def author_of(note: MoveNote) -> str:
        if note.person and (person := people.get(aliases[note.person])):
            return person.name
        if note.author_id in accounts:
            return accounts[note.author_id].username
        return _("From a record file") if note.upload else ""

    return {note.id: author_of(note) for note in notes}
