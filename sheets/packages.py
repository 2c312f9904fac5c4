"""The ZIP file that a workbook is, unpacked within limits."""

import io
import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml.ElementTree import iterparse

from frame.jsonlines import MIB
from frame.phrases import phrase
from frame.refusals import Refused
from sheets import limits


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        parts = self._archive.infolist()
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in parts}
        self._unpacked = self._tags = 0
        if sum(part.file_size for part in parts) > limits.LARGEST_UNPACKED:
            raise _unpacks_too_far()

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def elements(self, path: str, *tags: str) -> Iterator[Element]:
        """Those with one of the tags, in any namespace. Each is emptied once it has been used."""
        for _, element in iterparse(io.BytesIO(self._read(path)), forbid_dtd=True):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element
                element.clear()

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that `path` refers to, by its id."""
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.elements(posixpath.join(folder, f"_rels/{name}.rels"), "Relationship")
        }

    def _read(self, path: str) -> bytes:
        part = self._parts[path.lower()]
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or part.flag_bits & 1:
            raise BadZipFile
        # A part may be listed many times over, and its declared size may be a lie: read no more.
        self._unpacked += part.file_size
        if self._unpacked > limits.LARGEST_UNPACKED:
            raise _unpacks_too_far()
        with self._archive.open(part) as file:
            data = file.read(part.file_size)
        self._tags += data.count(b"<")
        if self._tags > limits.MOST_TAGS:
            raise limits.too_large_a_table()
        return data


def _unpacks_too_far() -> Refused:
    cause = phrase(
        "The workbook is too large: unpacked, the limit is %(limit)s MiB. "
        "Copy the list alone into a new file.",
        limit=limits.LARGEST_UNPACKED // MIB,
    )
    return Refused("too_large", cause)
