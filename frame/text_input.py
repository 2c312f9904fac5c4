"""Cleaning a typed or pasted line of text, such as a name."""

import unicodedata

from frame.phrases import phrase, quoted
from frame.refusals import Refused

# Joiners belong to some scripts; the other format characters only hide or reorder text.
_JOINERS = "\u200c\u200d"
# Letters and signs that are drawn as nothing.
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def clean_line(text: str, longest: int) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_BLANKS).split())
    line = "".join(
        char
        for char in spaced
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    ).strip(" " + _JOINERS)
    if not line:
        raise Refused("empty", phrase("A name or reason can't be empty."))
    if len(line) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(line), limit=longest
        )
        raise Refused("too_long", cause)
    return line
