from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frame.phrases import Phrase
from gameplay.replay import chain, narration
from gameplay.rules.protocol import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def say_with_cards(context: template.Context, told: Phrase) -> SafeString:
    return narration.say_with_cards(context["game"], told, context["names"])


@register.inclusion_tag("replay/chain.html")
def end_to_end(game: Game, tiles: Sequence[tuple[str, bool]], label: str) -> dict[str, Any]:
    size = game.card_size
    width, length = size.width, size.height - size.foot
    laid = list(chain.wind(tiles, width, length))
    return {
        "game": game,
        "label": label,
        "tiles": [(each, game.kinds.index(each.tile)) for each in laid],
        "width": width,
        "length": length,
        "across": chain.span(width, length),
        "down": laid[-1].y + length / 2,
    }


@register.simple_tag(takes_context=True)
def leads_to(context: template.Context, control: str) -> SafeString:
    """The attributes of a link that the script points elsewhere at each step."""
    place = context["jumps"].get(control)
    if place is None:
        return format_html('data-jump="{}" role="link" aria-disabled="true"', control)
    address = f"{context['base']}{place}{context['query']}"
    return format_html('data-jump="{}" data-place="{}" href="{}"', control, place, address)
