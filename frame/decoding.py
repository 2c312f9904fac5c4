"""Bytes to text, for every file and request that a user sends."""

from collections.abc import Sequence

import chardet

from frame.phrases import phrase
from frame.refusals import Refused

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# JSON has too few words to tell more apart, and only Paiju's own formats are JSON.
JSON = (*_UNICODE, "gb18030")
LISTS = (*JSON, "big5", "cp1252")


def decode(data: bytes, encodings: Sequence[str] = JSON) -> str:
    encoding = chardet.detect(
        data,
        include_encodings=encodings,
        no_match_encoding="utf-8",
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    cause = phrase("This is not readable text. Check that it is the right file, saved as UTF-8.")
    if encoding is None:
        raise Refused("bad_encoding", cause)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refused("bad_encoding", cause, line) from None
