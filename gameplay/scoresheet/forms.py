"""The forms that record a hand. Each gives a record event, and the engine checks it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.phrases import phrase
from frame.refusals import Refused
from frame.uploads import limited_file_field
from gameplay.catalogue.card_drawing import with_card_names
from gameplay.matches.commands import LARGEST_UPLOAD
from gameplay.matches.viewer import Viewer
from gameplay.rules.events import MOST_POINTS
from gameplay.rules.protocol import Event
from ledger.forms import CommandForm, reason_field

# The boxes whose value is a seat.
_SEAT_BOXES = ("seat", "winner", "dealer")


class PointsField(forms.IntegerField):
    """Takes what a Chinese keyboard types: full-width digits and any kind of minus."""

    # A number box would throw such input away before it is sent.
    widget = forms.TextInput(attrs={"autocomplete": "off", "data-points": True})

    def to_python(self, value: Any) -> int | None:
        text = unicodedata.normalize("NFKC", value or "").replace(" ", "")
        return super().to_python(re.sub("^[−–—负]+", "-", text))


def seat_field(label: Any, names: Sequence[str], required: bool = True) -> forms.Field:
    choices: list[tuple[Any, str]] = [("", "—"), *enumerate(names)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=required
    )


def record_field(help_text: Any, **options: Any) -> forms.FileField:
    too_large = _("The file is larger than 2 MiB.")
    return limited_file_field(
        LARGEST_UPLOAD, too_large, label=_("Record file"), help_text=help_text, **options
    )


class SeatedForm(CommandForm):
    """A form whose boxes go by seat. What was typed for a player follows them to another seat."""

    # Who sat where when it was opened.
    seated = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__.lower()}-%s", **kwargs)
        self.rules, self.names = viewer.match.rules, viewer.names
        self.fields.update(self.own_fields())
        self._seated_now = [person.hex for person in viewer.match.people]
        self._seated_before = self.data.get("seated", "").split()
        self.initial["seated"] = " ".join(self._seated_now)

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def reworded(self, refusal: Refused) -> Refused:
        refusal.cause = with_card_names(self.rules.game, refusal.cause)
        return super().reworded(refusal)

    def merge_boxes(self, data: Any, before: dict[str, Any], now: dict[str, Any]) -> None:
        old, new = self._seated_before, self._seated_now
        if old == new or not len(set(old)) == len(old) == len(new):
            super().merge_boxes(data, before, now)
            return
        # Whoever came from another table takes over from one who left.
        newcomers = (seat for seat, person in enumerate(new) if person not in old)
        seats = {
            str(seat): str(new.index(person) if person in new else next(newcomers))
            for seat, person in enumerate(old)
        }
        # The points add up only as a whole, so untouched boxes move too.
        points = {f"points{to}": data.get(f"points{seat}", "") for seat, to in seats.items()}
        data.update(points | {name: seats.get(data.get(name), "") for name in _SEAT_BOXES})


class MoveForm(SeatedForm):
    def move(self) -> Event:
        raise NotImplementedError


class PenaltyForm(MoveForm):
    def own_fields(self) -> dict[str, forms.Field]:
        fouls = [(code, rule.name.say(gettext)) for code, rule in self.rules.game.fouls.items()]
        return {
            "seat": seat_field(_("Player"), self.names),
            "foul": forms.ChoiceField(label=_("Foul"), choices=[("", "—"), *fouls]),
            "reason": reason_field(_("Remark (optional)"), required=False),
        }

    def move(self) -> Event:
        data = self.cleaned_data
        return {"type": "penalty", "seat": data["seat"], "foul": data["foul"]}


class PointsForm(MoveForm):
    def own_fields(self) -> dict[str, forms.Field]:
        return {
            **{
                f"points{seat}": PointsField(
                    label=name, required=False, min_value=-MOST_POINTS, max_value=MOST_POINTS
                )
                for seat, name in enumerate(self.names)
            },
            "winner": seat_field(_("Winner (optional)"), self.names, required=False),
        }

    def move(self) -> Event:
        points = [self.cleaned_data[f"points{seat}"] for seat in range(self.rules.seats)]
        if all(each is None for each in points):
            raise Refused("no_points", phrase("Enter the points. If nobody scored, enter 0."))
        deltas, winner = [each or 0 for each in points], self.cleaned_data["winner"]
        return {"type": "result", "deltas": deltas, "winner": winner}


class CorrectionForm(PointsForm):
    def __init__(self, data: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(data, viewer, **kwargs)
        self.fields["winner"].help_text = _("Left empty, the win goes with the winner's points.")
        if viewer.match.by_totals:
            self.fields["winner"].widget = forms.HiddenInput()
        self.fields["reason"] = reason_field(_("Reason"), required=True)

    def move(self) -> Event:
        move = super().move()
        # Back from a preview puts the stored points in the boxes again, and keeps the reason.
        shown = self._opened.boxes if self._opened else {}
        typed = enumerate(move["deltas"])
        if move["winner"] is None and all(shown.get(f"points{s}") == str(n) for s, n in typed):
            cause = phrase("Nothing was changed. Type the corrected points.")
            raise Refused("same_points", cause)
        return move


class UploadForm(CommandForm):
    record = record_field(_("A *.paiju.jsonl file of at most 2 MiB. All of it goes in, or none."))

    def content(self) -> bytes:
        data: bytes = self.cleaned_data["record"].read(LARGEST_UPLOAD + 1)
        return data


class ReasonForm(CommandForm):
    reason = reason_field(_("Reason"), required=True)
