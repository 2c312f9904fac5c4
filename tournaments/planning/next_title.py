"""A name to suggest for an event's next edition. Pure."""

import re

_DIGITS = "一二三四五六七八九"
_NUMERALS = [
    (tens + unit)
    for tens in ("", "十", *(f"{digit}十" for digit in _DIGITS[1:]))
    for unit in ("", *_DIGITS)
]
_EDITION = re.compile(rf"首届|第\s?(\d{{1,3}}|[十{_DIGITS}]+)\s?届")
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")


def next_title(title: str, this_year: int) -> str:
    """2025 年第九届 becomes 2026 年第十届."""
    dated = _YEAR.sub(lambda year: str(max(int(year[0]) + 1, this_year)), title, count=1)
    return _EDITION.sub(_next_edition, dated, count=1)


def _next_edition(found: re.Match[str]) -> str:
    number = found[1] or "一"
    if number.isdecimal():
        return found[0].replace(number, str(int(number) + 1))
    if number not in _NUMERALS[:-1]:
        return found[0]
    return f"第{_NUMERALS[_NUMERALS.index(number) + 1]}届"
