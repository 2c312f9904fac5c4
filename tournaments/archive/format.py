"""The archive of a tournament: what its manifest says, and writing the file."""

import io
import json
import zipfile
from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from ledger.archives import FORMAT, MANIFEST, VERSION, ArchiveFile
from ledger.chain import EventRow


class Words(Struct, frozen=True):
    """The public words, as they are now. The chain holds only digests of the names."""

    title: str
    club: str
    invented: bool
    people: dict[UUID, str]
    units: dict[UUID, str]


class NameSeal(Struct, frozen=True, omit_defaults=True):
    """What opens the digest of a person's or a unit's name. An erased name has none."""

    salt: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    # The name that was sealed, if it has been changed since.
    name: str | None = None
    merged: bool = False


class FinalPlace(Struct, frozen=True):
    """A row of the standings. Points are exact, such as "7/3"."""

    entry: int
    rank: int | None
    match_points: str
    hand_points: str


class TeamPlace(Struct, frozen=True):
    team: str
    rank: int
    total: str


class Manifest(Struct, frozen=True, omit_defaults=True):
    tournament: UUID
    fingerprint: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    words: Words
    standings: list[FinalPlace]
    teams: list[TeamPlace]
    seals: dict[UUID, NameSeal] = {}


def write_archive(manifest: Manifest, streams: Iterable[tuple[UUID, Iterable[EventRow]]]) -> bytes:
    """The files carry no date, so the same tournament gives the same archive."""
    content = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(manifest)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:

        def add(name: str, text: str) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, text, zipfile.ZIP_DEFLATED)

        add(MANIFEST, json.dumps(content, ensure_ascii=False, indent=1) + "\n")
        for stream, rows in streams:
            lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
            add(f"streams/{stream}.jsonl", "".join(f"{line}\n" for line in lines))
    return packed.getvalue()


class Archive(ArchiveFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.data = data
        self.manifest = self.manifest_as(Manifest)
