"""The forms that record a hand. Each gives a record event, and the engine checks it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.jsonlines import read_object
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.card_boxes import CARD_SHAPES, box_for, card_box, groups_in
from gameplay.commands import LARGEST_UPLOAD
from gameplay.rules.events import MOST_POINTS
from gameplay.rules.protocol import Event, EventType, Key, Rules
from ledger.forms import CommandForm, reason_field


class PointsField(forms.IntegerField):
    """Takes what a Chinese keyboard types: full-width digits and any kind of minus."""

    # A number box would throw such input away before it is sent.
    widget = forms.TextInput(attrs={"autocomplete": "off", "data-points": True})

    def to_python(self, value: Any) -> int | None:
        text = unicodedata.normalize("NFKC", value or "").replace(" ", "")
        return super().to_python(re.sub("^[−–—负]+", "-", text))


class MoveForm(CommandForm):
    def __init__(self, *args: Any, rules: Rules, names: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, auto_id=f"{type(self).__name__.lower()}-%s", **kwargs)
        self.rules = rules
        self.names = names
        self.fields.update(self.own_fields())

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def move(self) -> Event:
        raise NotImplementedError

    def keys_of(self, kind: str) -> dict[str, Key]:
        return {key.name: key for key in self.rules.game.events[kind].keys}

    @property
    def only_taps(self) -> bool:
        """Faces of pips are all on the keys, while other games' cards may be quicker typed."""
        return self.rules.game.card_size.detailed

    def seat_field(self, label: Any, required: bool = True) -> forms.Field:
        choices: list[tuple[Any, str]] = [("", "—"), *enumerate(self.names)]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, empty_value=None, required=required
        )


class TapForm(MoveForm):
    """A button of the pad, which carries its whole event."""

    event = forms.CharField()

    def move(self) -> Event:
        return read_object(self.cleaned_data["event"], None)


class DealForm(MoveForm):
    def own_fields(self) -> dict[str, forms.Field]:
        keys = self.keys_of("deal")
        fields = {
            "dealer": self.seat_field(_("Dealer")),
            "afresh": forms.BooleanField(
                label=_("The dealer was found by a new cut"), required=False
            ),
        }
        if "hands" in keys:
            for seat, name in enumerate(self.names):
                fields[f"hand{seat}"] = card_box(name, only_taps=self.only_taps)
        if "stock" in keys:
            fields["stock"] = box_for(keys["stock"], self.only_taps)
        return fields

    def card_fields(self) -> list[forms.BoundField]:
        return [field for field in self if "data-cards" in field.field.widget.attrs]

    def has_cards(self) -> bool:
        return any(field.value() for field in self.card_fields())

    def move(self) -> Event:
        data = self.cleaned_data
        hands = [data.get(f"hand{seat}") or None for seat in range(self.rules.seats)]
        return {
            "type": "deal",
            "dealer": data["dealer"],
            "hands": hands if any(hands) else None,
            "stock": data.get("stock") or None,
            "carry": {} if data["afresh"] else None,
        }


class RevealForm(MoveForm):
    def own_fields(self) -> dict[str, forms.Field]:
        hint = _("What the player still holds: not the laid cards, and not the winning card.")
        fields = {
            "seat": self.seat_field(_("Player")),
            "cards": card_box(_("Concealed cards"), hint, self.only_taps),
        }
        for name, key in self.keys_of("reveal").items():
            if name == "face_down" or key.hint:
                fields[name] = box_for(key, self.only_taps)
        return fields

    def ask_only_face_down(self) -> None:
        """For when every hand has been played out."""
        if not self["cards"].value():
            del self.fields["cards"]

    def move(self) -> Event:
        data = self.cleaned_data
        shown = {"cards": data["cards"], "face_down": data.get("face_down") or None}
        return {"type": "reveal", "seat": data["seat"], **shown}


class AsPlayedForm(MoveForm):
    """Any move at all, so that a foul can be recorded as it was played."""

    def kinds(self) -> dict[str, EventType]:
        return {
            name: kind
            for name, kind in self.rules.game.events.items()
            if name not in ("deal", "reveal", "penalty", "result")
        }

    def own_fields(self) -> dict[str, forms.Field]:
        kinds = self.kinds()
        fields: dict[str, forms.Field] = {
            "seat": self.seat_field(_("Player"), required=False),
            "type": forms.ChoiceField(
                label=_("Move"),
                choices=[(name, kind.label.say(gettext)) for name, kind in kinds.items()],
            ),
        }
        for key in (key for kind in kinds.values() for key in kind.keys):
            label = key.label.say(gettext)
            if key.shape in CARD_SHAPES and key.name not in self.keys_of("deal"):
                fields[key.name] = box_for(key, self.only_taps)
            elif key.shape == "number":
                fields[key.name] = forms.IntegerField(label=label, required=False, min_value=1)
        return fields

    def move(self) -> Event:
        data = self.cleaned_data
        move = {"type": data["type"]}
        for key in self.rules.game.events[data["type"]].keys:
            value = data.get(key.name)
            if value not in (None, ""):
                is_groups = key.shape == "groups"
                move[key.name] = groups_in(self.rules.game, key, value) if is_groups else value
            elif key.required:
                cause = phrase("Fill in “%(field)s” for this move.", field=key.label)
                raise Refused("missing_key", cause)
        return move


class TappedForm(AsPlayedForm):
    """A move that can be made in too many ways to have a button for each."""

    def kinds(self) -> dict[str, EventType]:
        return {name: kind for name, kind in super().kinds().items() if kind.tapped_in}

    def own_fields(self) -> dict[str, forms.Field]:
        fields = super().own_fields()
        fields["type"].widget = forms.HiddenInput()
        return fields


class PenaltyForm(MoveForm):
    def own_fields(self) -> dict[str, forms.Field]:
        fouls = [(code, rule.name.say(gettext)) for code, rule in self.rules.game.fouls.items()]
        return {
            "seat": self.seat_field(_("Player")),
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
            "winner": self.seat_field(_("Winner (optional)"), required=False),
        }

    def move(self) -> Event:
        points = [self.cleaned_data[f"points{seat}"] for seat in range(self.rules.seats)]
        if all(each is None for each in points):
            raise Refused("no_points", phrase("Enter the points. If nobody scored, enter 0."))
        deltas, winner = [each or 0 for each in points], self.cleaned_data["winner"]
        if winner is not None and deltas[winner] < 0:
            raise Refused(
                "bad_winner", phrase("The winner can't have lost points. Check the signs.")
            )
        return {"type": "result", "deltas": deltas, "winner": winner}


class UploadForm(CommandForm):
    record = forms.FileField(
        label=_("Record file"),
        help_text=_("A *.paiju.jsonl file of at most 2 MiB. All of it goes in, or none."),
        widget=forms.FileInput(
            attrs={
                "data-limit": LARGEST_UPLOAD,
                "data-too-large": _("The file is larger than 2 MiB."),
            }
        ),
    )

    def content(self) -> bytes:
        data: bytes = self.cleaned_data["record"].read(LARGEST_UPLOAD + 1)
        return data


class ReasonForm(CommandForm):
    reason = reason_field(_("Reason"), required=True)
