"""Parts of a page that are drawn once, for a long list of which few rows change at a time."""

from functools import partial

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from frame.jsonlines import MIB
from ledger.feed.caching import Cache

register = template.Library()

_drawn: Cache[SafeString] = Cache(4 * MIB, len)


@register.simple_tag
def include_kept(name: str, **values: object) -> SafeString:
    """As `include … only`. The values are plain data, and are all that the copy goes by."""
    key = (name, get_language(), msgspec.msgpack.encode(values, enc_hook=repr))
    return _drawn.get(key, tuple, partial(render_to_string, name, values))
