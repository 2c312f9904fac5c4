"""Taking a name and a phone out of free text, however they were spaced."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from clubs.names.pinyin import HAN, plain

MARK = "□□"
_LEAST_DIGITS = 7
# What makes a place of a name. 市场 and 区域 are other words.
_PLACE = "(?:[镇乡村县]|街道|社区|市(?!场)|区(?!域))"
_ADDRESS = re.compile(rf"\s*[东南西北中]?(?:{_PLACE}|[路街巷弄桥苑]|大道|小区|花园|公园|广场)")
# Two characters are often an ordinary word too, as 黎明 is.
_UNLIKE_A_WORD = 3
_ID = re.compile(r"[0-9a-f-]{32,64}")


class Use(NamedTuple):
    """One occurrence of a name in a text."""

    stands_alone: bool
    names_a_place: bool
    is_long: bool


class Wording:
    """Finds a person's names. 张伟明 is no use of 张伟, if that is one of `other_names`."""

    def __init__(self, names: Iterable[str], other_names: Iterable[str]) -> None:
        own = {plain(name) for name in names}
        self.longer = {
            other
            for other in map(plain, other_names)
            if other not in own and any(name in other for name in own)
        }
        self.patterns = [*map(_name_pattern, sorted(own | self.longer, key=len, reverse=True))]

    def uses_in(self, text: str) -> list[Use]:
        return [
            Use(
                not (text[: found.start()][-1:].isalpha() or text[found.end() :][:1].isalpha()),
                bool(_ADDRESS.match(text, found.end())),
                len(plain(found[0])) >= _UNLIKE_A_WORD,
            )
            for found in re.finditer("|".join(self.patterns), text, re.IGNORECASE)
            if plain(found[0]) not in self.longer
        ]


def scrubber(
    names: Iterable[str], phones: Iterable[str], other_names: Iterable[str]
) -> Callable[[str], str]:
    wording = Wording(names, other_names)
    numbers = [_phone_pattern(number) for phone in phones for number in phone_numbers(phone)]
    mention = re.compile("|".join([*wording.patterns, *numbers]) or "(?!)", re.IGNORECASE)

    def blot(found: re.Match[str]) -> str:
        # Never longer than the mention, so that the text still fits its column.
        return found[0] if plain(found[0]) in wording.longer else MARK[: len(found[0])]

    return lambda text: mention.sub(blot, text)


def places_named_like(names: Iterable[str], units: Iterable[str]) -> set[str]:
    """The town 金山镇, if a unit bears its name, is no mention of the member 金山."""
    place = re.compile("|".join(re.escape(plain(name)) + _PLACE for name in names))
    return {found for unit in units for found in place.findall(plain(unit))}


def scrub_json(value: Any, scrub: Callable[[str], str]) -> Any:
    if isinstance(value, dict) and value.keys() == {"text", "values"}:
        # A stored phrase, whose text is Paiju's own.
        return value | {"values": scrub_json(value["values"], scrub)}
    if isinstance(value, dict):
        return {key: scrub_json(each, scrub) for key, each in value.items()}
    if isinstance(value, list):
        return [scrub_json(each, scrub) for each in value]
    return scrub(value) if isinstance(value, str) and not _ID.fullmatch(value) else value


def _name_pattern(name: str) -> str:
    spaced = r"\s*".join(map(_in_any_form, name))
    if len(name) == 1:
        return rf"(?<!\w){spaced}(?!\w)"
    if re.search(f"[{HAN}]", name):
        return spaced
    # Chinese runs on without spaces, but Li is no part of Lisa.
    return rf"(?<![^\W{HAN}]){spaced}(?![^\W{HAN}])"


def phone_numbers(phone: str) -> list[str]:
    """A phone may hold several. Each is also known without its country or area code."""
    runs = re.findall(r"[0-9]+", phone) + re.findall(r"[0-9]+", re.sub(r"[ ()-]", "", phone))
    numbers = {part for run in runs for part in (run, run[-11:]) if len(part) >= _LEAST_DIGITS}
    return sorted(numbers, key=len, reverse=True)


def _phone_pattern(number: str) -> str:
    return r"[\s()（）－-]*".join(map(_in_any_form, number))


def _in_any_form(char: str) -> str:
    """As `plain` left it, or as it may have been typed."""
    full_width = chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else ""
    forms = char + full_width + ("ü" if char == "v" else "")
    return f"[{re.escape(forms)}]"
