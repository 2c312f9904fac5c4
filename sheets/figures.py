"""Ranks and points, as people write them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

DECIMAL_PLACES = 4

_DIGITS = "一二三四五六七八九"
_MEDALS = {"冠军": 1, "亚军": 2, "季军": 3, "殿军": 4, "冠軍": 1, "亞軍": 2, "季軍": 3, "殿軍": 4}
_TIED = r"\(?[并並]列\)?|=|t"
RANK = re.compile(
    rf"(?:{_TIED})?(?:(?P<medal>{'|'.join(_MEDALS)})|(?:第|no\.?|#)?(?:(?P<digits>\d{{1,6}})"
    rf"(?:\.0+|-\d+)?|(?P<words>[十{_DIGITS}]{{1,3}}))(?:名|等[奖獎]|st|nd|rd|th)?)[.、):]?(?:{_TIED})?"
)
_NUMBER = re.compile(r"([+-]?)(\d[\d,.']{0,20}?|\.\d+)?(?: ?(?<![\d.])(\d{1,4})/([1-9]\d{0,3}))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*")


def rank_of(text: str) -> int | None:
    """3, 第三名, 季军, =3 and 3rd are all 3."""
    found = RANK.fullmatch("".join(_plain(text).split()))
    if not found:
        return None
    if words := found["words"]:
        tens, ten, units = words.rpartition("十")
        if len(tens) > 1 or len(units) > 1 or tens == "十":
            return None
        return 10 * (_digit(tens) or bool(ten)) + _digit(units)
    return _MEDALS[found["medal"]] if found["medal"] else int(found["digits"]) or None


def has_decimal_comma(text: str) -> bool:
    """Whether a comma in it can only be a decimal mark."""
    return bool(re.search(r"\d,(\d{1,2}|\d{4,})$|\d\.\d{3},\d|^\W?0,\d", _plain(text)))


def points_of(text: str, decimal_comma: bool = False) -> Decimal | None:
    """12, −3.5, (3), 1,200分 or 7 1/3. None if it is no number."""
    plain = re.sub(r" ?(分|pts?\.?|points?)$", "", _plain(text)).replace("⁄", "/")
    plain = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", plain)
    plain = re.sub(r"(?<=\d) (?=\d{3}(?![\d/]))|(?<=^[+-]) ", "", plain)
    found = _NUMBER.fullmatch(plain)
    if not found or not (found[2] or found[3]):
        return None
    whole, _mark, decimals = (found[2] or "0").partition("," if decimal_comma else ".")
    if _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    if not f"{whole}{decimals}".isdecimal():
        return None
    value = Fraction(f"0{whole}.{decimals}0") + Fraction(int(found[3] or 0), int(found[4] or 1))
    signed = -value if found[1] == "-" else value
    return Decimal(round(signed * 10**DECIMAL_PLACES)).scaleb(-DECIMAL_PLACES)


def _plain(text: str) -> str:
    # Or 7½ would become 71/2.
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text)
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", spaced)).casefold().strip()


def _digit(word: str) -> int:
    return _DIGITS.index(word) + 1 if word else 0
