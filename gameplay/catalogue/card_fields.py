"""Boxes that cards are tapped or typed into, for the keys of an event or of a claim."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext

from gameplay.rules.events import LONGEST_CARDS
from gameplay.rules.protocol import Game, Key

CARD_SHAPES = ("card", "cards", "covered_card", "covered_cards", "groups")


def card_box(label: Any, help_text: Any = "", only_taps: bool = False) -> forms.CharField:
    """With `only_taps` a phone keeps its own keyboard away, which would cover the keys."""
    attrs = {"data-cards": True, "autocomplete": "off"} | (
        {"inputmode": "none"} if only_taps else {}
    )
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=LONGEST_CARDS,
        widget=forms.TextInput(attrs=attrs),
    )


def box_for(key: Key, only_taps: bool) -> forms.CharField:
    hint = key.hint.say(gettext) if key.hint else ""
    if key.shape == "groups" and not key.group_size:
        return card_box(key.label.say(gettext), gettext("Put a / between them."))
    return card_box(key.label.say(gettext), hint, only_taps)


def groups_in(game: Game, key: Key, text: str) -> list[str]:
    parts = [part for part in re.split(r"[/／|;；]", text) if part.strip()]
    if size := key.group_size:
        cards = game.split(game.spell(" ".join(parts)))
        return [game.spell(" ".join(cards[at : at + size])) for at in range(0, len(cards), size)]
    words = re.split(r"[\s,，、]+", text)
    # Spaces part the groups too, where they don't part single cards.
    if len(parts) == 1 and all(len(game.split(game.spell(word))) > 1 for word in words):
        return words
    return parts
