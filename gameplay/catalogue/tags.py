"""Cards and tables in templates: `{% load cards %}`."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from frame.phrases import Phrase
from gameplay.catalogue import card_drawing, table_drawing
from gameplay.rules.protocol import Game

register = template.Library()

register.simple_tag(card_drawing.pictures, name="card_pictures")
register.simple_tag(card_drawing.row, name="cards")
register.simple_tag(card_drawing.backs, name="card_backs")
register.simple_tag(table_drawing.draw_table)
register.simple_tag(table_drawing.draw_outlook)


@register.simple_tag(takes_context=True)
def say_with_cards(context: template.Context, told: Phrase) -> SafeString:
    return card_drawing.say_with_cards(context["game"], told, context["names"])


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
