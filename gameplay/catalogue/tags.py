"""Cards, drawn once on a page and then used by reference."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from frame.phrases import Phrase
from gameplay.rules.protocol import UNSEEN, Game

register = template.Library()


@register.simple_tag
def card_pictures(game: Game) -> SafeString:
    pictures = [(_id(game, card), mark_safe(game.picture(card))) for card in (*game.kinds, None)]
    shapes = format_html_join("", '<g id="{}">{}</g>', pictures)
    return format_html('<svg class="pictures" aria-hidden="true"><defs>{}</defs></svg>', shapes)


@register.simple_tag
def cards(game: Game, text: str, heads: bool = False) -> SafeString:
    """With `heads`, only the tops, as a fan of cards shows them."""
    return _row(game, [None if c == UNSEEN else c for c in game.split(text)], text, heads)


@register.simple_tag
def card_backs(game: Game, count: int, label: str) -> SafeString:
    return _row(game, [None] * count, label, heads=True)


@register.filter
def at(items: Sequence[object], place: int) -> object:
    return items[place]


@register.filter
def outcome_name(outcome: str, game: Game) -> Phrase:
    return game.outcomes[outcome]


@register.filter
def has_unseen_cards(game: Game) -> bool:
    return any(key.name == "face_down" for key in game.events["reveal"].keys)


@register.filter
def foul_name(code: str, game: Game) -> Phrase:
    return game.fouls[code].name


def _row(game: Game, faces: Sequence[str | None], label: str, heads: bool) -> SafeString:
    width, height, head, detailed, _ = game.card_size
    drawn = format_html_join(
        "",
        '<svg viewBox="0 0 {} {}"><use href="#{}"/></svg>',
        ((width, head if heads else height, _id(game, face)) for face in faces),
    )
    style = "cards" + " heads" * (heads and head < height) + " detailed" * detailed
    style += " backs" * (detailed and not any(faces))
    return format_html('<span class="{}" role="img" aria-label="{}">{}</span>', style, label, drawn)


def _id(game: Game, card: str | None) -> str:
    return f"{game.id}-{'back' if card is None else game.kinds.index(card)}"
