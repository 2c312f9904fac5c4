"""The preview shows what the reader guessed, and the user may say otherwise."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.queries import all_members_of
from tests.clubs.rosters.importing import confirm, guesses, imported, outcomes, preview, shown_rows
from tests.sheets.forms import LISTS, workbook
from tests.web import api, text_of, url


@pytest.fixture
def page(club):
    return url("import_members", club.id)


def members(club, *details):
    return [*all_members_of(club.id).values_list("person__name", *details)]


def test_dues_and_former_members_are_left_out_unless_chosen(club, owner, page):
    files = [
        (LISTS / name).read_bytes()
        for name in ("roster-and-dues.xlsx", "former-members-sheet.xlsx")
    ]
    shown = preview(owner, page, *files)
    assert [guesses(shown)[f"{at}.sheet"] for at in ("0.0", "0.1", "1.0", "1.1")] == [
        "read",
        "skip",
    ] * 2
    assert "缴费记录" in text_of(shown)

    answers = ["0.0.sheet:skip", "1.0.sheet:skip", "1.1.sheet:read"]
    again = confirm(owner, shown, answers=answers)
    assert (outcomes(again), members(club)) == (["added"], [])
    confirm(owner, again, answers=answers)
    assert members(club) == [("钱试兰",)]


def test_the_user_says_what_a_column_is(club, owner, page):
    shown = preview(owner, page, text="姓名,片区,编号\n张伟,河东,9")
    assert guesses(shown)["0.0.column.B"] == "other"
    answers = ["0.0.column.B:unit", "0.0.column.C:serial"]
    confirm(owner, confirm(owner, shown, answers=answers, again=""), answers=answers)
    assert members(club, "unit", "number") == [("张伟", "河东", "1")]


def test_where_no_names_are_found_the_user_points_to_them(club, owner, page):
    shown = preview(owner, page, "网名,电话\n幸福一生,13800000001\n知足常乐,".encode())
    assert (shown.status_code, "No list of people" in text_of(shown)) == (400, True)
    answers = ["0.0.column.A:name"]
    confirm(owner, confirm(owner, shown, answers=answers), answers=answers)
    assert members(club, "phone") == [("幸福一生", "13800000001"), ("知足常乐", "")]


def test_with_no_column_for_names_nobody_is_read(club, owner, page):
    shown = preview(owner, page, text="姓名 单位 电话\n张伟 合江")
    again = confirm(owner, shown, answers="0.0.column.A:other")
    assert ("added" in outcomes(again), members(club)) == (False, [])


def test_a_unit_is_typed_and_a_tick_outlasts_reading_again(owner, page):
    shown = preview(owner, page, text="张伟\n王芳")
    again = confirm(owner, shown, choices="1:skip", **{"typed:0.0.unit": "河东社区"})
    assert shown_rows(again)[0] == ("张伟", "河东社区")
    assert outcomes(again) == ["added", "left_out"]
    assert 'value="河东社区"' in again.content.decode()


def test_what_is_ambiguous_must_be_answered(club, owner, page):
    shown = preview(owner, page, workbook([["姓名", "入会时间"], ["张伟", 2019.10]]))
    refused = confirm(owner, shown)
    assert (refused.status_code, members(club)) == (400, [])
    assert "Answer this first: Which month is 2019.1?" in text_of(refused)
    answers = ["0.0.months:10"]
    confirm(owner, confirm(owner, shown, answers=answers), answers=answers)
    assert members(club, "joined") == [("张伟", date(2019, 10, 1))]


def test_a_row_is_left_out_or_brought_in(club, owner, page):
    text = "姓名,单位\n张伟,合江\n队长,合江\n王芳,合江"
    assert outcomes(preview(owner, page, text=text)) == ["added", "left_out", "added"]
    imported(owner, page, text=text, choices=["1:include", "2:skip"])
    assert members(club, "unit") == [("张伟", "合江"), ("队长", "合江")]


def test_a_name_typed_twice_is_pointed_out(owner, page):
    assert "Row 1 is just the same" in text_of(preview(owner, page, text="张伟\n王芳\n张伟"))


def test_going_back_keeps_the_text(owner, page):
    back = confirm(owner, preview(owner, page, text="张三 李四"), back="")
    assert "张三 李四</textarea>" in back.content.decode()


def test_through_the_api(club, owner):
    path, body = f"clubs/{club.id}/members/import/", {"text": "姓名,片区\n张伟,河东"}
    shown = api(owner, "POST", f"{path}preview/", body).json()["guesses"]
    column = next(each for each in shown if each["key"] == "0.0.column.B")
    assert (column["question"], column["value"]) == ("Column B: 片区", "other")
    assert {"value": "unit", "label": "Unit"} in column["options"]
    for wrong in ("0.0.column.B:colour", "9.9.unit:none", "nonsense"):
        assert api(owner, "POST", path, body | {"answers": [wrong]}).json()["code"] == "bad_answer"
    api(owner, "POST", path, body | {"answers": ["0.0.column.B:unit"]})
    assert members(club, "unit") == [("张伟", "河东")]


def test_each_limit_is_named(owner, page):
    many = [SimpleUploadedFile(f"{at}.csv", "张伟".encode()) for at in range(101)]
    sheets = workbook([["姓名"], ["张伟"]], **{f"表{at}": [] for at in range(200)})
    refusals = {
        "100 files": owner.post(page, {"lists": many}),
        "200 sheets": preview(owner, page, sheets),
        "2.5 MiB": preview(owner, page, text="张伟\n" * 400_000),
        "20000 rows": preview(
            owner, page, ("姓名,电话\n" + "张伟,13800000001\n" * 99_000).encode()
        ),
    }
    for words, refused in refusals.items():
        assert (refused.status_code, words in text_of(refused)) == (400, True), words
