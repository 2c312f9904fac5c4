"""People in a line of typed text: an entry in a chain, a chat, or names in a row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from sheets import limits
from sheets.chains import is_numbered, without_number
from sheets.fields import Field, field_of, normalized, role_and_field_of
from sheets.names import DOUBLE_SURNAMES, HAN, looks_like_name, looks_like_unit
from sheets.surrounding_text import is_footer, is_notice
from sheets.values import field_by_shape, heads_absentees, is_nothing, is_role, sex_of

_EMOJI = re.compile(
    r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3@#\"“”]|\[\w{1,4}\]"
)
_MOBILE = re.compile(r"(?:\(?\+?86\)?[- ]?)?(?<![\d.])(1[3-9]\d)[- ]?(\d{4})[- ]?(\d{4})(?![\d.])")
_RUN_TOGETHER = re.compile(
    rf"(?<={HAN})(?=\d{{7}}|0\d{{2,3}}-|\d{{1,3}}岁|\d\d?[人位]|\d\d\b(?<=[3-9]\d))|(?<=\d{{7}})(?={HAN})"
    rf"|(?<=岁)|(?<={HAN}{HAN})(?=[男女] ?\d)|(?<=[男女])(?=\d)"
)
_ASIDE = re.compile(r"[(（【]((?![大小老A-Za-z\d][)）])[^(（【)）】]*)[)）】]")
_SEPARATOR = re.compile(
    r"([:：、]|[\t,;|，；。！!/+＋&~～_—–－]+|(?<![A-Za-z\d])-+|-+(?![A-Za-z\d])|(?<!\w)[.．]+|[.．]+$)"
)
_LATIN = re.compile("[A-Za-zÀ-ž][A-Za-zÀ-ž.'-]+")
_SURNAME_FIRST = re.compile("[A-Z][a-z]+, [A-Z][a-z]+")
_PLACEHOLDER = re.compile(r"[A-Za-z]+ \d{1,3}|(选手|队员|会员)[\d甲乙丙丁一二三四]+")
_REMARK = re.compile(
    "参[加赛]|报名|[已未][交缴付报]|会费|元$|请假|取消|退出|不[来去到]|[晚迟准][到时点]|[午晚中]餐|吃饭|用餐"
    "|[开坐搭乘有]车|自驾|收到|谢谢|好的|待定|[上下]午|全天|[组族]$|夫[妻妇]|两口|[一二两三四五六][人位个]$"
    r"|^(带|代.*报|帮|共|等$|到$|来$|是$|否$|ok$)|^\d|^(老师|师傅|先生|女士|阿姨)$"
)
_TRAILING_REMARK = re.compile(
    rf"({HAN}{{2,3}}?)(不?参加|报名|已[交缴].*|请假|夫[妻妇]|[两二][人位]|老师|师傅|先生|女士|阿姨)"
)
# An A before a nickname puts it first in everybody's contacts.
_FIRST_IN_CONTACTS = re.compile(f"[Aa0]+({HAN}+)")
_PLACE_LIKE = re.compile(".[阳江山州安县东西南北城河溪川宁队]|.+[区镇村乡县市]")
_MORE_PEOPLE = re.compile(
    r"[+＋加带] ?[1-9一两二](?!\d)|(?<!\d)[2-9两二三四][人位个]|夫[妻妇]|两口"
)


@dataclass(slots=True)
class _Word:
    text: str
    # None for a word that may be a name, a unit or a remark.
    field: Field | None = None
    # It stands in brackets, or beside a 、.
    is_aside: bool = False
    is_listed: bool = False


def is_placeholder(text: str) -> bool:
    """Such as 选手01, which stands for a name though it looks like a heading."""
    return bool(_PLACEHOLDER.fullmatch(text))


def is_remark(word: str) -> bool:
    """Such as 已交费 or 晚到: neither a name nor a unit."""
    if looks_like_unit(word) or word.startswith("="):
        return False
    if found := _REMARK.search(normalized(word)):
        return not looks_like_name(word) or found.end() == len(word)
    return not any(map(str.isalpha, word))


def split_at_spaces(text: str) -> list[str]:
    """But not at those inside 张 伟, 姓 名, 欧阳 明秀 or John Smith."""
    words: list[str] = []
    for kind, run in groupby(text.split()[: limits.LONGEST_CELL], _kind_of_word):
        parts = list(run)
        pairs = ["".join(parts[at : at + 2]) for at in range(0, len(parts), 2)]
        if kind == "character" and len(parts) > 3 and _are_pairs(pairs):
            words += pairs
        elif kind == "character" and len(parts) == 1 and words and _ends_name(words[-1], parts[0]):
            words[-1] += parts[0]
        elif kind:
            words.append(" ".join(parts))
        else:
            for part in parts:
                is_given = words and _is_surname(words[-1]) and re.fullmatch(f"{HAN}{{2}}", part)
                words.append(words.pop() + part if is_given else part)
    return words


def people_in(line: str, *, one_name: bool = False) -> list[dict[Field, str]]:
    """Each name in the line, with the details beside it. With `one_name` the rest is a unit."""
    text = without_number(line)
    if _SURNAME_FIRST.fullmatch(text) or is_placeholder(text) or text.startswith(("=", "<")):
        return [{Field.NAME: text}]
    words = list(_words(text))
    _tell_names_from_units(words, one_name, is_numbered(line))
    people = _share_out(words)
    if len(people) == 1 and _MORE_PEOPLE.search(text):
        people[0][Field.COMPANIONS] = text
    return people


def second_words_are_units(lines: Iterable[str]) -> bool:
    """江阳 could be a name, but not where the other lines have a unit in its place."""
    rests = [[w.text for w in _words(without_number(line)) if not w.field][1:] for line in lines]
    seconds = Counter(rest[0] for rest in rests if len(rest) == 1)
    units = sum(
        count
        for word, count in seconds.items()
        if count > 1 or looks_like_unit(word) or not looks_like_name(word)
    )
    names = (word for word, count in seconds.items() if count == 1 and looks_like_name(word))
    has_person = any(not _PLACE_LIKE.fullmatch(word) for word in names)
    return units > 1 and 2 * units > sum(map(bool, rests)) and not has_person


def _words(text: str) -> Iterator[_Word]:
    text = _RUN_TOGETHER.sub(" ", _MOBILE.sub(r" \1\2\3 ", _EMOJI.sub(" ", text)))
    label: str | None = None
    for at, piece in enumerate(_ASIDE.split(text)):
        parts = ["", *_SEPARATOR.split(piece), ""]
        for before, part, after in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
            found = [each for word in split_at_spaces(part) for each in _parted(word)]
            for word in found:
                has_colon = after in (":", "：") and word is found[-1]
                role, _ = role_and_field_of(word)
                if is_role(word) or (has_colon and heads_absentees(word)):
                    label = None
                    yield _Word(word, Field.ROLE, at % 2 == 1)
                elif role:
                    label = None
                    yield _Word(role, Field.ROLE)
                elif _is_label(word, has_colon):
                    is_heading = (
                        not field_of(word) and not is_footer(word) and not is_notice(word + ":")
                    )
                    label = None if is_heading else word
                    if is_heading and not sex_of(word):
                        yield _Word("", Field.ROLE)  # 会长, say: it ends the role before it.
                elif not is_nothing(word):
                    yield _Word(word, _field(word, label), at % 2 == 1, "、" in (before, after))
                    label = label if after == "、" else None


def _is_label(word: str, has_colon: bool) -> bool:
    """A colon follows 张三 and 河东社区 too."""
    if field_of(word) and not word[-1].isdigit():
        return True
    return has_colon and not looks_like_name(word) and not looks_like_unit(word)


def _field(word: str, label: str | None) -> Field | None:
    if shape := field_by_shape(word):
        return shape
    if label:
        named = field_of(label)
        return named if named in (Field.NAME, Field.UNIT) else Field.REMARK
    return Field.REMARK if is_remark(word) else None


def _parted(word: str) -> list[str]:
    """Words that were typed with nothing between: 张三和李四, 河东社区张三, 张三参加."""
    if len(word) < 3 or len(word) > 30:
        return [word]
    if (found := _FIRST_IN_CONTACTS.fullmatch(word)) and looks_like_name(found[1]):
        return [found[1]]
    if (found := _TRAILING_REMARK.fullmatch(word)) and looks_like_name(found[1]):
        return [found[1], found[2]]
    if looks_like_name(word) or field_of(word) or is_role(word):
        return [word]
    names = re.split("(?<=..)[和与跟及](?=..)", word)
    if len(names) > 1 and all(map(looks_like_name, names)):
        return names
    for length in (2, 3):
        head, name = word[:-length], word[-length:]
        is_name = looks_like_name(name) and not looks_like_unit(word)
        if is_name and (is_role(head) or (len(head) > 2 and looks_like_unit(head))):
            return [head, name]
        if is_role(word[length:]) and looks_like_name(word[:length]):
            return [word[:length], word[length:]]
    return [word]


def _tell_names_from_units(words: list[_Word], one_name: bool, is_entry: bool) -> None:
    open_words = [word for word in words if word.field is None]
    plain = [w for w in open_words if not w.is_aside and not looks_like_unit(w.text)]
    is_row_of_names = len(plain) > 2 and all(len(word.text) < 5 for word in plain)
    names = [
        word
        for word in plain
        if looks_like_name(word.text) or is_row_of_names or (word.is_listed and len(word.text) < 5)
    ]
    if not any(word.field is Field.NAME for word in words):
        # 老唐（唐德明） gives the name after the nickname.
        names = names or [w for w in open_words if w.is_aside and _is_name_of(plain, w.text)][:1]
        names = names or plain[:1] or [w for w in open_words if len(w.text) < 4 or is_entry][:1]
    if one_name and not any(word.is_listed for word in names):
        names = names[:1]
    for word in names:
        word.field = Field.NAME
    is_after_name = False
    for word in words:
        is_after_name |= word.field is Field.NAME
        if word.field is None:
            # A chain's line begins with the sender's nickname, unless they delete it.
            is_nickname = len(word.text) < 2 or (word.is_aside and word.text[0] in "老小阿")
            is_nickname |= word in plain and any(name.is_aside for name in names)
            may_be_unit = (is_after_name or not is_entry) and not is_nickname
            word.field = Field.UNIT if may_be_unit or looks_like_unit(word.text) else Field.REMARK


def _is_name_of(nicknames: list[_Word], text: str) -> bool:
    """江阳 looks like a name too, but not like that of 老唐."""
    if len(nicknames) != 1 or not looks_like_name(text) or looks_like_unit(text):
        return False
    nickname = nicknames[0].text
    return text[0] in nickname or (len(nickname) > 3 and not _PLACE_LIKE.fullmatch(text))


def _share_out(words: list[_Word]) -> list[dict[Field, str]]:
    """A detail goes to the name before it, and a lone unit to all. Roles and units may lead."""
    people: list[dict[Field, str]] = []
    early: dict[Field, str] = {}
    leading = (w.field for w in words if w.field in (Field.ROLE, Field.NAME))
    roles_lead, role = next(leading, None) is Field.ROLE, ""
    units = [word for word in words if word.field is Field.UNIT and not word.is_aside]
    order = [w.field for w in words if w.field is Field.NAME or w in units]
    units_lead = order[:1] == [Field.UNIT] and order[-1] is Field.NAME and order[1] is Field.NAME
    led: dict[Field, str] = {}
    for word in words:
        assert word.field
        if word.field is Field.NAME:
            # The nickname and the name that was typed after it may be the same.
            if not people or people[-1][Field.NAME] != word.text or role:
                own_role = {Field.ROLE: role} if role else {}
                people.append({Field.NAME: word.text, **early, **led, **own_role})
                early = {}
        elif units_lead and word in units:
            led = {Field.UNIT: word.text}
        elif word.field is Field.ROLE and (not word.text or (roles_lead and not word.is_aside)):
            role = word.text
        else:
            details = people[-1] if people else early
            if word.field in (Field.REMARK, Field.ROLE) and word.field in details:
                details[word.field] += f",{word.text}"
            elif word.field is not Field.UNIT or not looks_like_unit(details.get(Field.UNIT, "")):
                is_better = word.field is Field.UNIT and looks_like_unit(word.text)
                details[word.field] = word.text if is_better else details.get(word.field, word.text)
    if len(units) == 1 == sum(word.field is Field.UNIT for word in words):
        return [person | {Field.UNIT: units[0].text} for person in people]
    return people


def _kind_of_word(word: str) -> str:
    if sex_of(word) or (len(word) > 1 and field_of(word)):
        return ""
    if _LATIN.fullmatch(word):
        return "" if is_role(word) else "latin"
    return "character" if re.fullmatch(HAN, word) else ""


def _are_pairs(pairs: list[str]) -> bool:
    return (
        bool(field_of(pairs[0]))
        or is_role(pairs[0])
        or (pairs[0] not in DOUBLE_SURNAMES and all(map(looks_like_name, pairs)))
    )


def _is_surname(word: str) -> bool:
    return word in DOUBLE_SURNAMES or (len(word) == 1 and looks_like_name(word * 2))


def _ends_name(start: str, character: str) -> bool:
    return (
        len(start) == 2
        and character not in "是否无到来等代带和"
        and looks_like_name(start + character)
    )
