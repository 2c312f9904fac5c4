"""Answering standard input one line at a time, so that a program can wait for each answer."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from frame import jsonlines
from frame.refusals import Refused
from gameplay.rules.record import LARGEST_RECORD
from paiju.cli.console import Console, read_input


def answer_each_line(answer: Callable[[Mapping[str, Any]], object], console: Console) -> int:
    """A refused request gets a line too, so that the answers stay beside their requests."""
    status = 0
    for number, line in _lines():
        try:
            print_json(answer(jsonlines.read_object(line, number)))
        except Refused as refusal:
            refusal.line = number
            console.complain(refusal)
            print_json({"error": refusal.code, "message": refusal.say(console.translate)})
            status = 1
    return status


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False), flush=True)


def _lines() -> Iterator[tuple[int, str]]:
    source = sys.stdin.buffer
    if b"\0" in source.peek(4)[:4]:  # type: ignore[union-attr]
        # UTF-16 can't be split into lines before it is decoded.
        yield from jsonlines.read_lines(read_input("-", LARGEST_RECORD))
        return
    longest = 4 * jsonlines.LONGEST_LINE
    for number, data in enumerate(iter(lambda: source.readline(longest + 1), b""), 1):
        if len(data) > longest:
            raise jsonlines.line_too_long(number)
        try:
            lines = list(jsonlines.read_lines(data))
        except Refused as refusal:
            refusal.line = number
            raise
        yield from ((number + offset - 1, line) for offset, line in lines)
