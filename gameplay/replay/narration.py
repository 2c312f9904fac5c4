"""Sentences in which tiles are drawn, since their digits mean little to a player."""

import re
from collections.abc import Container, Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from frame.phrases import Phrase
from gameplay.catalogue.card_fields import CARD_SHAPES
from gameplay.catalogue.tags import cards
from gameplay.rules.events import event_type, tell
from gameplay.rules.protocol import Event, Game

# No name holds a control character.
_MARKED = re.compile("\x02(.*?)\x03")


def told_with_cards(game: Game, event: Event) -> Phrase:
    keys = event_type(game, event["type"]).keys
    names = [key.name for key in keys if key.shape in CARD_SHAPES]
    return tell(game, _marked(event, names))


def say_with_cards(game: Game, told: Phrase, names: Sequence[str]) -> SafeString:
    """A game's own phrases call their tiles `cards`."""
    said = Phrase(told.text, _marked(dict(told.values), ["cards"])).say(gettext, names)
    parts = _MARKED.split(said)
    # A card that is one character reads better as that character.
    if not game.card_size.detailed:
        return escape("".join(parts))
    drawn = (cards(game, part, True) if n % 2 else escape(part) for n, part in enumerate(parts))
    return mark_safe("".join(drawn))


def _marked(values: Event, keys: Container[str]) -> Event:
    def mark(value: str | list[str]) -> str | list[str]:
        if isinstance(value, list):
            return [f"\x02{group}\x03" for group in value]
        return value if not value or _MARKED.match(value) else f"\x02{value}\x03"

    return {key: mark(value) if key in keys else value for key, value in values.items()}
