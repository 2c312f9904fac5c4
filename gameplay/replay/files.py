"""A record file that is only looked at. The browser holds it, sealed, and the server keeps none."""

import time
from typing import NamedTuple

from django.core import signing

from frame import jsonlines
from frame.phrases import phrase, printable
from frame.refusals import Refused
from gameplay.matches.commands import LARGEST_UPLOAD, check_hands
from gameplay.replay.outline import HandLine
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.record import read_record
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay

# Of processor time. Anyone may send a file, and one can be contrived to be slow to judge.
MOST_SECONDS = 5

_SALT = "viewer.file"


class OpenedFile(NamedTuple):
    rules: Rules
    names: list[str]
    lines: list[HandLine]
    # Each begins with what it inherits, and so stands alone.
    hands: list[list[Event]]


def open_file(data: bytes) -> OpenedFile:
    jsonlines.check_size(len(data), LARGEST_UPLOAD)
    deadline = time.thread_time() + MOST_SECONDS
    lines = jsonlines.read_lines(data)
    line, text = next(lines, (1, ""))
    header = read_record(("\n" * (line - 1) + text).encode())
    names = [
        printable(name).strip() or str(seat) for seat, name in enumerate(header.players, start=1)
    ]
    opened, replay = OpenedFile(header.rules, names, [], []), Replay(header.rules)
    try:
        for line, text in lines:
            _add(opened, replay, read_event(header.rules, jsonlines.read_object(text, line)))
            if time.thread_time() > deadline:
                cause = phrase("The record takes too long to judge. Open fewer hands at a time.")
                raise Refused("too_large", cause)
    except Refused as refusal:
        refusal.line, refusal.names = line, names
        raise
    if not opened.hands:
        raise Refused("empty", phrase("The record has a header but no events."))
    opened.lines.append(_line_of(replay.hands[-1]))
    return opened


def seal(opened: OpenedFile) -> str:
    game, options, _ = opened.rules
    return signing.dumps([game.id, options, *opened[1:]], salt=_SALT, compress=True)


def unseal(sealed: str) -> OpenedFile:
    """Only what `open_file` has judged bears the seal, so it is not judged again."""
    game, options, names, lines, hands = signing.loads(sealed, salt=_SALT)
    rules = rules_for(game, options, len(names))
    return OpenedFile(rules, names, [HandLine(*line) for line in lines], hands)


def _add(opened: OpenedFile, replay: Replay, event: Event) -> None:
    if not replay.begins_hand(event):
        replay.play(event, len(opened.hands[-1]) + 1 if opened.hands else 1)
        opened.hands[-1].append(event)
        return
    check_hands(len(opened.hands) + 1)
    if replay.hands:
        opened.lines.append(_line_of(replay.hands[-1]))
    opened.hands.append([replay.play(event, 1).opening()])


def _line_of(hand: Hand) -> HandLine:
    verdict = hand.verdict()
    fouls = sorted({foul.line for foul in verdict.fouls})
    return HandLine(verdict.outcome, verdict.winner, verdict.deltas, fouls)
