"""Phones, dates, sexes and roles, however they were typed or mangled."""

import re
from datetime import date, timedelta
from decimal import Decimal

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from sheets.fields import normalized, without_asides

OLDEST = 120

_NOTHING = re.compile(
    r"[-—–_/\\.?×x*0]*|无|没有|暂无|不详|未知|保密|待定|空|n/?a|none|null|nan|#n/a"
)
_SEXES = {
    **dict.fromkeys(("男", "男性", "男子", "先生", "m", "male", "man"), "male"),
    **dict.fromkeys(("女", "女性", "女子", "女士", "f", "female", "woman"), "female"),
}
_SCIENTIFIC = re.compile(r"\d\.?(\d*)e\+?(\d\d?)")
_MOBILE = re.compile(r"(?:\+?86|0086)?(1[3-9]\d{9})")
_DATE = re.compile(r"(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?(?!\d)|(\d\d)(\d\d)?$|年?$)")
_DAY_ZERO = date(1899, 12, 30)

_OFFICIAL = (
    "(总|副|主|助理|随队)?(领队|教练员?|团长|队医|随队医生|裁判[员长]?|工作人员|联络[员人]|联系人|管理员?"
    "|后勤|家属|陪同(人员)?|志愿者|随[队行](人员)?|带队(老师)?)"
    "|(team|head|assistant)?(leader|coach|manager|doctor|official|staff|referee)"
)
_PLAYER = "运动员|队员|选手|队长|替补|主力|棋手|牌手|player|athlete|competitor|captain|reserve"
_ROLE = f"(?:{_OFFICIAL}|(?:参赛|正式|替补|候补)?(?:{_PLAYER}))"
_ROLES = re.compile(rf"{_ROLE}(\W?[兼及和]?{_ROLE})*[\d一二三四五六]?:?")
_SITS_OUT = re.compile("[不非未](参赛|参加比赛|上场|比赛|打牌|运动员|队员|选手)|no[nt]-?play")
_ALSO_PLAYS = re.compile(f"兼任?(参赛)?({_PLAYER})|(^|[兼也并,;]|同时)参赛$|alsoplay")
_NO = ("否", "不", "不是", "不参加", "不参赛", "×", "x", "no", "n", "false", "0")


def is_nothing(text: str) -> bool:
    """A dash or a 无, typed so as not to leave the cell empty."""
    return len(text) < 20 and bool(_NOTHING.fullmatch(normalized(text)))


def sex_of(text: str) -> str | None:
    return _SEXES.get(normalized(text))


def phone_of(text: str) -> str:
    """Of several, the first. A mobile is given as its eleven digits."""
    typed = normalized(text).strip("'‘’`\"")
    if scientific := _SCIENTIFIC.fullmatch(typed):
        decimals, exponent = scientific[1], int(scientific[2])
        # Only zeros may have been left off, and by a program that wrote every other digit.
        if len(decimals) < exponent and len(decimals.rstrip("0")) < exponent - 2:
            cause = phrase(
                "The phone “%(text)s” lost digits when the file was saved, and is left out. "
                "Send the .xlsx file, or format that column as text.",
                text=quoted(text),
            )
            raise Refused("bad_phone", cause)
        typed = f"{Decimal(typed):.0f}"
    typed = re.sub(r"\.0+$|(?<=\d),(?=\d{3}(?!\d))", "", typed)
    if first := _MOBILE.fullmatch(text.split()[0]):
        return first[1]
    found = re.search(r"\(?\+?\d[\d()\-‐–—.]{5,}", typed)
    phone = re.sub(r"[^\d+]", "", found[0]) if found and "*" not in typed else ""
    if mobile := _MOBILE.fullmatch(phone[:11] if re.fullmatch(r"(1\d{10}){2}", phone) else phone):
        return mobile[1]
    if not (phone.isascii() and 6 <= len(phone.lstrip("+")) <= 17):
        raise _unreadable(text)
    return phone


def says_more(text: str) -> bool:
    """Whether a phone's cell has anything that its mobile number alone would lose."""
    is_bare = re.fullmatch(r"['‘’`+(]*[\d().,e+-]{1,19}", normalized(text))
    return not (is_bare and _MOBILE.fullmatch(phone_of(text)))


def age_of(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,3})(\.\d+)?(周?岁)?", normalized(text))
    if not found or int(found[1]) > OLDEST:
        raise _unreadable(text)
    return int(found[1])


def year_of(text: str) -> int:
    typed = normalized(text).lstrip("'")
    # Whether the day or the month comes first makes no difference to the year.
    if last := re.fullmatch(r"\w{1,9}[-/.,]\w{1,4}[-/.,]((19|20)[0-9]{2})", typed):
        return int(last[1])
    if short := re.fullmatch(r"([3-9][0-9])(年.*|[-/.]\d\d?)", typed):
        return 1900 + int(short[1])
    return date_of(text).year


def date_of(text: str) -> date:
    """A missing month or day is the first."""
    typed = re.sub(
        r"\.0+$", "", normalized(text.split(" ")[0] if ":" in text else text).lstrip("'")
    )
    if re.fullmatch("[0-9]{5}", typed):
        return _DAY_ZERO + timedelta(days=int(typed))
    if (found := _DATE.match(typed)) and 1900 <= int(found[1]) < 2100:
        month, day = found[2] or found[4] or 1, found[3] or found[5] or 1
        try:
            return date(int(found[1]), int(month), int(day))
        except ValueError:
            pass
    raise _unreadable(text)


def is_role(text: str) -> bool:
    return len(text) < 30 and bool(_ROLES.fullmatch(without_asides(normalized(text))))


def plays(role: str, remark: str, answer: str) -> bool:
    """`answer` is that of a column such as 是否参赛. A leader or coach plays only if it says so."""
    role, remark, answer = normalized(role), normalized(remark), normalized(answer)
    if answer:
        return answer not in _NO
    if _SITS_OUT.search(role) or _SITS_OUT.search(remark):
        return False
    if re.search(f"{_PLAYER}|参赛|playing", role) or _ALSO_PLAYS.search(remark):
        return True
    if is_role(remark) and re.search(_PLAYER, remark):
        return True
    said = re.split(r"\W|兼", role or remark.partition("兼")[0])
    return not any(re.fullmatch(rf"({_OFFICIAL})+\d?", word[:20]) for word in said)


def _unreadable(text: str) -> Refused:
    cause = phrase("“%(text)s” is not understood, and is left out.", text=quoted(text))
    return Refused("bad_value", cause)
