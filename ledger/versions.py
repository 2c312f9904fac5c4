"""A form's version: the facts that it rests on, as they were when it was opened.

The version travels signed in the form. It holds only what the page's reader may see, and no
sequence number or hash, so it moves only when something that they were shown does.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core import signing
from django.utils.crypto import salted_hmac

from frame.phrases import Phrase, from_json, phrase, to_json

MOST_CHANGES_SHOWN = 20
_LONGEST_SHOWN = 300
_SALT = "ledger.version"


class Premise(NamedTuple):
    """One fact that a form rests on. A change to `detail` counts too, but is not shown."""

    label: Phrase | str
    value: object
    detail: object = None


@dataclass(frozen=True)
class Version:
    # By the name of a box: its stored value, as the browser would send it.
    boxes: dict[str, Any] = field(default_factory=dict)
    # By a premise's label, in JSON: its value, and a digest of its detail.
    premises: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, premises: Iterable[Premise], boxes: dict[str, Any] | None = None) -> "Version":
        return cls(
            boxes or {},
            {
                json.dumps(to_json(label)): [to_json(value), _digest(detail)]
                for label, value, detail in premises
            },
        )

    @classmethod
    def read(cls, token: str) -> "Version | None":
        with suppress(signing.BadSignature):
            return cls(*signing.Signer(salt=_SALT).unsign_object(token))
        return None

    @property
    def token(self) -> str:
        return signing.Signer(salt=_SALT).sign_object([self.boxes, self.premises], compress=True)

    def changes_since(self, old: "Version") -> Iterator[list[Any]]:
        """For each premise that differs: its label, and its value then and now."""
        for key in old.premises | self.premises:
            before, now = (each.premises.get(key, ["", ""]) for each in (old, self))
            if before != now:
                yield from_json([json.loads(key), before[0], now[0]])


def describe_change(label: object, before: object, now: object) -> Phrase:
    if before == now:
        return phrase("%(label)s has changed.", label=label)
    if isinstance(before, str) and isinstance(now, str) and "\n" in before + now:
        before, now = _lines_only_in(before, now), _lines_only_in(now, before)
    return phrase(
        "%(label)s was “%(before)s” when you opened the page, and is now “%(now)s”.",
        label=label,
        before=_shortened(before),
        now=_shortened(now),
    )


def _lines_only_in(text: str, other: str) -> str:
    shared = set(other.splitlines())
    return " / ".join(line for line in text.splitlines() if line not in shared)


def _shortened(value: object) -> object:
    if value in ("", []):
        return phrase("(empty)")
    is_long = isinstance(value, str) and len(value) > _LONGEST_SHOWN
    return str(value)[:_LONGEST_SHOWN] + "…" if is_long else value


def _digest(detail: object) -> str:
    if detail is None:
        return ""
    text = json.dumps(detail, sort_keys=True, default=str)
    return salted_hmac(_SALT, text, algorithm="sha256").hexdigest()[:16]
