"""A record or an archive that is only looked at. The browser holds it, sealed; none is stored."""

import hashlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from django.core import signing

from frame import jsonlines
from frame.phrases import phrase, printable
from frame.refusals import Refused
from gameplay.matches.archived import archived_matches
from gameplay.matches.commands import LARGEST_UPLOAD, check_hands
from gameplay.replay.outline import HandLine
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.record import Heading, read_record, text_for_people
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay

# Of processor time. Anyone may send a file, and one can be contrived to be slow to judge.
MOST_SECONDS = 5

LARGEST_OPENED_ARCHIVE = 16 * jsonlines.MIB
LONGEST_COMMENT = 2000

_SALT = "viewer.opened"


class OpenedFile(NamedTuple):
    rules: Rules
    names: list[str]
    lines: list[HandLine]
    # Each begins with what it inherits, and so stands alone.
    hands: list[list[Event]]
    # For each hand, its moves that have a `comment`: the move's number, and the text.
    comments: list[list[tuple[int, str]]]
    heading: Heading
    by_totals: bool = False


class ListedMatch(NamedTuple):
    round: int
    table: int
    players: list[str]
    totals: list[int]
    by_totals: bool
    # It is judged only if it is opened.
    record: str

    def open(self) -> OpenedFile:
        return open_file(self.record.encode())._replace(by_totals=self.by_totals)


class OpenedArchive(NamedTuple):
    title: str
    matches: list[ListedMatch]


def open_file(data: bytes) -> OpenedFile:
    jsonlines.check_size(len(data), LARGEST_UPLOAD)
    deadline = time.thread_time() + MOST_SECONDS
    lines = jsonlines.read_lines(data)
    line, text = next(lines, (1, ""))
    header = read_record(("\n" * (line - 1) + text).encode())
    names, heading = _names(header.players), Heading(*map(printable, header.heading))
    opened, replay = OpenedFile(header.rules, names, [], [], [], heading), Replay(header.rules)
    try:
        for line, text in lines:
            raw = jsonlines.read_object(text, line)
            _add(opened, replay, read_event(header.rules, raw))
            if comment := text_for_people(raw, "comment"):
                opened.comments[-1].append((len(opened.hands[-1]), _as_shown(comment)))
            if time.thread_time() > deadline:
                cause = phrase("The record takes too long to judge. Open fewer hands at a time.")
                raise Refused("too_large", cause)
    except Refused as refusal:
        refusal.line, refusal.names = line, names
        raise
    if not opened.hands:
        raise Refused("empty", phrase("The record has a header but no events."))
    opened.lines.append(_line_of(replay.hands[-1]))
    return opened._replace(by_totals=len(opened.hands) == 1 and "covers" in opened.hands[0][0])


def open_archive(data: bytes) -> OpenedArchive:
    jsonlines.check_size(len(data), LARGEST_OPENED_ARCHIVE)
    deadline = time.thread_time() + MOST_SECONDS
    title, listed = "", []
    for match in archived_matches(data):
        if time.thread_time() > deadline:
            cause = phrase("The archive takes too long to read here. Import it instead.")
            raise Refused("too_large", cause)
        title, names, record = (
            printable(match.title),
            _names(match.players),
            match.record().decode(),
        )
        listed.append(
            ListedMatch(match.round, match.table, names, match.totals, match.by_totals, record)
        )
    if not listed:
        raise Refused("empty", phrase("No match in this archive has a hand."))
    return OpenedArchive(title, sorted(listed))


def seal(opened: OpenedFile | OpenedArchive) -> str:
    if isinstance(opened, OpenedArchive):
        return signing.dumps({"archive": opened}, salt=_SALT, compress=True)
    game, options, _ = opened.rules
    return signing.dumps({"record": [game.id, options, *opened[1:]]}, salt=_SALT, compress=True)


def unseal(sealed: str) -> OpenedFile | OpenedArchive:
    """Only what was opened here bears the seal, so it is not judged again."""
    content = signing.loads(sealed, salt=_SALT)
    if "archive" in content:
        title, matches = content["archive"]
        return OpenedArchive(title, [ListedMatch(*match) for match in matches])
    game, options, names, lines, hands, comments, heading, by_totals = content["record"]
    rules, lines = rules_for(game, options, len(names)), [HandLine(*line) for line in lines]
    return OpenedFile(rules, names, lines, hands, comments, Heading(*heading), by_totals)


def key_of(sealed: str) -> str:
    """What the browser keeps it under, and what its addresses name."""
    return hashlib.sha256(sealed.encode()).hexdigest()[:12]


def _as_shown(comment: str) -> str:
    text = comment[:LONGEST_COMMENT] + "…" * (len(comment) > LONGEST_COMMENT)
    return "\n".join(map(printable, text.expandtabs(1).splitlines()))


def _names(players: Sequence[str]) -> list[str]:
    return [printable(name).strip() or str(seat) for seat, name in enumerate(players, start=1)]


def _add(opened: OpenedFile, replay: Replay, event: Event) -> None:
    if not replay.begins_hand(event):
        replay.play(event, len(opened.hands[-1]) + 1 if opened.hands else 1)
        opened.hands[-1].append(event)
        return
    check_hands(len(opened.hands) + 1)
    if replay.hands:
        opened.lines.append(_line_of(replay.hands[-1]))
    opened.hands.append([replay.play(event, 1).opening()])
    opened.comments.append([])


def _line_of(hand: Hand) -> HandLine:
    verdict = hand.verdict()
    fouls = sorted({foul.line for foul in verdict.fouls})
    return HandLine(verdict.outcome, verdict.winner, verdict.deltas, fouls)
