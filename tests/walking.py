"""Visiting every page, route and download, to search what they say."""

import html
import io
import re
import zipfile
from collections import Counter, deque
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

from django.urls import URLResolver, get_resolver

# The same for everyone, and slow.
_FIXED = ("/static/", "/rules/", "/calculator/", "/api/v1/schema/", "/api/v1/docs/")
_IDS_AND_NUMBERS = re.compile(r"[0-9a-f-]{32,36}|\d+|(?<=sort=)[^&]*")
_MOST_ALIKE = 2


def addresses(**ids):
    """One for each route. A parameter that is not given gets a new id, or 1."""

    def filled(found):
        return str(ids.get(found[2], uuid4() if found[1] == "uuid" else 1))

    found = ("/" + re.sub(r"<(\w+):(\w+)>", filled, route) for route in routes())
    return [address for address in found if not address.startswith(_FIXED)]


def crawl(client, starts):
    """What each address says, and each that a page links to: a few of every kind."""
    read, alike, waiting = {}, Counter(), deque(starts)
    while waiting:
        address = waiting.popleft()
        kind = _IDS_AND_NUMBERS.sub("#", address)
        if address in read or address.startswith(_FIXED) or alike[kind] == _MOST_ALIKE:
            continue
        response = client.get(address, follow=True)
        assert response.status_code < 500, address
        alike[kind] += 1
        read[address] = text_in(response)
        for link in re.findall(r'(?:href|hx-get)="([^"#]+)', read[address]):
            if not urlsplit(link).scheme:
                waiting.append(urljoin(address, link))
    return read


def text_in(response):
    return text_of_bytes(response.getvalue()) + str(response.headers)


def text_of_bytes(data):
    """With a workbook or an archive unpacked, and HTML's and JSON's escapes undone."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            return "".join(name + text_of_bytes(packed.read(name)) for name in packed.namelist())
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8", "replace")
    text = text.replace("<wbr>", "")
    return re.sub(r"\\+u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), html.unescape(text))


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)
