"""Telling what a file is from its content, since its name often lies."""

import re

from frame.jsonlines import check_size
from frame.phrases import phrase
from frame.refusals import Refused
from sheets.decoding import text_of
from sheets.delimited import read_delimited
from sheets.grid import Sheet
from sheets.limits import LARGEST_FILE

_COMPOUND = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_WORD = "WordDocument".encode("utf-16-le")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0|RIFF|....ftyp", re.S
)
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|head|meta|body|table|style)|mime-version:)", re.I)


def open_sheets(data: bytes) -> list[Sheet]:
    check_size(len(data), LARGEST_FILE)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        from sheets.workbooks import read_workbook  # Slow to import, and text has no need of it.

        return read_workbook(data)
    _refuse_other_formats(data)
    text = text_of(data)
    if re.match(r'\s*\[?\s*\{\s*"', text):
        raise Refused(
            "other_format", phrase("This is JSON, not a table. Use an .xlsx or CSV file.")
        )
    if _MARKUP.match(text):
        cause = phrase(
            "This is a web page or XML, whatever its name says. "
            "Open it in Excel or WPS, and use Save As to make an .xlsx file."
        )
        raise Refused("other_format", cause)
    return [read_delimited(text)]


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(_COMPOUND) and _ENCRYPTED in data:
        cause = phrase(
            "This workbook is locked with a password. "
            "Open it, remove the password, and save it again as an .xlsx file."
        )
    elif data.startswith((b"%PDF", b"{\\rtf")) or (data.startswith(_COMPOUND) and _WORD in data):
        cause = phrase(
            "This is a PDF or Word document, not a spreadsheet. "
            "Copy its table and paste it as text, or save the table as an .xlsx or CSV file."
        )
    elif data.startswith(_COMPOUND):
        cause = phrase(
            "This is an old .xls workbook, or a WPS .et one. "
            "Open it in Excel or WPS, and use Save As to make an .xlsx or CSV file."
        )
    elif _PICTURE.match(data):
        cause = phrase(
            "This is a picture or a recording, not a table. "
            "Ask for the .xlsx or CSV file, or type the names in."
        )
    else:
        return
    raise Refused("other_format", cause)
