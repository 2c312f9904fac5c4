"""Messages that are translated when shown, so that pure code can build them."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Translate = Callable[[str], str]

# The wide space, and rare Chinese characters: private ones, and those newer than this Python.
_IN_NAMES = re.compile("[\u3000\ue000-\uf8ff\U00020000-\U0002fffd\U00030000-\U0003fffd]")

LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class Who:
    """A seat inside a phrase. It is said as the player's name where that is known."""

    seat: int


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    values: Mapping[str, object]

    def say(self, translate: Translate = str, names: Sequence[str] = ()) -> str:
        text = translate(self.text)
        if not self.values:
            return text
        return text % {key: _said(value, translate, names) for key, value in self.values.items()}


def phrase(text: str, /, **values: object) -> Phrase:
    """Mark `text` for translation. A value may be a phrase, a `Who`, or a list of values."""
    return Phrase(text, values)


def to_json(value: object) -> Any:
    """A phrase as plain data, to be stored now and said later."""
    if isinstance(value, Phrase):
        return {"text": value.text, "values": {k: to_json(v) for k, v in value.values.items()}}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return value if isinstance(value, int) else str(value)


def from_json(data: Any) -> Any:
    if isinstance(data, list):
        return [from_json(item) for item in data]
    if isinstance(data, dict):
        return Phrase(data["text"], {k: from_json(v) for k, v in data["values"].items()})
    return data


def quoted(value: object) -> str:
    """Somebody's input, made short and printable enough to repeat in a message."""
    text = printable(
        value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    )
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def printable(text: str) -> str:
    return "".join(char if char.isprintable() or _IN_NAMES.match(char) else "?" for char in text)


def _said(value: object, translate: Translate, names: Sequence[str]) -> str:
    if isinstance(value, Phrase):
        return value.say(translate, names)
    if isinstance(value, Who):
        if value.seat < len(names) and names[value.seat]:
            return names[value.seat]
        return phrase("seat %(number)s", number=value.seat).say(translate)
    if isinstance(value, list | tuple):
        said = [_said(item, translate, names) for item in value]
        return phrase(", ").say(translate).join(said)
    return str(value)
