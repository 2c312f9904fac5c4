"""A selection as a file, written a match at a time."""

import codecs
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.aliases import Aliases
from frame.phrases import phrase
from frame.refusals import Refused
from frame.zipfiles import zipped
from gameplay.hand_search.queries import FoundMatch
from gameplay.hand_search.rows import COLUMNS, HandCells, MatchCells, Row, hand_rows
from gameplay.matches.downloads import RECORD_SUFFIX, file_stem
from gameplay.matches.fold import fold_hands, standing_alone
from gameplay.matches.headings import Headings
from gameplay.matches.notes import notes_in, with_comments
from gameplay.rules.record import write_record
from ledger import store
from sheets.writing import csv_text, to_long_xlsx

# A workbook can't be sent before it is whole.
MOST_HANDS_IN_A_WORKBOOK = 5000
_LONGEST_PAUSE = 0.05


class Download(NamedTuple):
    aliases: Aliases
    # Whether its reader is of the club, and so may read people's ids and unpublished notes.
    is_for_club: bool


Writer = Callable[[Iterable[FoundMatch], Download], Iterator[bytes]]


def as_csv(matches: Iterable[FoundMatch], download: Download) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + csv_text([COLUMNS]).encode()
    for rows in _rows(matches, download):
        yield csv_text(rows).encode()


def as_workbook(matches: Iterable[FoundMatch], download: Download) -> Iterator[bytes]:
    held, hands = [], 0
    for found in matches:
        held.append(found)
        hands += len(found.hands)
        if hands > MOST_HANDS_IN_A_WORKBOOK:
            cause = phrase(
                "A workbook takes at most %(limit)s hands. Download the CSV file, which Excel "
                "and WPS open too, or narrow the search.",
                limit=MOST_HANDS_IN_A_WORKBOOK,
            )
            raise Refused("too_many_hands", cause)
    rows = chain.from_iterable(_rows(held, download))
    yield to_long_xlsx(_("Recorded hands"), COLUMNS, rows)


def as_records(matches: Iterable[FoundMatch], download: Download) -> Iterator[bytes]:
    return zipped(_records(matches, download.is_for_club))


WRITERS: dict[str, Writer] = {"xlsx": as_workbook, "csv": as_csv, "zip": as_records}


def _rows(matches: Iterable[FoundMatch], download: Download) -> Iterator[list[Row]]:
    headings = Headings()
    for found in _with_pauses(matches):
        match = found.match
        heading = headings.of(match, found.played_at)
        people = [str(download.aliases[each]) for each in match.people if download.is_for_club]
        shared = MatchCells(_file_name(found), match.game, heading, found.names, people)
        rows: list[Row] = []
        for number, hand in found.hands.items():
            fouls = [(foul["seat"], foul["code"]) for foul in hand.standing_fouls]
            cells = HandCells(hand.outcome, hand.winner, hand.deltas, hand.score, fouls)
            rows += hand_rows(shared, number, cells)
        yield rows


def _records(matches: Iterable[FoundMatch], is_for_club: bool) -> Iterator[tuple[str, bytes]]:
    headings = Headings()
    for found in _with_pauses(matches):
        match, wanted = found.match, {hand.id for hand in found.hands.values()}
        # Past the cache of matches, from which a long history would push those in play.
        recorded = fold_hands(store.read(match.stream)).values()
        # An undo may have put a hand back in progress since it was found.
        hands = [hand for hand in recorded if hand.id in wanted and not hand.in_progress]
        heading = headings.of(match, found.played_at)
        notes = notes_in(match.stream, is_for_club)
        events = chain.from_iterable(standing_alone(with_comments(hand, notes)) for hand in hands)
        lines = write_record(match.rules, found.names, events, heading)
        yield _file_name(found), "".join(lines).encode()


def _file_name(found: FoundMatch) -> str:
    """With some of the match's id, since two tournaments may play on one day."""
    match = found.match
    return f"{file_stem(match, found.played_at)}-{match.stream.hex[:8]}{RECORD_SUFFIX}"


def _with_pauses(matches: Iterable[FoundMatch]) -> Iterator[FoundMatch]:
    """Rests as long as it has worked, since the threads that take moves share its interpreter."""
    rested = time.thread_time()
    for found in matches:
        yield found
        time.sleep(min(abs(time.thread_time() - rested), _LONGEST_PAUSE))
        rested = time.thread_time()
