"""`replay --csv`: a row for each hand and seat of any number of files, with no database."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from frame import zipfiles
from frame.phrases import phrase, printable
from frame.refusals import Refused
from gameplay.hand_search.rows import COLUMNS, HandCells, MatchCells, Row, hand_rows
from gameplay.matches.archived import archived_matches
from gameplay.rules.record import LARGEST_RECORD, Heading, Record, read_record
from ledger.archives import LARGEST_ARCHIVE, MANIFEST
from paiju.cli.console import Console, as_typed, read_input
from sheets.writing import csv_text

_RECORD_SUFFIX = ".jsonl"


def replay(arguments: Namespace, console: Console) -> int:
    """A file that is refused stops no other, but the exit status is 1."""
    if arguments.json:
        arguments.parser.error(console.say(phrase("give --json or --csv, not both")))
    sys.stdout.write(csv_text([COLUMNS]))
    status = 0
    for path in arguments.files:
        try:
            for name, record in _records_in(path, console):
                sys.stdout.write(csv_text(_rows_of(name, record)))
        except Refused as refusal:
            console.complain(refusal)
            status = 1
    return status


def _rows_of(name: str, record: Record) -> Iterator[Row]:
    shared = MatchCells(name, record.rules.game.id, record.heading, record.players)
    for number, hand in enumerate(record.replay.hands, 1):
        verdict = hand.verdict()
        fouls = [(foul.seat, foul.code) for foul in verdict.fouls]
        score = verdict.stored_score()
        cells = HandCells(verdict.outcome, verdict.winner, verdict.deltas, score, fouls)
        yield from hand_rows(shared, number, cells)


def _records_in(path: str, console: Console) -> Iterator[tuple[str, Record]]:
    name = as_typed(path)
    with _naming(name):
        data = read_input(path, LARGEST_ARCHIVE)
        if not data.startswith(zipfiles.SIGNATURE):
            yield "stdin" if path == "-" else name, read_record(data)
            return
        packed = zipfiles.ZipReader(io.BytesIO(data), _damaged)
        is_archive = any(entry.filename.endswith(MANIFEST) for entry in packed.entries)
        for inner, record in _archived(data, console) if is_archive else _zipped(packed):
            yield f"{name}/{inner}", record


def _archived(data: bytes, console: Console) -> Iterator[tuple[str, Record]]:
    for match in archived_matches(data):
        name = f"r{match.round}-t{match.table}"
        table = phrase("Round %(round)s, table %(table)s", round=match.round, table=match.table)
        parts = [table, phrase("Totals")] if match.by_totals else [table]
        title = " · ".join([match.title, *map(console.say, parts)])
        with _naming(name):
            record = read_record(match.record())
        yield name, record._replace(heading=Heading(title))


def _zipped(packed: zipfiles.ZipReader) -> Iterator[tuple[str, Record]]:
    """Records, as the list of hands packs them. Finder adds hidden files of the same name."""
    entries = [
        entry
        for entry in packed.entries
        if entry.filename.lower().endswith(_RECORD_SUFFIX) and "/._" not in f"/{entry.filename}"
    ]
    if not entries:
        raise Refused("no_records", phrase("This ZIP file is no archive, and holds no record."))
    for entry in entries:
        with _naming(entry.filename):
            with packed.open(entry) as file:
                data = file.read(LARGEST_RECORD + 1)
            record = read_record(data)
        yield entry.filename, record


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Has a refusal say which file it is about."""
    try:
        yield
    except Refused as refusal:
        cause = refusal.cause
        if refusal.line is not None:
            cause = phrase("Line %(line)s: %(cause)s", line=refusal.line, cause=cause)
        refusal.cause = phrase("%(file)s: %(cause)s", file=printable(name), cause=cause)
        refusal.line = None
        raise


def _damaged(entry: str) -> Refused:
    return Refused("bad_zip", phrase("The ZIP file is damaged, or locked with a password."))
