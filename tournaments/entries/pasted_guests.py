"""Reading a typed or pasted list of guests."""

import re
from collections.abc import Iterator

from frame.phrases import phrase
from frame.refusals import Refused

_HEADERS = {"姓名", "名字", "选手", "name", "player"}
# Two or more characters on each side of a space: one character is part of a padded name, 张 伟.
_CHINESE_NAME_AND_UNIT = re.compile(
    r"([\u3400-\u9fff·]{2,}|[\u3400-\u9fff]\s+[\u3400-\u9fff])\s+(\S{2,}.*)"
)


def read_guests(text: str) -> Iterator[tuple[str, str]]:
    """Each line's name and unit."""
    for number, line in enumerate(text.splitlines(), 1):
        parts = (part.strip("\ufeff \u3000\"'") for part in re.split("[\t,，;；]", line))
        cells = [part for part in parts if part]
        if cells and cells[0].rstrip(".、").isdecimal():
            del cells[0]  # A running number.
        if len(cells) == 1 and (found := _CHINESE_NAME_AND_UNIT.fullmatch(cells[0])):
            cells = list(found.groups())
        if not cells or _HEADERS.intersection("".join(cell.lower().split()) for cell in cells):
            continue
        if len(cells) > 2 or "、" in cells[0]:
            cause = phrase("Line %(line)s has more than a name and a unit.", line=number)
            raise Refused("bad_line", cause)
        name = re.sub(r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])", "", cells[0])
        yield name, cells[1] if cells[1:] else ""
