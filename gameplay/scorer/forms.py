"""The pad's forms. Every tap is sent as one of them, whether or not it was ever on the screen."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.phrases import Phrase
from gameplay.catalogue.card_fields import box_for, card_box, groups_in
from gameplay.matches.regulations import DEPTHS, depths_of
from gameplay.matches.viewer import Viewer
from gameplay.rules.entry import asked_keys, summary_keys
from gameplay.rules.events import MOST_POINTS
from gameplay.rules.protocol import CARD_SHAPES, Event, Game, Key, Rules
from gameplay.scoresheet.forms import MoveForm, PointsForm, seat_field

WINNING_HAND = "winning_hand"
SUMMARY = "summary"


class KeysForm(MoveForm):
    """A box for each key of an event, or of a winning hand."""

    def __init__(self, data: Any, viewer: Viewer, kind: str, keys: Sequence[Key]) -> None:
        self.kind, self.keys = kind, keys
        super().__init__(data, viewer)
        self.auto_id = f"{kind}-%s"

    def own_fields(self) -> dict[str, forms.Field]:
        fields = {}
        for key in self.keys:
            for name, field in self._boxes(key):
                # For the script, which asks before queueing, since the server may be out of reach.
                is_needed = key.required and name == key.name and self.kind != "reveal"
                field.widget.attrs["data-needed"] = is_needed or name == "seat"
                if key.asked_after:
                    field.widget.attrs["data-after"] = json.dumps(key.asked_after)
                fields[name] = field
        return fields

    @property
    def takes_cards(self) -> bool:
        return any(key.shape in (*CARD_SHAPES, "hands") for key in self.keys)

    @property
    def takes_unseen(self) -> bool:
        return any(key.shape.startswith("covered") for key in self.keys)

    def by_key(self) -> list[tuple[Key, list[forms.BoundField]]]:
        return [(key, [self[name] for name, _field in self._boxes(key)]) for key in self.keys]

    def move(self) -> Event:
        # A seat may have no concealed card left to reveal.
        move: Event = {"type": self.kind, **({"cards": ""} if self.kind == "reveal" else {})}
        for key in self.keys:
            if (value := self._value(key)) not in (None, ""):
                move[key.name] = value
        return move

    def _boxes(self, key: Key) -> Iterator[tuple[str, forms.Field]]:
        label, hint = key.label.say(gettext), key.hint.say(gettext) if key.hint else ""
        shared: dict[str, Any] = {"label": label, "help_text": hint, "required": False}
        if key.shape in CARD_SHAPES:
            yield key.name, box_for(key)
        elif key.shape == "seat":
            seats: list[tuple[int | str, str]] = [*enumerate(self.names)]
            seats += [("", key.nobody.say(gettext))] if key.nobody else []
            chips = forms.RadioSelect(attrs={"class": "chips", "data-seats": True})
            yield key.name, forms.TypedChoiceField(
                choices=seats, coerce=int, empty_value=None, widget=chips, **shared
            )  # fmt: skip
        elif key.shape == "number" and key.choices:
            figures = [(figure, name.say(gettext)) for figure, name in key.choices.items()]
            yield key.name, forms.TypedChoiceField(
                choices=figures, coerce=int, empty_value=None, widget=forms.RadioSelect, **shared
            )  # fmt: skip
        elif key.shape == "marks":
            for mark, words in key.choices.items():
                yield f"{key.name}_{mark}", _mark(key, mark, words.say(gettext))
        elif key.shape == "number":
            yield key.name, _number(least=1, **shared)
        elif key.shape == "carry":
            cut = _("The dealer was found by a new cut")
            yield key.name, forms.BooleanField(label=cut, required=False)
        elif key.shape in ("hands", "counts"):
            for seat, name in enumerate(self.names):
                own = {**shared, "label": f"{label} · {name}", "help_text": "" if seat else hint}
                box = card_box(own["label"])
                field = box if key.shape == "hands" else _number(least=0, **own)
                yield f"{key.name}{seat}", _of_seat(field, seat, f"{label} · ")
        else:
            named = key.choices or {code: rule.name for code, rule in self.rules.game.fouls.items()}
            choices = [("", "—"), *((code, name.say(gettext)) for code, name in named.items())]
            yield key.name, forms.ChoiceField(choices=choices, **shared)

    def _value(self, key: Key) -> Any:
        data = self.cleaned_data
        if key.shape in ("hands", "counts"):
            empty = None if key.shape == "hands" else 0
            each = [data[f"{key.name}{seat}"] or empty for seat in range(self.rules.seats)]
            return each if any(each) else None
        if key.shape == "marks":
            return [mark for mark in key.choices if data[f"{key.name}_{mark}"]] or None
        if key.shape == "carry":
            return {} if data[key.name] else None
        if key.shape == "groups" and data[key.name]:
            return groups_in(self.rules.game, key, data[key.name])
        return data[key.name]


class PadPointsForm(PointsForm):
    """Marked so that the script can change the names on its boxes."""

    def own_fields(self) -> dict[str, forms.Field]:
        fields = super().own_fields()
        fields["winner"].widget.attrs["data-seats"] = True
        for seat in range(self.rules.seats):
            _of_seat(fields[f"points{seat}"], seat)
        return fields


class SignForm(MoveForm):
    totals = forms.RegexField(r"^-?[0-9]{1,15}(,-?[0-9]{1,15})*$", max_length=200)

    def own_fields(self) -> dict[str, forms.Field]:
        return {"seat": seat_field(_("Player"), self.names)}

    def totals_seen(self) -> list[int]:
        return [*map(int, self.cleaned_data["totals"].split(","))]


def labels_of(game: Game) -> dict[str, Phrase]:
    """The pad's forms, by the type of tap that each makes."""
    labels = {kind: event.label for kind, event in game.events.items()}
    return labels | {k: DEPTHS[k] for k in (WINNING_HAND, SUMMARY) if k in depths_of(game)}


def keys_of(rules: Rules, kind: str) -> Sequence[Key]:
    if kind == SUMMARY:
        return summary_keys(rules)
    return asked_keys(rules) if kind == WINNING_HAND else rules.game.events[kind].keys


def form_for(kind: str, viewer: Viewer, data: Mapping[str, str] | None = None) -> MoveForm:
    if kind == "result":
        return PadPointsForm(data, viewer)
    keys = keys_of(viewer.match.rules, kind)
    if not viewer.is_referee and data is None:
        keys = [key for key in keys if key.name not in ("hands", "stock")]
    return KeysForm(data, viewer, kind, keys)


def as_fields(move: Event) -> dict[str, str]:
    """What the move's form would hold."""
    fields: dict[str, str] = {}
    for name, value in move.items():
        if name == "deltas":
            fields |= {f"points{seat}": str(points) for seat, points in enumerate(value)}
        elif name not in ("type", "carry", "hands", "stock", WINNING_HAND):
            fields[name] = " / ".join(value) if isinstance(value, list) else str(value)
    return fields


def _of_seat(field: forms.Field, seat: int, before_name: str = "") -> forms.Field:
    field.widget.attrs |= {"data-of-seat": seat, "data-label": before_name}
    return field


def _mark(key: Key, mark: str, label: str) -> forms.BooleanField:
    others = {other for group in key.exclusive if mark in group for other in group} - {mark}
    excluded = json.dumps(sorted(f"{key.name}_{other}" for other in others))
    box = forms.CheckboxInput(attrs={"data-excludes": excluded})
    return forms.BooleanField(label=label, required=False, widget=box)


def _number(least: int, **more: Any) -> forms.IntegerField:
    box = forms.NumberInput(attrs={"inputmode": "numeric"})
    return forms.IntegerField(min_value=least, max_value=MOST_POINTS, widget=box, **more)
