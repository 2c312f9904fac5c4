"""Finding a name by its characters, its pinyin or its initials."""

import unicodedata
from functools import lru_cache


def plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("ü", "v")


def answers_to(name: str, query: str) -> bool:
    """`query` has been through `plain`."""
    if query in plain(name):
        return True
    return query.isascii() and any(each.startswith(query) for each in _spellings(name))


@lru_cache(maxsize=8192)
def _spellings(name: str) -> frozenset[str]:
    from pypinyin import Style, pinyin  # Its dictionary takes a while to load.

    readings = [pinyin(char, Style.NORMAL, heteronym=True)[0] for char in plain(name)]
    # Every reading of the surname, since 曾, 单 or 仇 as a name is not read the usual way;
    # and two of each other character, which covers 乐 or 长 without multiplying far.
    ways: list[tuple[str, ...]] = [()]
    for place, choices in enumerate(readings):
        allowed = choices if place == 0 else choices[: 2 if place < 4 else 1]
        ways = [(*way, choice) for way in ways for choice in allowed]
    return frozenset(
        spelling for way in ways for spelling in ("".join(way), "".join(part[0] for part in way))
    )
