"""The details that a list can give, and the column headings that name each."""

import re
import unicodedata
from enum import StrEnum, auto
from functools import lru_cache

from frame.phrases import Phrase, phrase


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
    # Whether a member has left.
    STATUS = auto()
    # No column's: a typed line that speaks of more people than it names, such as "张三+1".
    COMPANIONS = auto()


FIELD_LABELS: dict[str, Phrase] = {
    Field.NAME: phrase("Name"),
    Field.SURNAME: phrase("Surname"),
    Field.GIVEN_NAME: phrase("Given name"),
    Field.UNIT: phrase("Unit"),
    Field.PHONE: phrase("Phone"),
    Field.SEX: phrase("Sex"),
    Field.BIRTH: phrase("Date or year of birth"),
    Field.AGE: phrase("Age"),
    Field.ROLE: phrase("Team role"),
    Field.PLAYS: phrase("Whether they play"),
    Field.REMARK: phrase("Remarks"),
    Field.NUMBER: phrase("Member number"),
    Field.SERIAL: phrase("Row number"),
    Field.JOINED: phrase("Date of joining"),
    Field.LEFT: phrase("Date of leaving"),
    Field.STATUS: phrase("Whether they have left"),
}

OFFICIAL = (
    "(总|副|主|助理|随队)?(领队|教练员?|团长|队医|随队医生|裁判[员长]?|工作人员"
    "|联络[员人]|联系人|管理员?|后勤|家属|陪同(人员)?|志愿者|随[队行](人员)?|带队(老师)?)"
    "|(team|head|assistant)?(leader|coach|manager|doctor|official|staff|referee)"
)
PLAYER = "运动员|队员|选手|队长|替补|主力|棋手|牌手|player|athlete|competitor|captain|reserve"


_WHO = (
    "(参赛|报名|男|女|正式|替补)?"
    "(运动员|队员|选手|会员|成员|人员|牌手|牌友|棋手|学员|参赛者|参赛人|报名人)"
)
_WHO_EN = "(player|member|participant|entrant|competitor|athlete)s?"
_NTH = r"(\d{1,2}|[一二三四五六a-f甲乙丙丁])?"
_HEADINGS = {
    Field.NAME: f"({_WHO}|真实|中文|本人|您的|你的|参赛)?(姓名|名字){_NTH}|中文名|全名|人名|名单"
    f"|(搭档|队友)(姓名)?{_NTH}|{_WHO}{_NTH}的?(姓名|名字)"
    f"|{_WHO}(名单|名称|名)?{_NTH}(姓名)?|({_WHO_EN}|full|chinese|your)?names?{_NTH}|{_WHO_EN}{_NTH}"
    f"|nameof{_WHO_EN}",
    Field.SURNAME: "姓|姓氏|surname|lastname|familyname",
    Field.GIVEN_NAME: "名|firstname|givenname|forename",
    Field.UNIT: "(参赛|报名|所在|所属|工作|代表|选送|推荐|填表|填报|报送|组队|会员|原)?"
    "(单位|队伍?|团队|代表队|代表团|俱乐部|协会|分会|社区|乡镇|街道"
    "|学校|机构|团体|组织|镇|镇街|村|村居|村社区|小区|部门|分工会|工会|支部|活动站|站点)(名称?|全称)?"
    "(及职务|或住址)?"
    "|队别|(unit|team|club|organi[sz]ation|affiliation|company|association|school)(name)?",
    Field.PHONE: f"({_WHO}|本人|个人|常用)?(联系|联络|移动|行动|手提|流动|固定|家庭|住宅|办公)?"
    r"(电话|手机|座机)(号码?)?\d?|联[系络](方式|号码)|(contact|home|work)?"
    r"(phone|telephone|tel|mobile|cell)(phone)?(number|no)?\d?|contact(number|no)?",
    Field.SEX: "性别|男女|sex|gender",
    Field.BIRTH: "出生(年份?|年月日?|日期|时间)?|生日|生年|生年月日"
    "|birth(year|date|day)?|(year|date)ofbirth|born|dob|yob",
    Field.AGE: "年龄|年纪|岁数|周岁|age",
    Field.ROLE: "(队内|队中|参赛|团队)?(职责|职务|职位|身份|角色)|(人员)?(类别|类型)|职别|职称"
    "|(team)?(role|position|duty)|function",
    Field.PLAYS: "(是否|能否)(参赛|参加|参与|上场|比赛|报名)(本次|此次)?(比赛|活动)?"
    "|参赛|plays|playing",
    Field.REMARK: "备注|说明|附注|remarks?|notes?|comments?",
    Field.NUMBER: "(会员|会籍)(编号|号码?|证号|卡号)|编号|(member|membership)(number|no|id)|number",
    Field.SERIAL: "序号?|序列|次序|顺序|项次|no|sn|serial(number|no)?|index|#",
    Field.JOINED: "(入会|加入|入社)(日期|时间|年月|年份)?|joined(on)?|(join|joining)date|datejoined"
    "|dateofjoining|membersince",
    Field.LEFT: "(退会|离会|退出|离开)(日期|时间|年月)?|left(on)?|leavingdate|dateleft"
    "|dateofleaving",
    Field.STATUS: "(会员|会籍|在册|当前)?状态|(member|membership)?status|是否在册",
}
# For a questionnaire's questions, and headings such as 职工姓名. The first that fits counts.
_LOOSE = {
    Field.PHONE: "(手机|电话)(号码?)?(是多少|是什么)?$|联系方式$|your.*(phone|mobile)",
    Field.NAME: "(姓名|名字)(是|是什么)?$|怎么称呼|your(full)?name$",
    Field.SEX: "性别是?$|your(sex|gender)",
    Field.AGE: "年龄是?$|多大年纪|yourage",
    Field.BIRTH: "出生(年份?|年月日?|日期)是?$",
    Field.PLAYS: "(是否|能否).{0,4}(参赛|参加.{0,12}赛)",
    Field.UNIT: "(您|你|所在|所属|代表|来自|填写|选择).*"
    "(单位|社区|队|队伍|俱乐部|协会|乡镇|街道|村)(名称)?(是|参赛)?$"
    "|^(地区|县区|区县|县市区)$|your(team|club|unit)",
}
_SOMEBODY_ELSES = re.compile(
    "紧急|家[属长人]|监护|配偶|子女|[父母]亲|[推介]..?人|负责人|联[系络]人"
    "|填[表报写]人|经[办手]人|收款|提交|昵称"
    "|领队|教练|裁判|[主承协]办|emergency"
)
_ROLE_FIRST = re.compile(f"(?P<role>(?:{OFFICIAL}|{PLAYER}){_NTH})的?(?P<rest>.+)")
_HEADING = re.compile("|".join(f"(?P<{field}>{words})" for field, words in _HEADINGS.items()))
_SIMPLIFIED = str.maketrans(
    "單參賽報隊員運動選會學實屬樂協區鄉鎮機構團體組織稱電話聯繫係絡號碼別齡紀歲時間內職責務類"
    "備註說編證項順離開個辦領練醫隨裁長計總範樣蓋簽負聯審門導辦贊數當補場與為無點責資訊錄冊雙"
    "滙匯經狀態繳費額檔",
    "单参赛报队员运动选会学实属乐协区乡镇机构团体组织称电话联系系络号码别龄纪岁时间内职责务类"
    "备注说编证项顺离开个办领练医随裁长计总范样盖签负联审门导办赞数当补场与为无点责资讯录册双"
    "汇汇经状态缴费额档",
)
_ASIDE = re.compile(r"[(\[【〔][^(\[【〔]*?[)\]】〕]")
_LONGEST = 60


@lru_cache(maxsize=1024)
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
    text = re.sub(r"^\W*(q?\d+[.、:]|q\d+|第\d+题)", "", without_asides(normalized(heading)))
    if re.search(":.", text):
        return None
    word = re.sub(r"[^\w#]|_|必填|选填", "", text.replace("'s", ""))
    if field := _field_named(word):
        return field
    # "姓名 Name", "单位/队名" and "手机/微信" go by their first part.
    first, *rest = re.findall(r"[a-z]+|[^\W\da-z_]+", text) or [""]
    field = _field_named(first)
    return field if "/" in text or field in map(_field_named, ["".join(rest)]) else None


@lru_cache(maxsize=1024)
def loose_field_of(heading: str) -> Field | None:
    """For a heading in a header only: as a test of any text, it would find too much."""
    if (field := field_of(heading)) or len(heading) > _LONGEST:
        return field
    words = re.sub(r"[\W_]|必填|选填", "", without_asides(normalized(heading)))
    if _SOMEBODY_ELSES.search(words) or re.search("[:：].", heading.strip("*")):
        return None
    return next((field for field, cue in _LOOSE.items() if re.search(cue, words)), None)


@lru_cache(maxsize=1024)
def role_and_field_of(heading: str) -> tuple[str, Field | None]:
    """Whose detail a heading such as 领队电话 or 队员1姓名 asks for, and which."""
    words = re.sub(r"^\d+[.、]|\W", "", without_asides(normalized(heading[:_LONGEST])))
    found = _ROLE_FIRST.fullmatch(words)
    field = field_of(found["rest"]) if found else None
    is_personal = field in (Field.NAME, Field.PHONE, Field.SEX, Field.AGE, Field.BIRTH)
    return (found["role"], field) if found and is_personal else ("", None)


def _field_named(word: str) -> Field | None:
    found = _HEADING.fullmatch(word)
    return Field(found.lastgroup) if found and found.lastgroup else None
