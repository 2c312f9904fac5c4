"""Opening a file as sheets. Its format is told from its content, since its name often lies."""

import io
import re
from dataclasses import dataclass

from frame.decoding import LISTS, decode
from frame.jsonlines import MIB, check_size
from frame.phrases import phrase
from frame.refusals import Refused
from frame.zipfiles import ZipReader
from sheets.cells import Sheet
from sheets.delimited import read_delimited
from sheets.limits import LARGEST_FILE, LARGEST_UNPACKED
from sheets.workbooks import damaged, read_workbook

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_WORD_97 = "WordDocument".encode("utf-16-le")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0|RIFF|....ftyp", re.S
)
_MARKUP = re.compile(
    r'\s*(<(\?xml|!doctype|html|head|meta|body|table|style)|mime-version:|\[?\s*\{\s*")', re.I
)


@dataclass(frozen=True)
class ListFile:
    """A file that has been opened, or pasted text. A preview carries it, to read it again."""

    name: str
    content: str | list[Sheet]
    is_pasted: bool = False

    def sheets(self) -> list[Sheet]:
        return [read_delimited(self.content)] if isinstance(self.content, str) else self.content


def open_file(data: bytes, name: str = "") -> ListFile:
    return ListFile(name, _content(data))


def pasted(text: str) -> ListFile:
    return ListFile("", text.encode(errors="replace").decode(), is_pasted=True)


def _content(data: bytes) -> str | list[Sheet]:
    check_size(len(data), LARGEST_FILE)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _open_zip(data)
    if data.startswith((b"%PDF", b"{\\rtf")) or (data.startswith(_OFFICE_97) and _WORD_97 in data):
        cause = phrase(
            "This is a PDF or an old Word document. "
            "Copy its table and paste it as text, or save it as a .docx or .xlsx file."
        )
        raise Refused("other_format", cause)
    if data.startswith(_OFFICE_97):
        return read_workbook(data, "xls")
    if _PICTURE.match(data):
        cause = phrase(
            "This is a picture or a recording, not a table. "
            "Ask for the .xlsx or CSV file, or type the names in."
        )
        raise Refused("other_format", cause)
    try:
        text = decode(data, LISTS)
    except Refused:
        cause = phrase(
            "This is not a table, or its text is damaged. "
            "Save the list as an .xlsx file or as CSV in UTF-8, and try again."
        )
        raise Refused("bad_encoding", cause) from None
    if _MARKUP.match(text):
        cause = phrase(
            "This is a web page, XML or JSON, whatever its name says. "
            "Open it in Excel or WPS, and use Save As to make an .xlsx file."
        )
        raise Refused("other_format", cause)
    return text


def _open_zip(data: bytes) -> str | list[Sheet]:
    package = ZipReader(io.BytesIO(data), damaged)
    if package.unpacked_size > LARGEST_UNPACKED:
        cause = phrase(
            "The workbook is too large: unpacked, the limit is %(limit)s MiB. "
            "Copy the list alone into a new file.",
            limit=LARGEST_UNPACKED // MIB,
        )
        raise Refused("too_large", cause)
    for entry in package.entries:
        package.read(entry)  # Refused if it holds more than it declares.
    names = {entry.filename.replace("\\", "/").lower() for entry in package.entries}
    if "word/document.xml" in names:
        return read_workbook(data, "docx")
    if "content.xml" in names:
        return read_workbook(data, "ods")
    if any(name.startswith("xl/") for name in names):
        return read_workbook(data, "xlsb" if "xl/workbook.bin" in names else "xlsx")
    cause = phrase(
        "This is a ZIP archive or a .numbers file. "
        "Unpack the archive and choose the files in it, or export the table as an .xlsx file."
    )
    raise Refused("other_format", cause)
