from collections.abc import Sequence
from fractions import Fraction

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext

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


@register.filter
def exact(points: int | Fraction) -> str:
    """A decimal where two places say it exactly, otherwise a mixed fraction."""
    if points < 0:
        return "−" + exact(-points)
    whole, part = divmod(points, 1)
    if 100 % points.denominator == 0:
        return f"{whole}.{int(part * 100):02}".rstrip("0").rstrip(".")
    return f"{whole}\u00a0{part}" if whole else str(part)
