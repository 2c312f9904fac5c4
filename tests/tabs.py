"""A page left open in a browser: its forms are sent later, exactly as they were served."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    attributes: dict
    # The attributes of each input, select and textarea, with what it would send as `sends`.
    controls: list = field(default_factory=list)
    # The attributes of each submit button, with its `text`.
    buttons: list = field(default_factory=list)

    @property
    def values(self):
        found = {}
        for control in self.controls:
            if "name" in control and "disabled" not in control and control["sends"] is not None:
                found.setdefault(control["name"], []).append(control["sends"])
        return found


class _Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._form, self._open, self._elsewhere = [], None, None, []
        self.feed(page)
        for button in self._elsewhere:
            (own,) = [form for form in self.forms if form.attributes.get("id") == button["form"]]
            own.buttons.append(button)

    def handle_starttag(self, tag, pairs):
        given = {name: value or "" for name, value in pairs} | {"tag": tag}
        if tag == "form":
            self._form = Form(given)
            self.forms.append(self._form)
        elif tag == "button" and given.get("type", "submit") == "submit":
            self._open = given | {"text": ""}
            if self._form or "form" in given:
                (self._elsewhere if "form" in given else self._form.buttons).append(self._open)
        elif self._form and tag == "input":
            ticks = given.get("type") in ("checkbox", "radio")
            value = given.get("value", "on" if ticks else "")
            is_sent = "checked" in given if ticks else given.get("type") != "file"
            self._form.controls.append(given | {"sends": value if is_sent else None})
        elif self._form and tag in ("select", "textarea"):
            self._open = given | {"sends": "" if tag == "textarea" else None}
            self._form.controls.append(self._open)
        elif (
            tag == "option" and self._open and (self._open["sends"] is None or "selected" in given)
        ):
            self._open["sends"] = given.get("value", "")

    def handle_data(self, data):
        if self._open and self._open["tag"] == "button":
            self._open["text"] += data
        elif self._open and self._open["tag"] == "textarea":
            self._open["sends"] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("button", "select", "textarea"):
            self._open = None


def forms_in(page):
    """Those that POST."""
    return [form for form in _Reader(page).forms if form.attributes.get("method") == "post"]


class Tab:
    def __init__(self, client, address, response=None):
        self.client, self.address = client, address
        self.response = response or client.get(address)
        self.forms = forms_in(self.response.content.decode())

    def form(self, press=None):
        """The one with a button that begins with `press`, or else the first that has a key."""
        for form in self.forms:
            for button in form.buttons:
                if button["text"].strip().startswith(press) if press else "key" in form.values:
                    return form, button
        raise AssertionError(f"no form with the button {press!r}")

    def box(self, name, press=None):
        return ",".join(self.form(press)[0].values.get(name, ()))

    def send(self, press=None, **typed):
        """Gives the tab that follows. This one stays as it was. None unticks a box."""
        form, button = self.form(press)
        pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
        data = {k: v for k, v in (form.values | pressed | typed).items() if v is not None}
        address = urljoin(self.address, form.attributes.get("action", ""))
        response = self.client.post(address, data, follow=True)
        return Tab(self.client, [(address, 0), *response.redirect_chain][-1][0], response)
