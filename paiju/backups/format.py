"""The backup file: a ZIP of `backup.json` and each table's rows. It needs no database.

Every later release must read what this one writes. docs/operations.md describes it.
"""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from frame.jsonlines import MIB
from frame.phrases import phrase
from frame.refusals import Refused
from frame.zipfiles import SIGNATURE, ZipReader
from paiju.config.paths import open_input

FORMAT = "paiju-backup"
VERSION = 1
SUFFIX = ".paiju-backup"
LONGEST_ROW = 64 * MIB

_MANIFEST = "backup.json"
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=msgspec.to_builtins)

Rows = Iterable[Iterable[Any]]


class TableManifest(msgspec.Struct):
    columns: list[str]
    rows: Annotated[int, msgspec.Meta(ge=0)]


class Header(msgspec.Struct, kw_only=True):
    """The two keys that keep their meaning in every version."""

    format: str
    version: int


class Manifest(Header, kw_only=True):
    release: str
    made: Annotated[datetime, msgspec.Meta(tz=True)]
    # Each app and migration that the database had applied, and so the shape of its tables.
    migrations: list[tuple[str, str]]
    tables: dict[str, TableManifest]

    @property
    def events(self) -> int:
        table = self.tables.get("ledger_event")
        return table.rows if table else 0


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._tables: dict[str, TableManifest] = {}

    def add(self, name: str, columns: list[str], rows: Rows) -> None:
        table = self._tables[name] = TableManifest(columns, 0)
        member = self._archive.open(_member(name), "w", force_zip64=True)
        # Half a surrogate pair is no UTF-8, and its escape in Python is its escape in JSON.
        with io.TextIOWrapper(member, "utf-8", "backslashreplace", newline="\n") as lines:
            for row in rows:
                lines.write(_ENCODER.encode(row) + "\n")
                table.rows += 1

    def finish(self, release: str, made: datetime, migrations: list[tuple[str, str]]) -> Manifest:
        manifest = Manifest(
            format=FORMAT,
            version=VERSION,
            release=release,
            made=made,
            migrations=migrations,
            tables=self._tables,
        )
        self._archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
        return manifest


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        if not SIGNATURE.startswith(file.read(len(SIGNATURE))):
            raise _not_a_backup()
        self.zip = ZipReader(file, lambda name: damaged())
        self._entries = {entry.filename: entry for entry in self.zip.entries}
        if _MANIFEST not in self._entries:
            raise _not_a_backup()
        with self._open(_MANIFEST) as member:
            text = member.read(MIB)
            header = msgspec.json.decode(text, type=Header)
            if header.format != FORMAT:
                raise _not_a_backup()
            if header.version > VERSION:
                raise too_new()
            self.manifest = msgspec.json.decode(text, type=Manifest)

    def check(self) -> None:
        """Read it all, which checks each table's checksum and its number of rows."""
        for name in self.manifest.tables:
            for _ in self.rows(name, bytes):
                pass

    def rows(self, name: str, decode: Callable[[bytes], Any] = json.loads) -> Iterator[Any]:
        with self._open(_member(name)) as member:
            for _ in range(self.manifest.tables[name].rows):
                line = member.readline(LONGEST_ROW)
                if not line.endswith(b"\n"):
                    raise damaged()
                yield decode(line)
            if member.read(1):
                raise damaged()

    def _open(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """Bad JSON raises a ValueError, which the ZIP's reader also reports as damage."""
        if name not in self._entries:
            raise damaged()
        return self.zip.open(self._entries[name])


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        yield Writer(archive)


@contextmanager
def reading_path(path: Path) -> Iterator[Reader]:
    with open_input(path) as file:
        yield Reader(file)


def could_be_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


def damaged() -> Refused:
    cause = phrase("The backup is damaged or cut short. Copy it again, or take an earlier one.")
    return Refused("damaged", cause)


def too_new() -> Refused:
    cause = phrase("The backup was made by a newer Paiju. Install that version, and try again.")
    return Refused("newer_backup", cause)


def _not_a_backup() -> Refused:
    cause = phrase("This is not a Paiju backup. Those are files named *.paiju-backup.")
    return Refused("not_a_backup", cause)


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"
