"""Cards, drawn once on a page and then used by reference: in a row, or inside a sentence."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from frame.phrases import Phrase, phrase
from gameplay.rules.card_text import Cards, replace_cards
from gameplay.rules.protocol import UNSEEN, Game
from gameplay.rules.registry import GAMES

# No name holds a control character.
_MARKED = re.compile("\x02(.*?)\x03")


def pictures(game: Game, indexed: bool = False) -> SafeString:
    """With `indexed`, a reader of another language than Chinese gets help in each corner."""
    return _pictures(game.id, indexed and not get_language().startswith("zh"))


@cache
def _pictures(game_id: str, indexed: bool) -> SafeString:
    game = GAMES[game_id]

    def face(card: str | None) -> str:
        return game.picture(card) + (game.corner_index(card) if card and indexed else "")

    drawn = [(_id(game, card), mark_safe(face(card))) for card in (*game.kinds, None)]
    shapes = format_html_join("", '<g id="{}">{}</g>', drawn)
    return format_html('<svg class="pictures" aria-hidden="true"><defs>{}</defs></svg>', shapes)


def row(game: Game, cards: str, heads: bool = False) -> SafeString:
    """With `heads`, only the tops, as a fan of cards shows them."""
    return _row(game.id, tuple(game.split(cards)), heads, "", get_language())


def backs(game: Game, count: int, label: str, heads: bool = True) -> SafeString:
    return _row(game.id, (UNSEEN,) * count, heads, label, get_language())


def with_card_names(game: Game, told: Phrase) -> Phrase:
    """For where only text can stand."""
    return replace_cards(told, lambda cards: _names(game, game.split(cards)))


def say_with_cards(game: Game, told: Phrase, names: Sequence[str] = ()) -> SafeString:
    parts = _MARKED.split(replace_cards(told, _marked).say(gettext, names))
    return mark_safe(
        "".join(
            _in_a_sentence(game, part) if n % 2 else escape(part) for n, part in enumerate(parts)
        )
    )


def _marked(cards: Cards) -> str:
    return f"\x02{cards}\x03" if cards else ""


def _in_a_sentence(game: Game, cards: str) -> SafeString:
    each = game.split(cards)
    names = _names(game, each)
    # A card by itself is named as well as drawn.
    is_named = isinstance(names, Phrase) and len(each) == 1 and cards != UNSEEN
    return format_html(
        '<span class="in-text" aria-hidden="true">{}</span><span class="{}">{}</span>',
        row(game, cards, heads=True),
        "card-name" if is_named else "unseen",
        _said(names),
    )


@lru_cache(maxsize=4096)
def _row(
    game_id: str, cards: tuple[str, ...], heads: bool, label: str, language: str
) -> SafeString:
    game = GAMES[game_id]
    size = game.card_size
    faces = [None if card == UNSEEN else card for card in cards]
    drawn = format_html_join(
        "",
        '<svg viewBox="0 0 {} {}"><use href="#{}"/></svg>',
        ((size.width, size.head if heads else size.height, _id(game, face)) for face in faces),
    )
    style = "cards" + " heads" * (heads and size.head < size.height) + " detailed" * size.detailed
    style += " squares" * (size.width == size.height)
    label = label or _said(_names(game, cards))
    return format_html('<span class="{}" role="img" aria-label="{}">{}</span>', style, label, drawn)


def _names(game: Game, cards: Sequence[str]) -> Phrase | str:
    names = [phrase("face down") if card == UNSEEN else game.card_name(card) for card in cards]
    return phrase("%(items)s", items=names) if all(names) else "".join(cards)


def _said(names: Phrase | str) -> str:
    return names.say(gettext) if isinstance(names, Phrase) else names


def _id(game: Game, card: str | None) -> str:
    return f"{game.id}-{'back' if card is None else game.kinds.index(card)}"
