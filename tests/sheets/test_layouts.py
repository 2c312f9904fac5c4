"""Entry forms and members' lists as people lay them out."""

import pytest

from sheets.fields import Field, field_of
from tests.sheets.forms import EXPECTED, PLAIN, UNIT, people, problems, roster, rows_of, workbook

BODY = PLAIN.split("\n", 1)[1]
NO_UNIT = PLAIN.replace(f",{UNIT}", "").replace(",单位", "")
NAME_FIRST = "姓名,性别,电话\n张伟,男,13800000002\n王芳,女,\n"


@pytest.mark.parametrize(
    "header",
    [
        "Role,Name,Age,Sex,Unit,Phone",
        "POSITION,Player's Name,age,Gender,Team name,Mobile No.",
        "role,full_name,age,gender,club,phone_number",
        "职务 Role,姓名 Name,年龄 Age,性别 Sex,单位 Unit,电话 Tel",
        "身份,姓名/Name,年龄,性别,单位/队名,手机/微信",
        "职务（领队/运动员）,*姓 名（必填）,年龄(周岁),性别（男/女）,代表队,联系电话【手机】",
        "1、人员类别,2、您的姓名：,3、年龄,4、性别,5、所在单位,6、联系方式",
        "職務,選手姓名,年齡,性別,參賽單位,行動電話",
        "类别,运动员,年龄,性别,俱乐部,手机号",
        "Ｒｏｌｅ,Ｎａｍｅ,Ａｇｅ,Ｓｅｘ,Ｃｌｕｂ,Ｔｅｌ",
        "队内职责,姓名,基本情况,,单位,联系方式\n,,年龄,性别,,手机",
        "队内职责,参赛人员,,,单位,电话\n,姓名,年龄,性别,,",
        "队内职责,姓名,年龄,性别,单位,电话\nRole,Name,Age,Sex,Unit,Phone",
    ],
)
def test_headers(header):
    for data in (f"{header}\n{BODY}", workbook(rows_of(f"{header}\n{BODY}"))):
        assert (people(data), problems(data)) == (EXPECTED, [])


@pytest.mark.parametrize(
    "heading", ["紧急联系人电话", "领队姓名", "主办单位", "单位地址", "姓名拼音"]
)
def test_a_heading_that_only_resembles_a_known_one(heading):
    assert field_of(heading) is None
    assert field_of("会员编号") is Field.NUMBER


@pytest.mark.parametrize(
    "above",
    [
        "单位：{}",
        "单位:{}",
        "单  位：  {}",
        "参赛单位（盖章）：{}",
        "报名单位：{}（公章）",
        "单位名称：____{}____",
        "代表队：,{}",
        "参赛单位,{},,领队,曾国华",
        "单位（盖章）,,{}",
        "队名：{}    领队：曾国华    联系电话：13800000001",
        "单位：{} 领 队：曾国华",
        "单位：{}领队：曾国华",
        "单位：{}；填表日期：2026年3月1日",
        "单位：{}      2026年3月1日",
        "领队：曾国华  单位：{}",
        "项目：大贰,,单位：{},,日期：2026-03-01",
        "主办单位：泸州市体育局\n单位：{}\n承办单位：泸州市棋牌协会",
        "參賽單位：{}",
        "Unit: {}",
        "Team name: {}   Team leader: Zeng",
        "单位 {}",
        "{}",
        "{}（盖章）",
        "附件2\n{}\n2026年老年人运动会",
        "泸州市棋牌协会\n单位：{}",
    ],
)
def test_the_unit_above_the_header(above):
    text = f"大贰比赛报名表\n{above.format(UNIT)}\n{NO_UNIT}"
    for data in (text, workbook(rows_of(text))):
        assert (people(data), problems(data)) == (EXPECTED, [])


@pytest.mark.parametrize(
    "above",
    [
        "主办单位：泸州市体育局",
        "单位（盖章）：",
        "单位：______  领队：",
        "单位：,领队：曾国华",
        "会员名单",
    ],
)
def test_no_unit_above_the_header(above):
    assert people(f"{above}\n{NAME_FIRST}", "name", "unit") == [("张伟", None), ("王芳", None)]


def test_the_unit_at_the_foot_and_a_column_that_overrules_it():
    assert people(f"{NO_UNIT}单位（盖章）：{UNIT}") == EXPECTED
    assert people("单位：合江\n姓名,单位\n张伟,泸县\n王芳,", "unit") == ["泸县", "合江"]


@pytest.mark.parametrize(
    "foot",
    [
        "注：请于开赛前三日交回。",
        "注：,1.每队限报五人\n,2.请加盖公章",
        "说明\n1、每队限报五人\n2、逾期不候",
        "填表人：曾国华,,联系电话：13800000001",
        "填表人,曾国华,13800000001",
        "联系人：,曾国华,,,联系电话：,13800000001",
        "领队签字：,,单位盖章：",
        "领队：曾国华,,电话：13800000001",
        "合计,5人",
        "合计,,5",
        "共5人",
        ",2026年3月1日",
        "年  月  日",
        "以下空白",
        "请将此表发送至组委会邮箱",
        "Total,5",
        "Note: return this form by Friday",
        "-----",
    ],
)
def test_what_stands_under_the_table(foot):
    for table in (PLAIN, NAME_FIRST, "序号,姓名,电话\n1,张伟,13800000002\n2,,\n"):
        assert (people(table + foot), problems(table + foot)) == (people(table), [])


def test_what_is_passed_over_is_listed():
    text = "序号,姓名,备注\n例,张三,\n1,例：李四,\n2,王五（示例）,\n"
    text += "3,赵六,示例\n4,张三,\n5,,\n注：盖章有效"
    read = roster(text)
    assert [each.name for each in read.people] == ["张三"]
    assert [each.place.row for each in read.passed_over] == [2, 3, 4, 5, 8]


def test_several_units_down_one_sheet():
    text = (
        "单位：合江\n姓名,电话\n张伟,\n姓名,电话\n王芳,\n\n大贰比赛报名表\n单位：泸县\n电话,姓名\n,李强\n"
        "单位：叙永\n,刘洋\n古蔺县代表队\n,陈静\n"
    )
    assert people(text, "unit") == ["合江", "合江", "泸县", "叙永", "古蔺县代表队"]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("单位,姓名\n合江,张伟\n,王芳\n泸县,李强\n,刘洋", ["合江", "合江", "泸县", "泸县"]),
        ("姓名,单位\n张伟,合江\n王芳,同上\n李强,〃\n刘洋,无", ["合江", "合江", "合江", None]),
        ("姓名,单位\n张伟,合江\n王芳,\n李强,泸县", ["合江", None, "泸县"]),
        ("单位,姓名\n合江,张伟\n合江,王芳\n,李强", ["合江", "合江", None]),
    ],
)
def test_an_empty_unit_repeats_the_one_above_only_where_it_was_written_once(text, units):
    assert people(text, "unit") == units


def test_an_empty_unit_beside_merged_ones_stays_empty():
    data = workbook(rows_of("单位,姓名\n合江,张伟\n,王芳\n,李强"), merged=["A2:A3"])
    assert people(data, "unit") == ["合江", "合江", None]


def test_blocks_side_by_side():
    text = "序号,姓名,电话,,序号,姓名,电话\n1,张伟,13800000002,,3,李强,13800000004\n2,王芳,,,4,,"
    assert people(text, "name", "phone") == [
        ("张伟", "13800000002"),
        ("王芳", None),
        ("李强", "13800000004"),
    ]
    assert problems(text) == []


def test_a_row_for_each_team():
    text = "队名,领队,队员1,电话1,队员2,电话2\n合江,曾国华,张伟,13800000002,王芳,\n泸县,,李强,,,"
    assert people(text, "name", "unit", "plays", "phone") == [
        ("曾国华", "合江", False, None),
        ("张伟", "合江", True, "13800000002"),
        ("王芳", "合江", True, None),
        ("李强", "泸县", True, None),
    ]


def test_other_columns_for_names():
    assert people("First name,Last name\nJohn,Smith\n伟,张", "name") == ["John Smith", "张伟"]
    assert people("Name,中文姓名\nZhang Wei,张伟", "name") == ["张伟"]
    assert people("姓名,类别\n张伟,会员\n王芳,会员", "name") == ["张伟", "王芳"]
    assert people("Name\nJohn Smith\nmary\n欧阳 明秀", "name") == ["John Smith", "mary", "欧阳明秀"]
    assert people("运动员,电话\n张伟,13800000002", "name") == ["张伟"]


@pytest.mark.parametrize(
    "text",
    [
        "张伟\n王 芳\n欧阳明秀",
        "张伟、王芳、欧阳明秀",
        "张伟 王芳，欧阳明秀",
        "周六比赛报名\n1. 张伟 13800000002\n2.王芳13800000003\n3、欧阳明秀 女",
        "1,张伟,合江\n2,王芳,合江\n3,欧阳明秀,泸县",
        "合江县老年体协\t张伟\n合江县老年体协\t王芳\n\t欧阳明秀",
        "大名,手机\n张伟,13800000002\n王芳,\n欧阳明秀,",
        "姓 名 性 别\n张 伟 男\n王 芳 女\n欧阳明秀 女",
    ],
)
def test_lists_as_they_are_typed(text):
    assert people(text, "name") == ["张伟", "王芳", "欧阳明秀"]


def test_no_header_at_all():
    assert people(BODY) == people(workbook(rows_of(BODY))) == EXPECTED
    assert people("John Smith\nMary Lee", "name") == ["John Smith", "Mary Lee"]


def test_a_form_that_nobody_filled_in():
    text = "报名表\n序号,职务,姓名\n1,领队,\n2,运动员,"
    assert (people(text), problems(text)) == ([], [(4, "There is a header, but no name under it.")])


def test_a_name_that_ends_as_a_units_might():
    assert people("张伟\n李建社\n王芳", "name") == ["张伟", "李建社", "王芳"]
