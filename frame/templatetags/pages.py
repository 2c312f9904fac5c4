from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from frame.line_breaks import words_of
from frame.numbers import decimal, places_for, signed
from frame.paging import ranges_near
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
def places_of(rows: Iterable[object], figure: str) -> int:
    """For `decimal` and `signed`, down one column of a table."""
    return places_for(map(attrgetter(figure), rows))


@register.filter
def unbroken(title: str) -> str:
    """It wraps only between words."""
    words = "<wbr>".join(map(escape, words_of(str(title))))
    return SafeString(f'<span class="unbroken">{words}</span>')


@register.inclusion_tag("frame/pager.html", takes_context=True)
def pager(
    context: template.RequestContext,
    page: "Page[Any]",
    name: str = "page",
    anchor: str = "",
    label: str = "",
) -> dict[str, Any]:
    """`name` and `label` tell a second list on one page from the first."""
    query = context.request.GET.copy()

    def link(number: int, first: int, last: int) -> dict[str, Any]:
        query[name] = str(number)
        address = f"?{query.urlencode()}{anchor}"
        return {"address": address, "number": number, "first": first, "last": last}

    ranges = ranges_near(page) if page.has_other_pages() else []
    links = [link(*each) if each else None for each in ranges]
    return {"links": links, "here": page.number, "label": label}


register.filter(decimal)
register.filter(signed)


@register.inclusion_tag("frame/imprint.html")
def imprint() -> dict[str, str]:
    return {"name": settings.SITE_NAME, "icp_number": settings.ICP_NUMBER}
