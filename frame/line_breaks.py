"""Where a title may break. Chinese has no spaces, and a browser breaks it anywhere."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

_HAN = "\u3007\u3400-\u9fff\ue000-\ufaff\U00020000-\U0003ffff"
# Kept whole, and from the dictionary, which finds 会长 in 运动会 and whatever follows it.
_WHOLE = re.compile(
    r"([“「《（(][^”」》）)]{1,6}[”」》）)]|第?[\d一二三四五六七八九十]+(?:年度|[届年站期季])|运动会"
    rf"|[^\s{_HAN}“”「」《》（）、，：·—]+)"
)
_ONE_CHARACTER = re.compile(f"[{_HAN}]")
# These begin what follows. Any other character that stands alone ends what went before.
_LEADING = "“「《（(暨非迎庆第和与及"
_TRAILING = "”」》）)、，：·—"
_LONGEST_RUN = 6
_SHORTEST_LAST_LINE = 3


def width_of(text: str) -> float:
    """Roughly, in Chinese characters."""
    return sum(1 if unicodedata.east_asian_width(char) in "WFA" else 0.55 for char in text)


@lru_cache(2048)
def words_of(title: str) -> tuple[str, ...]:
    """The pieces between which a line may end. They join up to the title, spaces and all."""
    words: list[str] = []
    for piece in _pieces(title):
        ends_one = piece.isspace() or piece[0] in _TRAILING or _is_alone(piece, words)
        if words and (ends_one or words[-1] in _LEADING or _ONE_CHARACTER.fullmatch(words[-1])):
            words[-1] += piece
        else:
            words.append(piece)
    if len(words) > 1 and len(words[-1]) < _SHORTEST_LAST_LINE:
        words[-2:] = [words[-2] + words[-1]]
    return tuple(words)


def lines_of(title: str, room: float, width: Callable[[str], float] = width_of) -> list[str]:
    """The fewest lines that fit `room`, as even as can be. A word that is too wide is cut up."""
    words = [part for word in words_of(title) for part in _cut_to_fit(word, room, width)]
    # For the first so many words: the count of lines, their unevenness, and the lines.
    best: list[tuple[int, float, list[str]]] = [(0, 0, [])]
    for end in range(1, len(words) + 1):
        ways: list[tuple[int, float, list[str]]] = []
        for start in reversed(range(end)):
            line = "".join(words[start:end]).strip()
            if ways and width(line) > room:
                break
            count, unevenness, lines = best[start]
            ways.append((count + 1, unevenness + width(line) ** 2, [*lines, line]))
        best.append(min(ways))
    return best[-1][2]


def _pieces(title: str) -> Iterator[str]:
    # Its dictionary takes 30 MB, which a process that sets no title can do without.
    import rjieba

    for at, part in enumerate(_WHOLE.split(title)):
        run = ""
        for word in [part] if at % 2 else rjieba.cut(part, False):
            # Characters that the dictionary leaves alone side by side are a word that it lacks.
            is_single = bool(_ONE_CHARACTER.fullmatch(word)) and word not in _LEADING
            if run and (not is_single or len(run) == _LONGEST_RUN):
                yield run
                run = ""
            if is_single:
                run += word
            else:
                yield word
        if run:
            yield run


def _is_alone(piece: str, before: Sequence[str]) -> bool:
    is_single = bool(_ONE_CHARACTER.fullmatch(piece)) and piece not in _LEADING
    return is_single and bool(before) and not before[-1][-1].isspace()


def _cut_to_fit(word: str, room: float, width: Callable[[str], float]) -> list[str]:
    if len(word) < 2 or width(word.strip()) <= room:
        return [word]
    halves = word[: len(word) // 2], word[len(word) // 2 :]
    return [part for half in halves for part in _cut_to_fit(half, room, width)]
