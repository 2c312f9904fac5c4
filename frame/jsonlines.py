"""JSON Lines as people really save them, within limits."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from frame.decoding import decode
from frame.phrases import phrase
from frame.refusals import Refused

MIB = 1024 * 1024
LONGEST_LINE = 65_536
DEEPEST = 16

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
# Joined files keep a BOM in the middle, and DOS tools end a file with ^Z.
_PADDING = " \t\u00a0\u3000\ufeff\x1a"


def _number(text: str) -> int | float:
    """Some programs write every number with a point."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


_parse = msgspec.json.Decoder(float_hook=_number).decode


def check_size(size: int, limit: int) -> None:
    if size > limit:
        cause = phrase("The file is too large: the limit is %(limit)s MiB.", limit=limit // MIB)
        raise Refused("too_large", cause)


def read_objects(data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. Blank lines count, and are passed over."""
    for number, line in read_lines(data):
        yield number, read_object(line, number)


def read_lines(data: bytes) -> Iterator[tuple[int, str]]:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.split("\n"), 1):
        if line and (line := line.strip(_PADDING)):
            yield number, line


def read_object(line: str, number: int | None, longest: int = LONGEST_LINE) -> dict[str, Any]:
    if len(line) > longest:
        raise line_too_long(number, longest)
    if line.count("[") + line.count("{") > DEEPEST and _too_deep(line):
        cause = phrase("The line is nested more than %(limit)s levels deep.", limit=DEEPEST)
        raise Refused("too_deep", cause, number)
    try:
        value = _parse(line)
    except ValueError:
        value = None
    if type(value) is not dict and number is None:
        raise Refused("bad_json", phrase("This is not one complete JSON object."))
    if type(value) is not dict:
        cause = phrase(
            "This is not a complete JSON object. Each line holds one, from { to }, "
            "with straight quotation marks."
        )
        raise Refused("bad_json", cause, number)
    return value


def line_too_long(number: int | None, longest: int = LONGEST_LINE) -> Refused:
    cause = phrase("The line is longer than %(limit)s characters.", limit=longest)
    return Refused("too_large", cause, number)


def _too_deep(line: str) -> bool:
    depth = 0
    for char in _STRING.sub("", line):
        depth += (char in "[{") - (char in "]}")
        if depth > DEEPEST:
            return True
    return False
