"""Bytes into text. Nothing in a CSV file says which encoding it has."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator

from frame.phrases import phrase
from frame.refusals import Refused
from sheets.names import SURNAMES

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_FAMILIAR = SURNAMES | set("姓名单單位电電话話性别別男女")
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
# The GB18030 of a name such as 郑伟 is valid UTF-8 too, and comes out as stray Greek or Hebrew.
_MISTAKEN_FOR_UTF8 = re.compile("[^A-Za-z\u0800-\uffff]+")


def text_of(data: bytes) -> str:
    readings = [text for text in _readings(data) if not _CONTROL.search(text)]
    if not readings:
        cause = phrase(
            "This is not a table, or its text is damaged. "
            "Save the list as an .xlsx file or as CSV in UTF-8, and try again."
        )
        raise Refused("bad_encoding", cause)
    return max(readings, key=_commonness) if len(readings) > 1 else readings[0]


def _readings(data: bytes) -> Iterator[str]:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            yield from _decoded(data, encoding)
            return
    if b"\0" in data.rstrip(b"\0") or data.endswith(b"\n\0"):
        yield from _decoded(data, "utf-16-le", "utf-16-be")
        return
    for text in _decoded(data.rstrip(b"\0"), "utf-8"):
        yield text
        if not _MISTAKEN_FOR_UTF8.fullmatch(text):
            return
    if not _is_damaged_utf8(data):
        chinese = _decoded(data.rstrip(b"\0"), "gb18030", "cp950", "big5hkscs")
        # Without one common character it is more likely a Western encoding, misread.
        yield from (text for text in chinese if any(map(_is_common, set(text))))


def _decoded(data: bytes, *encodings: str) -> Iterator[str]:
    for encoding in encodings:
        try:
            yield data.decode(encoding)
        except UnicodeDecodeError:
            continue


def _is_damaged_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    return len(re.findall("[\u4e00-\u9fff]", text)) > 2 * text.count("\ufffd") + 2


def _commonness(text: str) -> int:
    return sum(
        count * (char.isascii() + _is_common(char) + 2 * (char in _FAMILIAR))
        for char, count in Counter(text).items()
    )


def _is_common(char: str) -> bool:
    """GB 2312 and Big5 each list their punctuation and their frequent characters first."""
    simplified, traditional = char.encode("gb2312", "ignore"), char.encode("big5", "ignore")
    return (
        b"\xb0\xa1" <= simplified <= b"\xd7\xf9"
        or simplified.startswith((b"\xa1", b"\xa3"))
        or b"\xa4\x40" <= traditional <= b"\xc6\x7e"
        or char in SURNAMES
    )
