"""The match record: a header, then one event a line."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from frame import jsonlines
from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.rules.events import read_event, wrong_value
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay

FORMAT = "paiju-record"
VERSION = 1
LARGEST_RECORD = 32 * jsonlines.MIB
LONGEST_NAME = 200


class Heading(NamedTuple):
    """What a header says for people. No rule reads it."""

    title: str = ""
    date: str = ""
    place: str = ""
    source: str = ""


NO_HEADING = Heading()


class Record(NamedTuple):
    header_line: int
    players: Sequence[str]
    # Each event under its line number.
    events: dict[int, Event]
    replay: Replay
    heading: Heading
    # The events' comments, by line.
    comments: dict[int, str]

    @property
    def rules(self) -> Rules:
        return self.replay.rules


def read_record(data: bytes, limit: int = LARGEST_RECORD) -> Record:
    """Read and replay a record. A refusal names the first line that can't be taken."""
    jsonlines.check_size(len(data), limit)
    lines = jsonlines.read_objects(data)
    line, header = next(lines, (1, None))
    header_line = line
    players: list[str] = []
    events, comments = {}, {}
    try:
        rules, players = _read_header(header)
        replay = Replay(rules)
        for line, raw in lines:
            events[line] = event = read_event(rules, raw)
            replay.play(event, line)
            if comment := text_for_people(raw, "comment"):
                comments[line] = comment
    except Refused as refusal:
        refusal.line = refusal.line or line
        refusal.names = players
        raise
    return Record(header_line, players, events, replay, _heading(header or {}), comments)


def text_for_people(raw: Mapping[str, Any], key: str) -> str:
    """A header's `title` or an event's `comment`. Anything but text is ignored."""
    value = raw.get(key)
    return value.strip() if type(value) is str else ""


def write_record(
    rules: Rules, players: Sequence[str], events: Iterable[Event], heading: Heading = NO_HEADING
) -> Iterator[str]:
    """The record's lines, each with its line end."""
    yield _line(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": rules.game.id,
            "options": rules.options,
            "players": list(players),
            **{key: text for key, text in heading._asdict().items() if text},
        }
    )
    yield from map(_line, events)


def _line(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def _heading(header: Mapping[str, Any]) -> Heading:
    return Heading(*(text_for_people(header, key)[:LONGEST_NAME] for key in Heading._fields))


def _read_header(header: dict[str, Any] | None) -> tuple[Rules, list[str]]:
    if header is None:
        raise Refused("empty", phrase("The file is empty."))
    if header.get("format") != FORMAT:
        cause = phrase(
            "This is not a Paiju record: its first line must be a header "
            "whose “format” is “paiju-record”."
        )
        raise Refused("not_a_record", cause)
    version = header.get("version")
    if type(version) is not int:
        raise wrong_value("version", phrase("a number without quotation marks"), version)
    if version != VERSION:
        cause = phrase(
            "The record's version is “%(version)s”, and this Paiju reads version %(known)s.",
            version=quoted(version),
            known=VERSION,
        )
        raise Refused("unknown_version", cause)
    players = header.get("players")
    if type(players) is not list or not all(
        type(name) is str and len(name) <= LONGEST_NAME for name in players
    ):
        wanted = phrase("a list of names of at most %(limit)s characters", limit=LONGEST_NAME)
        raise wrong_value("players", wanted, players)
    return rules_for(header.get("game"), header.get("options"), len(players)), players
