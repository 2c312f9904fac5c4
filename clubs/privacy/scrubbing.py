"""Taking a name and a phone out of free text, however they were spaced."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from clubs.names.pinyin import HAN, plain

MARK = "□□"
_LEAST_DIGITS = 7
# What makes a place of a name. 市场 and 区域 are other words.
_PLACE = "(?:[镇乡村县]|街道|社区|市(?!场)|区(?!域))"
_ID = re.compile(r"[0-9a-f-]{32,64}")


def scrubber(
    names: Iterable[str], phones: Iterable[str], other_names: Iterable[str]
) -> Callable[[str], str]:
    """Erasing 张伟 spares a mention of 张伟明, if that is one of `other_names`."""
    own = {plain(name) for name in names}
    longer = {
        other
        for other in map(plain, other_names)
        if other not in own and any(name in other for name in own)
    }
    patterns = [
        *(_name_pattern(name) for name in sorted(own | longer, key=len, reverse=True)),
        *(_phone_pattern(number) for phone in phones for number in _numbers(phone)),
    ]
    mention = re.compile("|".join(patterns), re.IGNORECASE)

    def blot(found: re.Match[str]) -> str:
        # Never longer than the mention, so that the text still fits its column.
        return found[0] if plain(found[0]) in longer else MARK[: len(found[0])]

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


def _numbers(phone: str) -> list[str]:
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
