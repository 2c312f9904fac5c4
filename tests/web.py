"""Using pages and routes as a browser or a program would."""

import html
import json
import re

from django.urls import reverse

from ledger.store import new_key


def url(name, *arguments):
    return reverse(name, args=arguments)


def submit(client, address, /, **fields):
    return client.post(address, {"key": new_key(), **fields}, follow=True)


def accept(client, page):
    """Press the button of the preview, if the answer is one."""
    if page.status_code != 409 or "consequences" not in (page.context or ()):
        return page
    sent = [*page.context["sent"], ("accepts", page.context["consequences"].token)]
    fields = {name: [value for key, value in sent if key == name] for name, _ in sent}
    return client.post(page.wsgi_request.get_full_path(), fields, follow=True)


def text_of(response):
    markup = response.content.decode().replace("<wbr>", "")
    words = re.sub(r"<svg.*?</svg>|<[^>]+>", " ", markup, flags=re.DOTALL)
    return " ".join(html.unescape(words).split())


def keyed():
    """The header without which the API takes no write that could count twice."""
    return {"idempotency_key": new_key()}


def api(client, method, path, body=None, **headers):
    """As a careful program would, with a new key. `idempotency_key=""` leaves it out."""
    headers = keyed() | headers
    data = "" if body is None else json.dumps(body)
    return client.generic(method, f"/api/v1/{path}", data, "application/json", headers=headers)
