"""A unit's name inside a title, a sheet's name or a file's name."""

import re
from dataclasses import dataclass
from typing import Literal

from sheets.fields import field_of
from sheets.names import looks_like_unit, unpadded

_NO_TITLE = re.compile("[主承协]办|指导|地[点址]|联系|领队|教练|填[表报]")
_PARTS = re.compile(r"[()（）【】\[\]_—–:：,，+-]+|\s+(?![A-Za-z])")
_BEFORE_UNIT = re.compile(r"^(附件\d*|副本|关于|\d+[.、]|\d{2,4}(年度?)?)+")
_KIND_OF_LIST = re.compile(
    r"(\d{4}(年度?)?)?(参赛|报名|代表)?(队员|运动员|人员|选手|会员|成员)?"
    r"(报名表|报名|名单|花?名册|登记表|信息表|汇总表|通讯录|一览表)+\d*$"
)
_EVENT = re.compile("第.{1,4}届|杯|[比大联标请]赛|赛$|运动会|活动")
_ANY_UNIT = re.compile("(各|[Xx×某]{2}).*|(参赛|报名|[男女]子?|老年|团体|运动|单位)*(代表)?[队团]")
_PLACE = re.compile("([省市县州]|(?<![社小])区)$")
_CLUB = re.compile("(协会?|俱乐部|学会|研究会)$")
_LONGEST = 80

# A "host" is named with the event, so it may be who holds that and not who enters.
Kind = Literal["team", "host", "other"]


@dataclass(frozen=True)
class TitleUnit:
    name: str
    kind: Kind


def unit_in_title(title: str) -> TitleUnit | None:
    """As in 河东社区报名表, 大贰比赛报名表（河东社区） or 河东社区参加大贰比赛名单."""
    if _NO_TITLE.search(title):
        return None
    parts = _PARTS.split(unpadded(title[:_LONGEST]))
    found = (_unit_in_part(part, title, at == 0) for at, part in enumerate(parts))
    return min(filter(None, found), key=lambda unit: unit.kind != "team", default=None)


def _unit_in_part(part: str, title: str, is_first: bool) -> TitleUnit | None:
    text = _KIND_OF_LIST.sub("", _BEFORE_UNIT.sub("", part))
    before, *after = _EVENT.split(text)
    if after and _is_unit(after[-1]):
        return TitleUnit(after[-1], "team")
    unit = next((before[:end] for end in range(len(before), 2, -1) if _is_unit(before[:end])), "")
    if not unit:
        return None
    if unit.endswith("队") or text[len(unit) :].startswith("参加"):
        return TitleUnit(unit, "team")
    if "会员" in title and _CLUB.search(unit):
        return TitleUnit(unit, "other")  # The club itself.
    if unit == text and not (is_first and _EVENT.search(title)):
        return TitleUnit(unit, "team")
    return TitleUnit(unit, "other" if _PLACE.search(unit) else "host")


def _is_unit(text: str) -> bool:
    return looks_like_unit(text) and not field_of(text) and not _ANY_UNIT.fullmatch(text)
