"""Reading an archive's file: a ZIP with a manifest, and one file of events for each stream."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from typing import Any, TypeVar
from uuid import UUID

import msgspec

from frame import jsonlines, zipfiles
from frame.decoding import decode
from frame.jsonlines import MIB
from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from ledger.chain import EventRow

FORMAT = "paiju-archive"
VERSION = 1
SUFFIX = ".paiju.zip"
MANIFEST = "manifest.json"

LARGEST_ARCHIVE = 60 * MIB
LARGEST_UNPACKED = 512 * MIB
LARGEST_FILE = 64 * MIB
MOST_FILES = 20_000
# Hashes don't compress, so real events shrink about ten times at most.
MOST_SHRINKING = 50

_STREAM_FILE = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl")
_Shape = TypeVar("_Shape")


class ArchiveFile:
    """It unpacks one stream at a time, and only when that is asked for."""

    def __init__(self, data: bytes) -> None:
        jsonlines.check_size(len(data), LARGEST_ARCHIVE)
        self._zip = zipfiles.ZipReader(io.BytesIO(data), _damaged)
        _check_sizes(self._zip.entries, len(data))
        self._files = dict(_own_files(self._zip.entries))
        if MANIFEST not in self._files:
            raise _not_an_archive()
        self._manifest = _read_manifest(self._zip.read(self._files[MANIFEST]))
        self.streams = [
            UUID(name.removesuffix(".jsonl")) for name in self._files if name != MANIFEST
        ]

    def manifest_as(self, shape: type[_Shape]) -> _Shape:
        try:
            return msgspec.convert(self._manifest, shape)
        except msgspec.ValidationError as error:
            raise _bad(MANIFEST, phrase("a value is wrong (%(how)s).", how=error)) from None

    def rows(self, stream: UUID) -> Iterator[EventRow]:
        name = f"{stream}.jsonl"
        for number, line in jsonlines.read_lines(self._zip.read(self._files[name])):
            try:
                yield msgspec.json.decode(line, type=EventRow)
            except (msgspec.MsgspecError, RecursionError):
                raise _bad(name, phrase("line %(line)s is not an event.", line=number)) from None


def _check_sizes(entries: list[zipfile.ZipInfo], packed: int) -> None:
    sizes = [entry.file_size for entry in entries]
    allowed = min(LARGEST_UNPACKED, max(MOST_SHRINKING * packed, MIB))
    if len(sizes) > MOST_FILES or sum(sizes) > allowed or max(sizes, default=0) > LARGEST_FILE:
        cause = phrase(
            "The archive unpacks to too much. The limits are %(files)s files, %(each)s MiB each, "
            "%(total)s MiB in all, and %(times)s times its own size.",
            files=MOST_FILES,
            each=LARGEST_FILE // MIB,
            total=LARGEST_UNPACKED // MIB,
            times=MOST_SHRINKING,
        )
        raise Refused("too_large", cause)


def _own_files(entries: list[zipfile.ZipInfo]) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """In whatever folder: Safari unpacks a download, and Finder packs it again with extras."""
    seen = set()
    for entry in entries:
        name = _base_name(entry.filename)
        if name != MANIFEST and not _STREAM_FILE.fullmatch(name):
            continue
        if name in seen:
            raise _bad(name, phrase("it is there twice."))
        if entry.compress_type not in zipfiles.METHODS:
            raise _bad(name, phrase("it is packed by a method other than Deflate."))
        seen.add(name)
        yield name, entry


def _base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def _read_manifest(data: bytes) -> dict[str, Any]:
    content: dict[str, Any]
    try:
        text = decode(data).lstrip("\ufeff")
        content = jsonlines.read_object(text, None, LARGEST_FILE)
    except Refused as refusal:
        raise _bad(MANIFEST, refusal.cause) from None
    if content.get("format") != FORMAT:
        raise _not_an_archive()
    if content.get("version") != VERSION:
        cause = phrase(
            "The archive's version is %(version)s, and this Paiju reads version %(known)s.",
            version=quoted(json.dumps(content.get("version"))),
            known=VERSION,
        )
        raise Refused("unknown_version", cause)
    return content


def _not_an_archive() -> Refused:
    cause = phrase(
        "This is not a whole Paiju archive. It is a *.paiju.zip file, "
        "downloaded from the Archive page of a finished tournament."
    )
    return Refused("not_an_archive", cause)


def _damaged(path: str) -> Refused:
    why = phrase("it is damaged, or locked with a password.")
    return _bad(_base_name(path), why) if path else _not_an_archive()


def _bad(name: str, why: Phrase) -> Refused:
    return Refused(
        "bad_archive", phrase("The archive's file %(name)s: %(why)s", name=name, why=why)
    )
