"""The replay's panel for the club: writing a note, and what an organizer can do with the hand."""

from typing import NamedTuple
from uuid import UUID

from clubs.access import permissions
from clubs.access.permissions import May
from frame.phrases import Phrase
from gameplay.matches.club_hands import standing_hand
from gameplay.matches.notes import PlacedNotes
from gameplay.matches.viewer import Viewer
from gameplay.move_notes.forms import NoteForm
from gameplay.move_notes.showing import ShownNote, each_shown
from gameplay.rules.events import tell


class WritingPanel(NamedTuple):
    hand: UUID
    form: NoteForm
    # Each with the number of the move that it was written on, and that move.
    displaced: list[tuple[int, Phrase, ShownNote]]
    may_organize: bool


def writing_panel(
    viewer: Viewer, number: int, move: int, notes: PlacedNotes
) -> WritingPanel | None:
    """None where this reader can't write."""
    club, recorded = viewer.match.club, viewer.hand_numbered(number)
    if not viewer.is_of_club or recorded.in_progress or permissions.is_closed(club):
        return None
    game, shown = viewer.match.rules.game, each_shown(notes.displaced, viewer.actor)
    return WritingPanel(
        recorded.id,
        NoteForm(hand=standing_hand(club, recorded.id), initial={"move": move}),
        [(note.move, tell(game, note.event), shown[note.id]) for note in notes.displaced],
        permissions.may(viewer.actor, May.ORGANIZE, club),
    )
