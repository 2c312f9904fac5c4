"""A game's rule options as form fields."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from frame.refusals import Refused
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import Game


class NumbersField(forms.CharField):
    """An option that is a list of numbers, with any marks between them."""

    def __init__(self, option: Option, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=100, **kwargs)
        self.option = option

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[int] | None:
        text = unicodedata.normalize("NFKC", super().clean(self.prepare_value(value)))
        parts = [part for part in re.split(r"[\s,、/;]+", text) if part]
        if not parts:
            return None
        try:
            self.option.check([int(part) if part.isdecimal() else part for part in parts])
        except Refused as refusal:
            raise forms.ValidationError(refusal.say(gettext)) from None
        return [int(part) for part in parts]


def option_fields(game: Game) -> dict[str, forms.Field]:
    return {f"option_{option.key}": field_for(option) for option in game.options}


def style_fields(game: Game) -> list[str]:
    """The names of those that a form shows at its top, and never folds away."""
    return [f"option_{option.key}" for option in game.options if option.names_the_game]


def options_as_initial(options: Options) -> dict[str, Any]:
    return {f"option_{key}": value for key, value in options.items()}


def options_chosen(game: Game, cleaned: Mapping[str, Any]) -> Options:
    """An empty box takes the default, unless the option can be null."""
    return {
        option.key: value
        for option in game.options
        if (value := cleaned[f"option_{option.key}"]) is not None or option.may_be_null
    }


def field_for(option: Option) -> forms.Field:
    shared: dict[str, Any] = {
        "label": option.label.say(gettext),
        "help_text": option.help.say(gettext),
        "initial": None if callable(option.default) else option.default,
    }
    if option.choices:
        choices = [(value, name.say(gettext)) for value, name in option.choices.items()]
        if option.is_list:
            boxes = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, widget=boxes, required=False, **shared
            )
        coerce: Any = type(option.default)
        return forms.TypedChoiceField(choices=choices, coerce=coerce, **shared)
    if option.is_list:
        return NumbersField(option, **shared)
    if option.span:
        low, high = option.span
        return forms.IntegerField(min_value=low, max_value=high, required=False, **shared)
    return forms.BooleanField(required=False, **shared)
