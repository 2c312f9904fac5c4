"""Dates and birth years, however they are spelled. One that could be two dates is not guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from sheets.fields import normalized
from sheets.guesses import Guesses
from sheets.values import unreadable

_DAY_ZERO = date(1899, 12, 30)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_DIGITS = str.maketrans("〇零○一二三四五六七八九", "000123456789")
_TIME = re.compile(r"[ T,]+(上午|下午)? ?\d\d?[:：]\d\d.*|[ ,(（]*(星期|周).[)）]?$")
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/.,年 ](\d\d?)(?:[-/.月 ](\d\d?))?(?!\d)|(\d\d)(\d\d)?$|年\D*$|$)"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
# Typed as a number, 2019.10 loses its zero.
_POINT_ONE = re.compile(r"\d{4}[.,]1")
_LEAVE = phrase("Leave these dates empty")


@dataclass(frozen=True)
class DateStyle:
    """How one sheet writes its dates. Empty where that is not known."""

    # "day" or "month": which comes first in 01/02/2024.
    first: str = ""
    # "1" or "10": the month of 2019.1.
    point_one: str = ""


def guess_style(cells: Sequence[tuple[int, str]], guesses: Guesses) -> DateStyle:
    """From a sheet's dates, each with its row. The other dates often settle a doubtful one."""
    dates = [(row, _bare(text)) for row, text in cells]
    first = point_one = ""
    pairs = [(row, found) for row, text in dates if (found := _YEAR_LAST.fullmatch(text))]
    if doubtful := [(row, f[0]) for row, f in pairs if _is_either_way(int(f[1]), int(f[2]))]:
        seen = {"day" for _, f in pairs if int(f[1]) > 12}
        seen |= {"month" for _, f in pairs if int(f[2]) > 12}
        first = guesses.decide(
            "dates",
            phrase("Which comes first in %(date)s?", date=doubtful[0][1]),
            {"day": phrase("The day"), "month": phrase("The month"), "none": _LEAVE},
            min(seen) if len(seen) == 1 else "none",
            is_ambiguous=len(seen) != 1,
            row=doubtful[0][0],
        )
    if doubtful := [(row, text) for row, text in dates if _POINT_ONE.fullmatch(text)]:
        is_padded = any(re.fullmatch(r"\d{4}[.,]0\d", text) for _, text in dates)
        keeps_zero = any(re.fullmatch(r"\d{4}[.,]10", text) for _, text in dates)
        point_one = guesses.decide(
            "months",
            phrase("Which month is %(date)s?", date=doubtful[0][1]),
            {"1": phrase("January"), "10": phrase("October"), "none": _LEAVE},
            "none" if is_padded == keeps_zero else "10" if is_padded else "1",
            is_ambiguous=is_padded == keeps_zero,
            row=doubtful[0][0],
        )
    return DateStyle(first.replace("none", ""), point_one.replace("none", ""))


def year_of(text: str) -> int:
    """Of a birth. The order of its day and month makes no difference."""
    typed = _bare(text)
    if short := re.fullmatch(r"([3-9]\d)(年.*|[-/.]\d\d?([-/.]\d\d?)?)", typed):
        return 1900 + int(short[1])
    last = _YEAR_LAST.fullmatch(typed)
    return date_of(text, DateStyle("day", "1")).year if not last else _full_year(last[3])


def date_of(text: str, style: DateStyle) -> date:
    """A missing month or day is the first."""
    typed = _bare(text)
    if re.fullmatch("[0-9]{5}", typed):
        return _DAY_ZERO + timedelta(days=int(typed))
    parts = _parts(typed, style)
    try:
        if parts and 1900 <= parts[0] < 2100:
            return date(*parts)
    except ValueError:
        pass
    raise unreadable(text)


def _parts(typed: str, style: DateStyle) -> tuple[int, int, int] | None:
    if _POINT_ONE.fullmatch(typed):
        if not style.point_one:
            raise _ambiguous(typed)
        return int(typed[:4]), int(style.point_one), 1
    if found := _YEAR_LAST.fullmatch(typed):
        a, b = int(found[1]), int(found[2])
        if _is_either_way(a, b) and not style.first:
            raise _ambiguous(typed)
        is_day_first = a > 12 or (b <= 12 and style.first == "day")
        return (_full_year(found[3]), b, a) if is_day_first else (_full_year(found[3]), a, b)
    if found := _MONTH_AND_YEAR.fullmatch(typed):
        return int(found[2]), int(found[1]), 1
    if month := next((at for at, name in enumerate(_MONTHS, 1) if name in typed), None):
        # The year is the long number, or else the last: Excel saves 1958年3月 as Mar-58.
        numbers = sorted(re.findall(r"\d{1,4}", typed), key=lambda number: len(number) == 4)
        day = int(numbers[0]) if len(numbers) > 1 else 1
        return (_full_year(numbers[-1]), month, day) if numbers else None
    if found := _YEAR_FIRST.match(typed):
        return int(found[1]), int(found[2] or found[4] or 1), int(found[3] or found[5] or 1)
    return None


def _bare(text: str) -> str:
    """In plain digits, without a time of day or what a number's format adds."""
    typed = " ".join(map(normalized, _TIME.sub("", text).split())).lstrip("'")
    typed = re.sub(r" ?([-/.年月]) ?", r"\1", typed).translate(_DIGITS)
    typed = re.sub(r"(\d?)十(\d?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), typed)
    return re.sub(r"\.0+$|(?<=\d),(?=\d{3}$)", "", typed)


def _full_year(digits: str) -> int:
    """Two digits are read as Excel reads them."""
    return int(digits) + (0 if len(digits) > 2 else 1900 if int(digits) >= 30 else 2000)


def _is_either_way(a: int, b: int) -> bool:
    return a != b and max(a, b) <= 12


def _ambiguous(text: str) -> Refused:
    cause = phrase(
        "“%(text)s” could be either of two dates, and is left out. Write it as 2019-10-01.",
        text=quoted(text),
    )
    return Refused("bad_value", cause)
