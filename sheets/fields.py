"""The details that a list can give, and the column headings that name each."""

import re
import unicodedata
from enum import StrEnum, auto
from functools import lru_cache


class Field(StrEnum):
    NAME = auto()
    SURNAME = auto()
    GIVEN_NAME = auto()
    UNIT = auto()
    PHONE = auto()
    SEX = auto()
    BIRTH = auto()
    AGE = auto()
    ROLE = auto()
    PLAYS = auto()
    REMARK = auto()
    # The club's number for a member, and the count of rows, which means nothing.
    NUMBER = auto()
    SERIAL = auto()
    JOINED = auto()
    LEFT = auto()


_WHO = "(参赛|报名)?(运动员|队员|选手|会员|成员|人员|牌手|牌友|棋手|学员|参赛者|参赛人|报名人)"
_WHO_EN = "(player|member|participant|entrant|competitor|athlete)s?"
_NTH = r"(\d{1,2}|[一二三四五六a-f甲乙丙丁])?"
_HEADINGS = {
    Field.NAME: f"({_WHO}|真实|中文|本人|您的|你的|参赛)?(姓名|名字){_NTH}|中文名|全名|人名|名单"
    f"|{_WHO}(名单|名称|名)?{_NTH}(姓名)?|({_WHO_EN}|full|chinese|your)?names?{_NTH}|{_WHO_EN}{_NTH}"
    f"|nameof{_WHO_EN}",
    Field.SURNAME: "姓|姓氏|surname|lastname|familyname",
    Field.GIVEN_NAME: "名|firstname|givenname|forename",
    Field.UNIT: "(参赛|报名|所在|所属|工作|代表|选送|推荐|填报|报送|组队|会员|原)?"
    "(单位|队伍?|团队|代表队|代表团|俱乐部|协会|分会|社区|乡镇|街道|学校|机构|团体|组织)(名称?|全称)?"
    "|队别|(unit|team|club|organi[sz]ation|affiliation|company|association|school)(name)?",
    Field.PHONE: f"({_WHO}|本人|个人|常用)?(联系|联络|移动|行动|手提|流动|固定|家庭|住宅|办公)?"
    r"(电话|手机|座机)(号码?)?\d?|联[系络](方式|号码)|(contact|home|work)?"
    r"(phone|telephone|tel|mobile|cell)(phone)?(number|no)?\d?|contact(number|no)?",
    Field.SEX: "性别|男女|sex|gender",
    Field.BIRTH: "出生(年份?|年月日?|日期|时间)?|生日|生年|birth(year|date|day)?|(year|date)ofbirth"
    "|born|dob|yob",
    Field.AGE: "年龄|年纪|岁数|周岁|age",
    Field.ROLE: "(队内|队中|参赛|团队)?(职责|职务|职位|身份|角色)|(人员)?(类别|类型)|职别|职称"
    "|(team)?(role|position|duty)|function",
    Field.PLAYS: "是否(参赛|参加比赛|上场|比赛)|参赛|plays|playing",
    Field.REMARK: "备注|说明|附注|remarks?|notes?|comments?",
    Field.NUMBER: "(会员|会籍)(编号|号码?|证号|卡号)|编号|(member|membership)(number|no|id)|number",
    Field.SERIAL: "序号?|序列|次序|顺序|项次|no|sn|serial(number|no)?|index|#",
    Field.JOINED: "(入会|加入|入社)(日期|时间|年月)?|joined(on)?|(join|joining)date|datejoined"
    "|dateofjoining|membersince",
    Field.LEFT: "(退会|离会|退出|离开)(日期|时间|年月)?|left(on)?|leavingdate|dateleft"
    "|dateofleaving",
}
_HEADING = re.compile("|".join(f"(?P<{field}>{words})" for field, words in _HEADINGS.items()))
_SIMPLIFIED = str.maketrans(
    "單參賽報隊員運動選會學實屬樂協區鄉鎮機構團體組織稱電話聯繫係絡號碼別齡紀歲時間內職責務類"
    "備註說編證項順離開個辦領練醫隨裁長計總範樣蓋簽負聯審門導辦贊數當補場與為無點責資訊錄冊雙"
    "滙匯經",
    "单参赛报队员运动选会学实属乐协区乡镇机构团体组织称电话联系系络号码别龄纪岁时间内职责务类"
    "备注说编证项顺离开个办领练医随裁长计总范样盖签负联审门导办赞数当补场与为无点责资讯录册双"
    "汇汇经",
)
_ASIDE = re.compile(r"[(\[【〔][^(\[【〔]*?[)\]】〕]")
_LONGEST = 60


def normalized(text: str) -> str:
    """In simplified characters and lower case, with plain punctuation and no spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).translate(_SIMPLIFIED)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


@lru_cache(maxsize=1024)
def field_of(heading: str) -> Field | None:
    if len(heading) > _LONGEST:
        return None
    # "1、姓名（必填）*" is how an online questionnaire puts it.
    text = re.sub(r"^\d+[.、]", "", without_asides(normalized(heading)))
    if re.search(":.", text):
        return None
    word = re.sub(r"[^\w#]|_|必填|选填", "", text.replace("'s", ""))
    if field := _field_named(word):
        return field
    # "姓名 Name", "单位/队名" and "手机/微信" go by their first part.
    first, *rest = re.findall(r"[a-z]+|[^\W\da-z_]+", text) or [""]
    field = _field_named(first)
    return field if "/" in text or field in map(_field_named, ["".join(rest)]) else None


def _field_named(word: str) -> Field | None:
    found = _HEADING.fullmatch(word)
    return Field(found.lastgroup) if found and found.lastgroup else None
