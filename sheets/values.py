"""Phones, ages, sexes and roles, however they were typed or mangled."""

import re
from decimal import Decimal

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from sheets.fields import OFFICIAL, PLAYER, Field, normalized, without_asides
from sheets.names import unpadded

OLDEST = 120

_NOTHING = re.compile(
    r"[-—–_/\\.?×x*0]*|无|没有|暂无|不详|未知|保密|待定|空|n/?a|none|null|nan|#n/a"
    r"|\((空|跳过|无)\)|跳过|未填写?|未作答|无单位|#(ref|value|name)[!?]"
)
_SEXES = {
    **dict.fromkeys(("男", "男性", "男子", "先生", "m", "male", "man"), "male"),
    **dict.fromkeys(("女", "女性", "女子", "女士", "f", "female", "woman"), "female"),
}
_SCIENTIFIC = re.compile(r"\d\.?(\d*)e\+?(\d\d?)")
_MOBILE = re.compile(r"(?:\+?86|0086)?(1[3-9]\d{9})")

_ROLE = f"(?:{OFFICIAL}|(?:参赛|正式|替补|候补)?(?:{PLAYER}))"
_ROLES = re.compile(rf"{_ROLE}(\W?[兼及和]?{_ROLE})*[\d一二三四五六]?:?")
_SITS_OUT = re.compile(
    "[不非未](参赛|参加比赛|上场|比赛|打牌|运动员|队员|选手)|no[nt]-?play"
    "|(^|,)(已?(请假|取消|退赛|弃权)(报名)?|不参加|不来|来不了|不去)了?($|,)"
)
_ALSO_PLAYS = re.compile(f"兼任?(参赛)?({PLAYER})|(^|[兼也并,;]|同时)参赛$|alsoplay")
_NO = re.compile("否.*|不.*|无法.*|请假|[×x✗✘n0]|no|false")
_TEAM_OFFICIAL = re.compile("(总|副|主|助理)?(领队|教练|团长|队医)|带队|leader|coach|manager")
_FORMER = re.compile(
    r"(以下为?)?(已经?)?([\d./年月-]*)(退会|离会|已退|退出|已故|去世|过世|病故|注销|除名)"
    r"的?(会员|人员)?(名单|名册)?:?|former(members?)?|resigned|deceased"
)
_SHAPES = (
    (Field.BIRTH, re.compile(r"(19|20)\d\d([-/.年]\d.*|年)?")),
    (Field.PHONE, re.compile(r"'?[+(]?\d([ ()-]*\d){6,13}(\.0)?|\d\.\d+[eE]\+?10")),
    (Field.AGE, re.compile(r"[1-9]\d|\d{1,3}岁")),
)


def is_nothing(text: str) -> bool:
    """A dash or a 无, typed so as not to leave the cell empty."""
    return len(text) < 20 and bool(_NOTHING.fullmatch(normalized(text)))


def sex_of(text: str) -> str | None:
    return _SEXES.get(_without_letter(text))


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
        raise unreadable(text)
    return phone


def says_more(text: str) -> bool:
    """Whether a phone's cell has anything that its mobile number alone would lose."""
    is_bare = re.fullmatch(r"['‘’`+(]*[\d().,e+-]{1,19}", normalized(text))
    return not (is_bare and _MOBILE.fullmatch(phone_of(text)))


def age_of(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,3})(\.\d+)?(周?岁)?", normalized(text))
    if not found or int(found[1]) > OLDEST:
        raise unreadable(text)
    return int(found[1])


def is_role(text: str) -> bool:
    return len(text) < 30 and bool(_ROLES.fullmatch(without_asides(normalized(text))))


def heads_absentees(label: str) -> bool:
    """Such as 请假 or 不参加人员, before or above some names."""
    words = re.sub("(人员|名单)?(:)?$", "", without_asides(normalized(label)))
    return bool(_SITS_OUT.fullmatch(words))


def is_team_official(role: str) -> bool:
    return bool(_TEAM_OFFICIAL.search(normalized(role)))


def official_role(role: str, remark: str) -> str | None:
    """Such as 领队, whether or not they play too."""
    for text in (role, remark):
        said = [word for word in re.split(r"[^\w ]|兼任?", unpadded(text)) if _is_official(word)]
        if said:
            return "/".join(word.strip(" 0123456789") for word in said)
    return None


def is_occupation(text: str) -> bool:
    """What people write as their workplace when they have none."""
    return bool(
        re.fullmatch(
            "已?[退离]休(人员|职工|干部|教师|工人)?|无业|自由职业者?|个体户?|务农|农民|居民|在家|个人|retired",
            normalized(text),
        )
    )


def says_former(text: str) -> bool:
    """Whether it says 已退会, or the like, and nothing else."""
    return len(text) < 30 and bool(_FORMER.fullmatch(normalized(text)))


def field_by_shape(text: str) -> Field | None:
    if sex_of(text):
        return Field.SEX
    if is_role(text):
        return Field.ROLE
    return next((field for field, shape in _SHAPES if shape.fullmatch(text)), None)


def plays(role: str, remark: str, answer: str) -> bool:
    """`answer` is that of a column such as 是否参赛. A leader or coach plays only if it says so."""
    role, remark, answer = normalized(role), normalized(remark), _without_letter(answer)
    if (answer and not is_nothing(answer)) or _NO.fullmatch(answer):
        return not _NO.fullmatch(answer)
    if _SITS_OUT.search(role) or _SITS_OUT.search(remark):
        return False
    if re.search(f"{PLAYER}|参赛|playing", role) or _ALSO_PLAYS.search(remark):
        return True
    if is_role(remark) and re.search(PLAYER, remark):
        return True
    said = re.split(r"\W|兼", role or remark.partition("兼")[0])
    return not any(map(_is_official, said))


def _is_official(word: str) -> bool:
    return bool(re.fullmatch(rf"({OFFICIAL})+\d?", normalized(word)[:20]))


def _without_letter(answer: str) -> str:
    """A questionnaire gives the option that was chosen as "A.男"."""
    return re.sub("^[a-d][.、]", "", normalized(answer))


def unreadable(text: str) -> Refused:
    cause = phrase("“%(text)s” is not understood, and is left out.", text=quoted(text))
    return Refused("bad_value", cause)
