"""A game's rule options as form fields."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import Game


def option_fields(game: Game) -> dict[str, forms.Field]:
    return {f"option_{option.key}": _field(option) for option in game.options}


def options_as_initial(options: Options) -> dict[str, Any]:
    return {f"option_{key}": value for key, value in options.items()}


def options_chosen(game: Game, cleaned: Mapping[str, Any]) -> Options:
    """An empty box takes the default, unless the option can be null."""
    return {
        option.key: value
        for option in game.options
        if (value := cleaned[f"option_{option.key}"]) is not None or option.may_be_null
    }


def _field(option: Option) -> forms.Field:
    shared: dict[str, Any] = {
        "label": option.label.say(gettext),
        "help_text": option.help.say(gettext),
        "initial": None if callable(option.default) else option.default,
    }
    if option.choices:
        choices = [(value, name.say(gettext)) for value, name in option.choices.items()]
        return forms.ChoiceField(choices=choices, **shared)
    if option.span:
        low, high = option.span
        return forms.IntegerField(min_value=low, max_value=high, required=False, **shared)
    return forms.BooleanField(required=False, **shared)
