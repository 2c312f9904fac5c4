from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from gameplay.hand_collections.commands import MOST_HANDS
from gameplay.hand_collections.models import LONGEST_INTRODUCTION, Collection
from gameplay.move_notes.forms import TextField
from ledger.forms import CommandForm


class CollectionForm(CommandForm):
    title = forms.CharField(label=_("The collection's title"), max_length=LONGEST_TITLE)
    introduction = TextField(
        label=_("Introduction"), max_length=LONGEST_INTRODUCTION, required=False
    )


class ChosenHands(forms.Form):
    """The query that the replay and the list of hands send."""

    hand = forms.Field(widget=forms.MultipleHiddenInput)

    def clean_hand(self) -> list[Any]:
        # One too many is enough for the command to refuse.
        hands = self.cleaned_data["hand"][: MOST_HANDS + 1]
        return [forms.UUIDField().clean(each) for each in hands]


class CollectingForm(CommandForm):
    collection = forms.UUIDField(label=_("Add to"), required=False, widget=forms.Select)
    title = forms.CharField(
        label=_("The title, for a new collection"), max_length=LONGEST_TITLE, required=False
    )

    def __init__(self, *args: Any, collections: Iterable[Collection]) -> None:
        super().__init__(*args)
        choices = [(str(each.id), each.title) for each in collections]
        self.fields["collection"].widget.choices = [("", gettext("A new collection")), *choices]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["collection"]) == bool(data["title"]):
            self.add_error(
                "title", gettext("Either choose a collection, or type a new one's title.")
            )


class MovingForm(CommandForm):
    position = forms.IntegerField()
