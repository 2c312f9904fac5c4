"""The ways into practice: `{% load practice %}`, and then `practice/start.html` for a button."""

import json

from django import template

from gameplay.practice.switch import practice_games
from gameplay.rules.options import Options

register = template.Library()

register.simple_tag(practice_games)


@register.filter
def as_json(options: Options) -> str:
    return json.dumps(options)
