"""Final standings, as they are typed and saved. All the people are invented."""

from decimal import Decimal

import pytest

from frame.refusals import Refused
from sheets.figures import points_of, rank_of
from sheets.files import open_file, pasted
from sheets.standings import read_standings
from sheets.writing import ExportTable, to_xlsx

USUAL = [
    (1, "张伟", "合江", 12),
    (2, "李娜", "泸县", 9.5),
    (2, "王芳", "合江", 9.5),
    (4, "刘洋", None, -3),
]


def rows_in(standings):
    return [(r.rank, r.person.name, r.person.unit, r.points) for r in standings.rows]


def read(text, **answers):
    return read_standings(pasted(text), {f"standings.{key}": v for key, v in answers.items()})


@pytest.mark.parametrize(
    "text",
    [
        "名次,姓名,单位,积分\n1,张伟,合江,12\n2,李娜,泸县,9.5\n2,王芳,合江,9.5\n4,刘洋,,-3",
        "成绩册\n\n名次\t姓名\t单位\t积分\n1\t张伟\t合江\t12\n2\t李娜\t泸县\t9.5\n\t王芳\t合江\t9.5\n4\t刘洋\t\t-3",
        "名次 姓名 单位 积分\n1 张 伟 合江 12\n2 李娜 泸县 9.5\n2 王芳 合江 9.5\n3 刘洋 -3",
        "2015年重阳杯成绩\n1 张伟 合江 12\n2 李娜 泸县 9.5\n2 王芳 合江 9.5\n4 刘洋 -3",
        "1\t张伟\t合江\t12\n2\t李娜\t泸县\t9.5\n2\t王芳\t合江\t9.5\n4\t刘洋\t\t-3",
        "冠军：张伟，合江，12分\n亚军：李娜，泸县，9.5分\n并列第二名：王芳，合江，9.5分\n第四名：刘洋，−3分",
        "1.张伟 合江 12\n2.李娜 泸县 9½\n王芳 合江 9½\n4.刘洋 -3",
        "序号,姓名,单位,积分\n1,张伟,合江,12\n2,李娜,泸县,9.5\n3,王芳,合江,9.5\n4,刘洋,,-3",
        "Name;Club;Points;Place\n刘洋;;-3;4th\n李娜;泸县;9,5;=2\n王芳;合江;9,5;=2\n张伟;合江;12;1st",
        "名次,姓名,单位,积分\n1,张伟,合江,12\n2,李娜,泸县,9.5\n2，王芳，合江，9.5\n4 刘洋 -3",
        "名次,姓名,单位,积分,名次,姓名,单位,积分\n1,张伟,合江,12,2,王芳,合江,9.5\n2,李娜,泸县,9.5,4,刘洋,,-3",
    ],
)
def test_the_same_standings_however_they_are_written(text):
    standings = read(text)

    assert (rows_in(standings), standings.refused) == (USUAL, [])


def test_those_who_tie_may_share_a_line():
    standings = read("一等奖：张伟\n二等奖：李娜、王芳\n三等奖：刘洋")

    assert rows_in(standings) == [(rank, name, None, None) for rank, name, *_ in USUAL]


def test_names_alone_are_ranked_by_their_order_and_that_is_said():
    standings = read("张伟\n李娜")

    assert ([row.rank for row in standings.rows], standings.is_by_order) == ([1, 2], True)


def test_a_workbooks_sheet_of_players_is_found_and_its_points_can_be_chosen():
    teams = ExportTable("团体", ["名次", "单位", "总分"], [[1, "合江", 30]])
    players = ExportTable("个人", ["名次", "姓名", "比赛分", "标准分"], [[1, "张伟", 88, 12]])
    file = open_file(to_xlsx(teams, players))

    assert rows_in(read_standings(file)) == [(1, "张伟", None, 12)]
    assert rows_in(read_standings(file, {"standings.points": "比赛分"})) == [(1, "张伟", None, 88)]


def test_a_row_with_a_rank_is_never_taken_for_a_note():
    standings = read("名次,姓名\n1,张伟\n2,此人姓名已经查不到了，待补。\n制表人：李娜")

    assert [each.place.row for each in standings.refused] == [3]
    assert standings.passed_over == ["制表人：李娜"]


def test_a_row_that_cannot_be_read_is_named_with_its_cause():
    standings = read("名次,姓名,积分\n1,张伟,12\n弃权,李娜,0\n2,王芳,很多\n,刘洋,3")

    assert [(each.place.row, each.cause.say()) for each in standings.refused] == [
        (3, "“弃权” is not a rank."),
        (4, "“很多” is not a number."),
        (5, "This row has no rank."),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("男子组\n1 张伟\n2 刘洋\n女子组\n1 李娜\n2 王芳", "Line 5: The ranks begin again"),
        ("1 张伟 12 88\n2 李娜 9 70", "Line 1: This row has several numbers"),
        ("1\n2\n3", "No list of people"),
        ("名次,单位,积分\n1,合江,30\n2,泸县,21", "No list of people"),
    ],
)
def test_what_could_be_misread_is_refused(text, words):
    with pytest.raises(Refused, match=words):
        read(text)


def test_ranks_and_points_as_people_write_them():
    ranks = {
        "第十二名": 12,
        "二十": 20,
        "３": 3,
        "T5": 5,
        "5-8": 5,
        "0": None,
        "十十": None,
        "张三": None,
    }
    points = {"1,200": "1200", "+7": "7", "(3)": "-3", "137 3/8": "137.375", "7/3": "2.3333"}

    assert {text: rank_of(text) for text in ranks} == ranks
    assert {text: points_of(text) for text in points} == {k: Decimal(v) for k, v in points.items()}
    assert [points_of(text) for text in ("NaN", "1e9", "1.2.3", "-", "1/0")] == [None] * 5
