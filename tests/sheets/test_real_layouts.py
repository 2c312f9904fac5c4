"""Questionnaires, entry forms and members' lists as offices make them, of invented people."""

import io
import json
from datetime import date

import docx
import pytest
from openpyxl import load_workbook

from tests.sheets.forms import LISTS, people, problems, roster, rows_of, summary, workbook

A, B, C = "13800000001", "13800000002", "13800000003"
EXPECTED = json.loads((LISTS / "expected.json").read_bytes())


def savings(name):
    """The file itself, and the same list saved in other ways."""
    data = (LISTS / name).read_bytes()
    yield data
    if name.endswith(".xlsx") and len((book := load_workbook(io.BytesIO(data))).worksheets) == 1:
        text = "\n".join(",".join(str(c or "") for c in row) for row in book.active.values)
    elif name.endswith((".txt", ".csv")):
        text = data.decode("utf-8-sig")
    else:
        return
    for separator, encoding in zip(
        ";\t|，", ("gb18030", "utf-16", "utf-8-sig", "utf-8"), strict=True
    ):
        yield text.replace(",", separator).replace("\n", "\r\n").encode(encoding)
    yield text.replace("\n", "\n\n").lower()
    yield f"2026年大贰比赛名单\n制表日期：2026-10-01\n\n{text}"
    yield workbook(rows_of(text))


@pytest.mark.parametrize("name", EXPECTED)
def test_lists_as_they_come(name):
    for data in savings(name):
        assert people(data) == EXPECTED[name]["people"], data
        assert len(problems(data)) == len(EXPECTED[name].get("problems_on_rows", [])), data


TABLES = {
    # Questionnaires
    "提交者（自动）,提交时间（自动）,您的姓名（必填）,您来自哪个社区？,请留下您的联系电话,是否参加本次比赛\n"
    ""
    f"阳光,2026/10/1 8:00,张伟,河东社区,{A},A.参加\n"
    f"小雨,2026/10/1 9:00,王芳,河西社区,{B},B.不参加": (f"张伟 河东社区 {A}; 王芳 河西社区 {B} -"),
    f"编号,Q1.请问您叫什么名字？,Q2.紧急联系人姓名,Q3.紧急联系人电话,Q4.手机\n"
    f"1,张伟,张小伟,{B},{A}": (f"张伟 {A}"),
    f"Timestamp,What is your name?,YOUR PHONE NUMBER\n10/1/2026,John Smith,{A}": f"John Smith {A}",
    f"序号,微信昵称,姓名,电话\n1,阳光,张伟,{A}\n2,阳光,张伟,{A}": f"张伟 {A}",
    f"1、队名,2、领队姓名,3、领队电话,4、队员1姓名,5、队员1电话,6、队员2姓名\n"
    f"合江,曾国华,{A},张伟,{B},王芳": (f"曾国华 合江 {A} -; 张伟 合江 {B}; 王芳 合江"),
    f"姓名,电话,搭档姓名\n张伟,{A},王芳": f"张伟 {A}; 王芳",
    # A tick under 男 or 女, and a household's other people
    f"户主姓名,会员姓名,男,女,紧急联系人电话,本人电话\n张伟,王芳,,√,{A},{B}\n李强,李强,√,,{C},": (
        f"王芳 {B}; 李强"
    ),
    f"序号,姓名,性别,,电话\n,,男,女,\n1,张伟,√,,{A}\n2,王芳,,√,{B}": f"张伟 {A}; 王芳 {B}",
    # A team to a row
    "桌号,东,南,西\n1,张伟,王芳,李强\n2,陈静,赵敏,孙丽": "张伟; 陈静; 王芳; 赵敏; 李强; 孙丽",
    "序号,代表队,领队,队员\n1,合江,曾国华,张伟、王芳 李强\n2,泸县,刘洋,刘洋，陈静": (
        "曾国华 合江 -; 张伟 合江; 王芳 合江; 李强 合江; 刘洋 泸县; 陈静 泸县"
    ),
    "队名,教练,队员,,\n合江,曾国华,张伟,王芳,李强\n泸县,,刘洋,陈静,": (
        "曾国华 合江 -; 张伟 合江; 王芳 合江; 李强 合江; 刘洋 泸县; 陈静 泸县"
    ),
    f"单位,领队,,运动员,\n,姓名,电话,姓名,电话\n合江,曾国华,{A},张伟,{B}": (
        f"曾国华 合江 {A} -; 张伟 合江 {B}"
    ),
    "队名,合江\n领队,曾国华\n队员,张伟,王芳": "曾国华 合江 -; 张伟 合江; 王芳 合江",
    # The team, and not the workplace
    "代表队：河东社区\n姓名,工作单位\n张伟,退休\n王芳,退休": "张伟 河东社区; 王芳 河东社区",
    "单位（盖章）：河东社区\n姓名,队别\n张伟,男队\n王芳,女队": "张伟 河东社区; 王芳 河东社区",
    "队名：河东社区\n姓名,单位\n张伟,县医院": "张伟 河东社区",
    "填报单位：合江县体协\n姓名,代表队\n张伟,合江一队": "张伟 合江一队",
    "姓名,工作单位,代表队\n张伟,县医院,合江\n王芳,县中学,": "张伟 合江; 王芳",
    "河东社区代表队报名表\n姓名,工作单位\n张伟,退休": "张伟 河东社区代表队",
    "大贰比赛报名表（河东社区）\n姓名\n张伟": "张伟 河东社区",
    "河东社区参加2026年大贰比赛人员名单\n姓名\n张伟": "张伟 河东社区",
    "泸州市第三届大贰比赛合江县代表队名单\n姓名\n张伟": "张伟 合江县代表队",
    "2026年泸州市大贰比赛报名表\n姓名\n张伟": "张伟",
    "合江县棋牌协会会员名册\n姓名\n张伟": "张伟",
    # A leader who plays too
    "职务,姓名,性别\n领队,张伟,男\n运动员,张伟,\n运动员,王芳,女": "张伟; 王芳",
    "参赛单位（盖章）：\n领 队：曾国华  教 练：李强\n姓名\n张伟": "张伟",
    "领队,姓名,性别\n,曾国华,男\n队员,姓名,性别\n,张伟,男": "曾国华 -; 张伟",
    "姓名,性别\n领队,\n曾国华,男\n运动员,\n张伟,男": "曾国华 -; 张伟",
    "姓名,参赛项目,\n,团体,个人\n张伟,√,√\n王芳,,√": "张伟; 王芳",
    # Members
    f"联系人,电话\n张伟,{A}": f"张伟 {A}",
    "姓名,是否在册\n张伟,是\n王芳,否": "张伟",
    "镇（街道）,村（社区）,姓名\n先市镇,大土村,张伟": "张伟 先市镇",
    "姓名,状态\n张伟,在册\n王芳,已退会\n李强,已故": "张伟",
    "姓名,性别\n张伟,男\n已退会人员\n王芳,女": "张伟",
    "姓名,缴费年度,金额\n张伟,2025,50\n张伟,2026,50": "张伟",
    f"姓名\n张伟 {A}\n王芳": f"张伟 {A}; 王芳",
    f"棋友,联络,住址\n张伟,{A},人民路1号\n王芳,{B},建设路2号": f"张伟 {A}; 王芳 {B}",
    f"张伟,510522195803020011,{A},合江\n王芳,510522196003020022,,泸县": f"张伟 合江 {A}; 王芳 泸县",
    "张伟,王芳,李强\n刘洋,陈静,": "张伟; 王芳; 李强; 刘洋; 陈静",
    f"姓名,张伟,王芳\n性别,男,女\n电话,{A},": f"张伟 {A}; 王芳",
    f"入会申请表\n姓 名,张伟,民族,汉,照片\n工作单位,,政治面貌,群众\n"
    f"手机,{A}\n姓名,关系\n张小伟,父子": (f"张伟 {A}"),
}


@pytest.mark.parametrize("text", TABLES, ids=range(len(TABLES)))
def test_tables(text):
    assert summary(roster(text)) == TABLES[text]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("河东社区.xlsx", "河东社区"),
        ("附件2：大贰比赛报名表-河东社区(1).xls", "河东社区"),
        ("合江县报名表.csv", "合江县"),
        ("报名表.xlsx", None),
        ("参赛队名单.xlsx", None),
        ("XX社区报名表.xlsx", None),
        ("泸州市大贰比赛报名表.xlsx", None),
    ],
)
def test_a_unit_in_the_files_name(name, unit):
    assert roster("姓名\n张伟", name).people[0].unit == unit
    assert roster("姓名,单位\n张伟,泸县", name).people[0].unit == "泸县"


def asked(data, **more):
    return [guess.key for _, guess in roster(data, **more).guesses if guess.is_ambiguous]


def test_a_unit_that_may_be_the_host_is_asked_about():
    text = "河东社区大贰比赛报名表\n姓名\n张伟"
    assert (asked(text), people(text, "unit")) == (["0.unit"], [None])
    assert summary(roster(text, answers={"0.unit": "=河东社区"})) == "张伟 河东社区"


def test_empty_units_that_may_be_lost_merges_are_asked_about():
    text = "单位,姓名\n合江,张伟\n,王芳"
    assert asked(text) == ["0.blank_units"]
    assert people(workbook(rows_of(text)), "unit") == ["合江", None]
    assert people(text + "\n泸县,李强", "unit") == ["合江", None, "泸县"]
    assert summary(roster(text, answers={"0.blank_units": "none"})) == "张伟 合江; 王芳"


def test_officials_around_the_table():
    read = roster(
        f"单位：合江 领队：曾国华 电话：{A}\n教练,王芳,电话,{B}\n"
        f"姓名,性别\n张伟,男\n王芳,女\n填表人：李强"
    )
    assert [(each.name, each.unit, each.role, each.phone) for each in read.officials] == [
        ("曾国华", "合江", "领队", A)
    ]
    assert summary(read) == f"张伟 合江; 王芳 合江 {B}"
    assert read.people[1].role == "教练"


@pytest.mark.parametrize(
    "text",
    [
        *("2019-10-01", "2019/10/1 8:00:00", "2019-10-01T08:00:00Z", "2019.10", "2019.10.1"),
        *("20191001", "2019年10月", "2019 年 10 月 1 日", "二〇一九年十月一日", "10/2019", "43739"),
        *("1 Oct 2019", "October 1, 2019", "01-OCT-19", "Oct-19"),
    ],
)
def test_a_date(text):
    assert people(f"姓名\t入会日期\n张伟\t{text}", "joined") == [date(2019, 10, 1)]


@pytest.mark.parametrize(
    ("doubtful", "other", "day"),
    [
        (2019.1, 2020.03, date(2019, 10, 1)),
        (2019.1, 2020.3, None),
        ("01/02/2024", "25/03/2024", date(2024, 2, 1)),
        ("01/02/2024", "03/25/2024", date(2024, 1, 2)),
        ("01/02/2024", "03/03/2024", None),
    ],
)
def test_other_dates_settle_a_doubtful_one_or_else_it_is_asked(doubtful, other, day):
    read = roster(workbook([["姓名", "入会时间"], ["张伟", doubtful], ["王芳", other]]))
    assert read.people[0].joined == day
    assert any(guess.is_ambiguous for _, guess in read.guesses) == (day is None)


def test_a_number_shown_with_its_zero_is_october():
    def two_places(book):
        book.active["B2"].number_format = "0.00"

    data = workbook([["姓名", "入会时间"], ["张伟", 2019.1]], change=two_places)
    assert people(data, "joined") == [date(2019, 10, 1)]


def test_an_id_number_stored_as_a_number_is_reported_and_not_kept():
    read = roster(workbook([["姓名", "身份证号"], ["张伟", 990101195803020011.0]]))
    assert read.people[0].extras == {}
    assert "lost digits" in read.problems[0].cause.say()


def word(*blocks):
    document, file = docx.Document(), io.BytesIO()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        rows, *merges = block
        table = document.add_table(len(rows), len(rows[0]))
        for first, last in merges:
            table.cell(*first).merge(table.cell(*last))
        for y, row in enumerate(rows):
            for x, text in enumerate(row):
                if text:
                    table.cell(y, x).text = text
    document.save(file)
    return file.getvalue()


def test_word_tables_with_merged_cells():
    rows = rows_of(f"职务,姓 名,,电话\n领队,曾国华,,{A}\n运动员,张伟,,\n,王芳,,{B}")
    merges = [((y, 1), (y, 2)) for y in range(4)] + [((2, 0), (3, 0))]
    second = rows_of("姓名,性别\n李强,男")
    data = word("报名表", "单位（盖章）：合江", (rows, *merges), "单位：泸县", (second,))
    assert summary(roster(data)) == f"曾国华 合江 {A} -; 张伟 合江; 王芳 合江 {B}; 李强 泸县"


def test_a_word_file_without_a_table():
    assert summary(roster(word("参赛名单", "张伟 王芳", "李强"))) == "张伟; 王芳; 李强"
