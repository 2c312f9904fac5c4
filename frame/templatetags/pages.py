from collections.abc import Sequence
from fractions import Fraction

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from frame.numbers import exact
from frame.phrases import Phrase

register = template.Library()


@register.filter
def say(value: object, names: Sequence[str] = ()) -> str:
    if value is None:
        return ""
    return value.say(gettext, names) if isinstance(value, Phrase) else str(value)


@register.filter
def current(here: object, link: object) -> str:
    return SafeString(' aria-current="true"' if here == link else "")


@register.filter
def signed(points: int | Fraction) -> str:
    return ("+" if points > 0 else "") + exact(points)


register.filter(exact)
