from datetime import date

import pytest

from tests.sheets.forms import people, problems


def cell(heading, text, detail):
    (found,) = people(f"姓名\t{heading}\n张伟\t{text}", detail)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "13800000012.0",
        "13800000012.00",
        "1.3800000012E+10",
        "1.3800000012e10",
        "13,800,000,012",
        "138 0000 0012",
        "138-0000-0012",
        "138.0000.0012",
        "１３８００００００１２",
        "+86 138 0000 0012",
        "(+86)13800000012",
        "0086-13800000012",
        "8613800000012",
        "'13800000012",
        '="13800000012"',
        "\u202d138 0000 0012\u202c",
        "13800000012（微信同号）",
        "13800000012/13900000000",
        "13800000012 13900000000",
        "13800000012 0830-5551234",
        "手机：13800000012",
    ],
)
def test_a_mobile(text):
    assert cell("电话", text, "phone") == "13800000012"


@pytest.mark.parametrize(
    ("text", "phone"),
    [
        ("0830-5551234", "08305551234"),
        ("+852 9123 4567", "+85291234567"),
        ("1.380000001E+10", "13800000010"),
        ("无", None),
        ("/", None),
    ],
)
def test_other_phones(text, phone):
    assert cell("电话", text, "phone") == phone
    assert problems(f"姓名\t电话\n张伟\t{text}") == []


@pytest.mark.parametrize(
    ("text", "phone", "said"),
    [
        ("1.38E+10", None, "lost digits"),
        ("1.38000E+10", None, "lost digits"),
        ("138****0012", None, "not understood"),
        ("问他儿子", None, "not understood"),
        ("1380000001", "1380000001", "11 digits"),
    ],
)
def test_a_doubtful_phone_costs_nobody_their_place(text, phone, said):
    ((row, message),) = problems(f"姓名\t电话\n张伟\t{text}")
    assert (cell("电话", text, "phone"), row) == (phone, 2)
    assert said in message


def test_the_mobile_goes_before_the_landline():
    text = "姓名,固定电话,手机\n张伟,5551234,13800000002\n王芳,5551234,无"
    assert people(text, "phone") == ["13800000002", "5551234"]


@pytest.mark.parametrize(
    "text",
    [
        *("1958", "1958.0", "1958年", "1958.3", "1958.03", "195803", "19580302", "1958年3月2日"),
        *("1958/3/2", "1958-03-02 00:00:00", "3/2/1958", "21246", "58年3月", "１９５８"),
    ],
)
def test_a_birth_year(text):
    assert cell("出生年月", text, "birth_year") == 1958


def test_ages_and_dates():
    assert cell("年龄", "６７岁", "age") == 67
    assert cell("年龄", "1958", "birth_year") == 1958
    assert cell("入会日期", "2020年5月", "joined") == date(2020, 5, 1)
    # The first of February, or the second of January?
    assert "either of two dates" in problems("姓名,入会日期\n张伟,01/02/2024")[0][1]


@pytest.mark.parametrize(
    ("heading", "texts", "plays"),
    [
        (
            "职务",
            ["领队", "领 队", "副领队", "教练员", "领队兼教练", "領隊", "队医", "工作人员"],
            False,
        ),
        (
            "职务",
            ["Team Leader", "coach", "Manager", "领队（不参赛）", "非参赛人员", "领队："],
            False,
        ),
        (
            "职务",
            ["运动员", "队员1", "队长", "替补", "领队兼运动员", "教练/队员", "领队（参赛）"],
            True,
        ),
        (
            "职务",
            ["Player", "player-coach", "Captain", "会长", "秘书长", "总经理", "医生", ""],
            True,
        ),
        ("备注", ["领队", "教练，不参赛", "不参加比赛"], False),
        ("备注", ["兼领队", "领队兼队员", "领队的爱人", "轮椅"], True),
        ("是否参赛", ["否", "No", "FALSE"], False),
        ("是否参赛", ["是", "√", ""], True),
    ],
)
def test_who_plays(heading, texts, plays):
    assert {text: cell(heading, text, "plays") for text in texts} == dict.fromkeys(texts, plays)


def test_a_remark_beside_a_role():
    text = (
        "职务,姓名,备注\n领队,曾国华,兼运动员\n领队,李强,参赛\n运动员,张伟,领队\n运动员,王芳,不参赛"
    )
    assert people(text, "plays") == [True, True, True, False]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("张\u3000\u3000伟", "张伟"),
        (" 张\xa0伟\u200b ", "张伟"),
        ("阿依古丽 • 买买提", "阿依古丽·买买提"),
        ("阿依古丽.买买提", "阿依古丽·买买提"),
        ("Ｊｏｈｎ  Smith", "John Smith"),
        ("张伟（大）", "张伟（大）"),
        ("张伟（女）", "张伟"),
        ("曾国华（领队）", "曾国华"),
        ("=1+1", "=1+1"),
        ("'=1+1", "=1+1"),
        ("<b>张伟</b>", "<b>张伟</b>"),
        ("李建社", "李建社"),
        ("王中心", "王中心"),
        ("赛力克", "赛力克"),
        ("赛买提艾力", "赛买提艾力"),
        ("选手1", "选手1"),
        ("选手01", "选手01"),
        ("Player 12", "Player 12"),
        ("NA", "NA"),
    ],
)
def test_names(text, name):
    assert people(f"姓名\t电话\n{text}\t", "name") == [name]


def test_rows_that_cannot_be_used_are_named():
    text = f"姓名,性别,电话\n,男,13800000001\n{'张' * 51},男,\n\n13800000003,女,\n王?,女,\n"
    assert people(text, "name") == ["王?"]
    assert [row for row, _ in problems(text)] == [2, 3, 5, 6]


def test_one_name_with_one_phone_is_one_person():
    text = "职务,姓名,年龄,电话\n领队,张伟,67,13800000002\n"
    text += "队员,张伟,,13800000002\n队员,张伟,45,13800000002"
    assert people(text, "age", "plays") == [(67, True), (45, True)]
    assert problems(text) == []
    assert people("姓名\n张伟\n张伟", "name") == ["张伟", "张伟"]
