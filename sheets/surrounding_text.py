"""What stands around a list: the unit's name, titles, notes and signatures."""

import re

from sheets.fields import Field, field_of, normalized, without_asides
from sheets.names import HAN, looks_like_name, looks_like_unit, unnumbered, unpadded
from sheets.values import is_nothing, is_role

_SEAL = re.compile(
    r"[(（\[【][^(（\[【]{0,6}(章|[签簽][字名]|seal|stamp)[^(（\[【]{0,3}[)）\]】]", re.I
)
# The labels that may follow the unit's name with no space between.
_NEXT_LABEL = re.compile(
    "(?=([领領][队隊]|教[练練]员?|[联聯][系络絡繫]人|负责人|填[表报報]人)(姓名|电话|[签簽][字名])?[:：])"
    "|(?<![队隊练練人])(?=[联聯][系络絡繫](电话|電話|方式)[:：]|(填表|填报|报名)(日期|时间)[:：])"
)
_DATED = re.compile(r" [\d_ ]*年[\d_ ]*月[\d_ ]*日?$")
_TITLE = re.compile(
    "[比大联标请]赛|赛$|运动会|[表单册录]$|报名|附件|登记|接龙|通知|打牌|活动|tournament|championship|form|list|roster"
)
_FOOTER = re.compile(
    r"(注|备注|附注|说明|填表说明|注意事项|注意|要求|提示|[合总小共]计|总人数|人数|(填表|填报|制表|经办|审核|负责)"
    r"(人|日期|时间)?|联系(人|电话|方式)|日期|(领队|单位|负责人)?(签[字名]|[盖公]章|意见)|total|notes?|signature"
    r"|date)(\W.*|\d.*)?|(以上|总|一)?共计?\d+[人名页].*|以下空白|第\d+页.*|[\d_]*年[\d_]*月[\d_]*日"
)
_LABELLED = re.compile(r"[^\W\d][\w()]{0,15}:")
_SENTENCE = re.compile(
    r"[。!;※]|:$|^\*|^\(?\d+[.、)]\D|"
    r"^\(.*\)$"
    r"|^请|[^\x00-\x7f],|^.{1,4}组$|^\d{4}\W\d"
)
_EXAMPLE = re.compile(
    r"(填写|填表)?(例|示例|范例|样例|举例|例如|例子|比如|如|样表|example|sample|e\.?g\.?)\d?"
)
_NOTICE = re.compile(
    r"(比赛|活动|报名|集合|截止|咨询|接龙)?(时间|地点|地址|费用?|要求|格式|方式|规则|内容|对象|名额|奖品|奖励|电话"
    r"|联系人|截止)[:是为\d]|(发起|组织|召集)人|[主承协]办|#"
)
_LONGEST_LONE_NAME = 15


def unit_named_in(cells: list[str]) -> str | None:
    """From "单位（盖章）：合江" and the like. Empty if it was not filled in."""
    line = _NEXT_LABEL.sub("\t", _SEAL.sub("", "\t".join(cells)))
    parts = re.split("[:：]", line)
    for before, after, more in zip(parts, parts[1:], [*parts[2:], None], strict=False):
        if _ends_in_unit_label(before):
            value, tab, _ = after.strip().partition("\t")
            if more is not None and not tab:
                value = _without_last_label(value)
            return _filled_in(value)
    label, *rest = re.split(rf"\t|(?<={HAN}{HAN}) (?=\S\S)", line, maxsplit=1)
    if rest and field_of(label) is Field.UNIT and not field_of(rest[0].partition("\t")[0]):
        return _filled_in(rest[0].partition("\t")[0])
    return None


def unit_label(line: str) -> str:
    """The label before a unit's name, such as 代表队. Empty for a name that stands alone."""
    words = re.split(r"[:：\s,，]+", _SEAL.sub("", line))
    return next((word for word in words if field_of(word) is Field.UNIT), "")


def _ends_in_unit_label(text: str) -> bool:
    words = re.split("[ ,，;；]", text.strip().rpartition("\t")[2])
    labels = ["".join(words[-count:]) for count in (1, 2, 4)]
    # 领 队 ends in 队 too.
    return any(field_of(label) is Field.UNIT for label in labels) and not is_role(labels[1])


def _without_last_label(text: str) -> str:
    """“合江 领 队” is followed by a colon, so its end belongs to the next question."""
    words = text.split(" ")
    padded = len(words[-1]) == 1 or " ".join(words[-2:]).lower().startswith(("team ", "contact "))
    return " ".join(words[: -2 if padded else -1])


def _filled_in(value: str) -> str:
    unit = unpadded(_DATED.sub("", value).strip(" _＿—-,，;；"))
    return "" if is_nothing(unit) or unit in ("人", "元") else unit


def is_unit_alone(cells: list[str]) -> bool:
    """A line with a unit's name and nothing else."""
    text = _SEAL.sub("", cells[0]).strip()
    is_plain = len(cells) == 1 and not re.search("[:：，。]", text) and not field_of(text)
    return is_plain and looks_like_unit(text) and not _TITLE.search(normalized(text))


def unit_alone(cells: list[str]) -> str:
    return unpadded(_SEAL.sub("", cells[0]).strip())


def is_footer(text: str) -> bool:
    """The first words of a total, a signature or a note."""
    return bool(_FOOTER.fullmatch(normalized(text)))


def is_labelled(text: str) -> bool:
    """Whether it begins as "领队：" does."""
    return bool(_LABELLED.match(normalized(text)))


def is_note(text: str) -> bool:
    """For text that stands where a name would, with no detail beside it."""
    words = normalized(text)
    if words.startswith("=") or looks_like_name(unnumbered(text)):
        return False
    is_long = len(words) > _LONGEST_LONE_NAME and not words.isascii() and "·" not in unpadded(text)
    is_title = len(words) > 3 and not words.isascii() and _TITLE.search(words)
    is_prose = text.count(" ") > 4 and words.isascii()
    return bool(is_long or is_title or is_prose or is_labelled(text) or _SENTENCE.search(words))


def is_notice(text: str) -> bool:
    """A line of an announcement, such as "时间：周六下午"."""
    return bool(_NOTICE.match(normalized(text)))


def is_sentence(text: str) -> bool:
    """Too long a run of words to be a name or a unit, or words that ask for something."""
    runs = re.findall(f"{HAN}+", text)
    is_long = any(len(run) > 7 and not looks_like_unit(run) and "·" not in text for run in runs)
    is_prose = text.count(" ") > 4 and text.isascii() and not re.search(r"[,\t\d]", text)
    return is_long or is_prose or bool(re.search("请(?!假)|[须需]|欢迎|各位|大家", text))


def is_example(text: str) -> bool:
    """例 in a cell of its own, "例：张三", or "张三（示例）"."""
    words = normalized(text)
    parts = (without_asides(words), words.partition(":")[0], *re.findall(r"\((.*?)\)", words))
    return any(_EXAMPLE.fullmatch(part) for part in parts)
