"""A name's pinyin: to sort by, and to find it by characters, pinyin or initials."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from clubs.names.surnames import COMPOUND_SURNAMES, IN_GIVEN_NAMES, SURNAMES
from frame.phrases import phrase, quoted
from frame.refusals import Refused

LONGEST_READING = 150

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# One Chinese character, or a word in another script.
_PARTS = re.compile(rf"[{HAN}]|[^\W{HAN}]+")
# 吕 is lv on a keyboard, lu on an old passport, and lyu on a new one.
_UMLAUT = ("v", "u", "yu")

SortKey = tuple[tuple[str, str, str], ...]


def plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("ü", "v")


def reading_of(name: str, corrected: str = "") -> str:
    """`zeng xiao ming`. `corrected` is a person's own reading, as `clean_reading` gave it."""
    return " ".join(syllable for syllable, _, _ in sort_key(name, corrected))


def sort_key(name: str, corrected: str = "", surname: bool = True) -> SortKey:
    """By syllable, tone and character, so that each surname's bearers stay together."""
    parts = _parts(name)
    syllables = corrected.split()
    syllables += _usual(parts, surname)[len(syllables) :]
    return tuple(
        (syllable, _tones(part).get(syllable, ""), part)
        for syllable, part in zip_longest(syllables, parts, fillvalue="")
    )


def answers_to(name: str, query: str, corrected: str = "") -> bool:
    """`query` has been through `plain`. Whoever misreads a surname still finds it.

    Each syllable may be whole, its initial or its character, and the surname may be left out.
    """
    if query in plain(name):
        return True
    letters, syllables = _letters(query), _spellings(name, corrected)
    if not letters:
        return False
    return _spells(letters, syllables) or any(
        _spells(letters, syllables[start:])
        for start in range(1, len(syllables))
        # One letter is taken for a surname's, or it would find half of the list.
        if letters.startswith(syllables[start]) or len(letters) == len(syllables) - start > 1
    )


def search_terms(name: str, corrected: str = "") -> list[str]:
    """The usual ways of typing a name, for a list that is narrowed in the browser."""
    syllables = reading_of(name, corrected).split()
    ways = (
        "".join([*syllables[:whole], *(each[0] for each in syllables[whole:])])
        for whole in range(len(syllables) + 1)
    )
    return [*dict.fromkeys(way.replace("v", u) for way in ways for u in (*_UMLAUT, "ü"))]


def _letters(query: str) -> str:
    """Without tones, and the marks that a phone's keyboard puts between syllables."""
    letters = unicodedata.normalize("NFD", query).replace("u\u0308", "v")
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'‘’`·.-]", "", letters))


def _spells(letters: str, syllables: Sequence[tuple[str, ...]]) -> bool:
    rests = {letters}
    for ways in syllables:
        if any(way.startswith(rest) for way in ways for rest in rests):
            return True
        pieces = {each for way in ways for each in (way, way[0], way[: 1 + (way[1:2] == "h")])}
        rests = {rest[len(each) :] for rest in rests for each in pieces if rest.startswith(each)}
        if not rests:
            break
    return False


def clean_reading(name: str, typed: str) -> str:
    """Pinyin with or without tones and spaces, or only its start. Empty if it is the usual one."""
    letters = unicodedata.normalize("NFKD", typed.casefold()).replace("u\u0308", "v")
    words = re.sub(r"[\u0300-\u036f]", "", letters)
    if len(typed) > LONGEST_READING or not re.fullmatch(r"[a-z1-5\s'’·-]*", words):
        cause = phrase("“%(text)s” is not pinyin. Write it like: zeng wei.", text=quoted(typed))
        raise Refused("bad_reading", cause)
    syllables: list[str] = []
    parts = _parts(name)
    for word in re.findall("[a-z]+", words):
        syllables += _split(word, parts[len(syllables) :]) or [word]
    reading = " ".join(syllables)
    return "" if reading_of(name, reading) == reading_of(name) else reading


def _split(word: str, parts: list[str]) -> list[str] | None:
    """`zengwei` as the characters' own syllables, if it is made of them."""
    for syllable in sorted(_tones(parts[0]), key=len, reverse=True) if parts else ():
        if word == syllable:
            return [word]
        if word.startswith(syllable) and (rest := _split(word[len(syllable) :], parts[1:])):
            return [syllable, *rest]
    return None


def _parts(name: str) -> list[str]:
    return _PARTS.findall(unicodedata.normalize("NFKC", name).casefold())


def _usual(parts: list[str], surname: bool) -> list[str]:
    start = COMPOUND_SURNAMES.get("".join(parts[:2])) or SURNAMES.get("".join(parts[:1]), "")
    syllables = start.split() if surname else []
    rest = parts[len(syllables) :]
    return syllables + [IN_GIVEN_NAMES.get(part) or next(iter(_tones(part))) for part in rest]


@lru_cache(maxsize=32768)
def _tones(part: str) -> dict[str, str]:
    """Each syllable that a character can be read as, the commonest first, with its tone."""
    from pypinyin import Style, pinyin  # Its dictionary takes a while to load.

    found = pinyin(part, Style.TONE3, heteronym=True, neutral_tone_with_five=True, errors="ignore")
    tones: dict[str, str] = {}
    for reading in found[0] if found else ():
        tones.setdefault(reading[:-1], reading[-1])
    return tones or {
        unicodedata.normalize("NFKD", part).encode("ascii", "ignore").decode() or part: ""
    }


@lru_cache(maxsize=32768)
def _spellings(name: str, corrected: str) -> tuple[tuple[str, ...], ...]:
    """For each syllable, all that may be typed for it."""
    found = []
    for place, (syllable, _, part) in enumerate(sort_key(name, corrected)):
        readings = {syllable, *list(_tones(part))[: 2 if place else None]}
        ways = {part, *readings, *(each.replace("v", u) for each in readings for u in _UMLAUT)}
        found.append(tuple(ways - {""}))
    return tuple(found)
