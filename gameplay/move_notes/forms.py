from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.queries import names_of
from frame.phrases import phrase
from gameplay.catalogue.card_drawing import with_card_names
from gameplay.matches.club_hands import ClubHand, standing_hand
from gameplay.matches.notes import LONGEST_NOTE, club_notes_on, place_notes
from gameplay.models import MoveNote
from gameplay.rules.events import tell
from ledger.forms import CommandForm
from ledger.versions import Premise


class TextField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> str:
        # A browser counts a line end as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(CommandForm):
    move = forms.IntegerField(label=_("On which move"), widget=forms.Select)
    text = TextField(label=_("Your note"), max_length=LONGEST_NOTE)

    def __init__(self, *args: Any, hand: ClubHand, is_displaced: bool = False, **more: Any) -> None:
        super().__init__(*args, rests_on=partial(_of_moves, hand.match.club, hand.id), **more)
        game, names = hand.match.rules.game, names_of(hand.match.people)
        choices: list[tuple[object, str]] = [
            (number, f"{number}. {with_card_names(game, tell(game, move)).say(gettext, names)}")
            for number, move in enumerate(hand.recorded.moves if hand.has_ended else (), 1)
        ]
        if is_displaced:
            choices.insert(0, ("", gettext("None for now")))
        self.fields["move"].widget.choices = choices
        self.fields["move"].required = not is_displaced


class PublishingForm(CommandForm):
    published = forms.TypedMultipleChoiceField(
        label=_("The notes to publish"),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, hand: ClubHand, notes: Sequence[MoveNote]) -> None:
        ticked = [str(note.id) for note in notes if note.published]
        super().__init__(*args, initial={"published": ticked}, rests_on=partial(of_notes, hand))
        told = gettext("Move %(move)s: %(text)s")
        self.fields["published"].choices = [  # type: ignore[attr-defined]
            (str(note.id), told % {"move": note.move, "text": note.text}) for note in notes
        ]


def of_notes(hand: ClubHand) -> list[Premise]:
    """For a form that lets them out of the club: the organizer must have read these very words."""
    notes = place_notes(hand.recorded, club_notes_on([hand.id])).on_moves
    read = [(note.id, note.move, note.text, note.published) for note in notes]
    return [Premise(phrase("The list of this hand's notes"), "", read)]


def _of_moves(club: UUID, hand_id: UUID) -> list[Premise]:
    hand = standing_hand(club, hand_id)
    moves = hand.recorded.moves if hand.has_ended else []
    return [Premise(phrase("The record of this hand"), "", moves)]
