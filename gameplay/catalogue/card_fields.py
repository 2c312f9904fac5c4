"""Boxes that cards are tapped or typed into, for the keys of an event or of a claim."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext

from gameplay.rules.events import LONGEST_CARDS
from gameplay.rules.protocol import Game, Key


def card_box(label: Any, help_text: Any = "") -> forms.CharField:
    # A phone's own keyboard would cover the card keys.
    attrs = {"data-cards": True, "autocomplete": "off", "inputmode": "none"}
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=LONGEST_CARDS,
        widget=forms.TextInput(attrs=attrs),
    )


def box_for(key: Key) -> forms.CharField:
    return card_box(key.label.say(gettext), key.hint.say(gettext) if key.hint else "")


def groups_in(game: Game, key: Key, text: str) -> list[str]:
    cards, size = game.split(game.spell(re.sub("[/／|;；]", " ", text))), key.group_size
    return [game.spell(" ".join(cards[at : at + size])) for at in range(0, len(cards), size)]
