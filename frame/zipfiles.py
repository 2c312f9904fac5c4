"""ZIP files: reading one that may be damaged or unpack to too much, and writing one in parts."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from frame.refusals import Refused

SIGNATURE = b"PK\x03\x04"
# Other methods can't be unpacked a little at a time.
METHODS = (ZIP_STORED, ZIP_DEFLATED)
# Each of these is how some broken byte, or a password, shows.
_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


class ZipReader:
    """`damaged` makes the refusal, given the broken entry's name, or "" for the whole file."""

    def __init__(self, file: IO[bytes], damaged: Callable[[str], Refused]) -> None:
        self._damaged = damaged
        try:
            self._zip = ZipFile(file)
        except _ERRORS:
            raise damaged("") from None
        self.entries = self._zip.infolist()
        # No entry gives more than it declares, so a limit can be checked against this.
        self.unpacked_size = sum(entry.file_size for entry in self.entries)

    @contextmanager
    def open(self, entry: ZipInfo) -> Iterator[IO[bytes]]:
        """Give every read a size: a bare one unpacks all that is there before it cuts it off."""
        if entry.compress_type not in METHODS:
            raise self._damaged(entry.filename)
        try:
            with io.BufferedReader(self._zip.open(entry)) as file:  # type: ignore[type-var]
                yield file
        except _ERRORS:
            raise self._damaged(entry.filename) from None

    def read(self, entry: ZipInfo) -> bytes:
        with self.open(entry) as file:
            return file.read(entry.file_size + 1)


def zipped(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """A ZIP file in parts, one for each name and content. Only its list of names is held."""
    written = _Outgoing()
    with ZipFile(written, "w") as packed:
        for name, content in files:
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            packed.writestr(entry, content, ZIP_DEFLATED)
            yield written.take()
    yield written.take()


class _Outgoing(io.RawIOBase):
    """It can't seek, so `ZipFile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def take(self) -> bytes:
        taken, self._held = bytes(self._held), bytearray()
        return taken
