import io
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from clubs.members.commands import save_members
from clubs.members.merging import merge
from clubs.models import Club
from clubs.queries import all_members_of
from tests.clubs.rosters.importing import confirm, imported, outcomes, preview
from tests.factories import ClubFactory, appoint, system
from tests.sheets.forms import CASES, EXPECTED, FILES, PLAIN
from tests.web import api, text_of, url


@pytest.fixture
def page(club):
    return url("import_members", club.id)


def roll(club, *details):
    return [*all_members_of(club.id).values_list("person__name", *details)]


def given(club, *rows):
    return save_members(system(), club.id, rows)["people"]


def test_situation_19_one_roster_however_it_was_saved(client_of):
    saved = [PLAIN.encode(each) for each in ("gb18030", "utf-8", "utf-8-sig")]
    saved += [(CASES / name).read_bytes() for name in FILES]
    for data in saved:
        club = ClubFactory()
        owner, page = client_of(club.owner), url("import_members", club.id)
        imported(owner, page, data)
        again = imported(owner, page, *saved)
        assert "New members: 0. Already known: 5. Updated: 0." in text_of(again)
        assert roll(club, "unit", "phone") == [
            (each["name"], each["unit"], each["phone"] or "") for each in EXPECTED
        ]
    assert roll(club, "sex", "birth_year")[0][1:] == ("male", timezone.localdate().year - 61)


def test_the_preview_shows_each_row_and_writes_nothing(club, owner, page):
    given(club, {"name": "张伟", "phone": "13800000002", "unit": "合江"})
    text = "姓名,单位,电话\n张 伟,泸县,13800000002\n王芳,,1.38E+10\n,,13800000004\n注：盖章有效"
    with CaptureQueriesContext(connection) as queries:
        shown = preview(owner, page, text=text)
    assert outcomes(shown) == ["matched", "added", "refused", "left_out"]
    for words in ("Unit: 合江 → 泸县", "lost digits", "Row 4", "This row has no name."):
        assert words in text_of(shown)
    assert not any("王芳" in query["sql"] for query in queries)

    assert "Mend the refused rows" in text_of(confirm(owner, shown))
    assert roll(club, "unit") == [("张伟", "合江")]
    confirm(owner, shown, leave_out_refused="on")
    assert roll(club, "unit") == [("张伟", "泸县"), ("王芳", "")]


def test_a_failure_late_in_the_list_undoes_all_of_it(club, owner, page):
    columns = [f"第{number}栏" for number in range(31)]
    text = f"姓名,{','.join(columns)}\n张伟\n王芳{',有' * len(columns)}"
    done = confirm(owner, preview(owner, page, text=text), columns=columns)
    assert (done.status_code, roll(club)) == (400, [])
    assert "at most 30 columns" in done.context["form"].non_field_errors()[0]


@pytest.mark.parametrize(
    "text",
    [
        "姓名\n" + "张伟\n" * 3,
        "姓名\n" + "张伟\n" * 40,
        "姓名,单位,电话\n张伟,,\n张伟,合江,\n张伟,合江,13800000002\n张伟,泸县,",
        "姓名,年龄,电话\n张伟,67,13800000002\n张伟,45,13800000002",
        "姓名,年龄\n张伟,67\n张伟,66",
        "编号,姓名\n7,张伟\n7,张伟\n007,张伟",
    ],
)
def test_namesakes_stay_apart_and_twice_adds_nothing(club, owner, page, text):
    imported(owner, page, text=text)
    before = roll(club, "number", "unit", "phone", "birth_year")
    assert len(before) == len(text.splitlines()) - 1
    imported(owner, page, text=text)
    assert roll(club, "number", "unit", "phone", "birth_year") == before


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("合江,13800000002,男,", "matched"),
        (",,,", "matched"),
        ("泸县,13800000002,,", "matched"),
        ("合江,13900000000,,", "unsettled"),
        ("泸县,,,", "unsettled"),
        ("泸县,13900000000,,", "added"),
        ("合江,,女,", "added"),
        ("合江,13800000002,男,1985", "added"),
    ],
)
def test_who_a_row_is(club, owner, page, row, outcome):
    member = {"name": "张伟", "unit": "合江", "phone": "13800000002"}
    given(club, member | {"sex": "male", "birth_year": 1958})
    shown = preview(owner, page, text=f"姓名,单位,电话,性别,出生年份\n张伟,{row}")
    assert outcomes(shown) == [outcome]


def test_the_secretary_settles_a_doubt(club, owner, page):
    _, second = given(club, {"name": "张伟", "unit": "合江"}, {"name": "张伟", "unit": "泸县"})
    text = "姓名,电话\n张伟,13800000002"
    shown = preview(owner, page, text=text)
    assert "The same person as: 2 · 泸县" in text_of(shown)
    assert "Say who these are first: 张伟" in text_of(confirm(owner, shown))
    imported(owner, page, text=text, choices="0:skip")
    imported(owner, page, text=text, choices=f"0:{second}")
    imported(owner, page, text="张伟", choices="0:new")
    assert roll(club, "phone") == [("张伟", ""), ("张伟", "13800000002"), ("张伟", "")]


def test_a_preview_that_is_stale_resent_or_forged(club, owner, page):
    first, second = (preview(owner, page, text="张伟\n王芳") for _ in range(2))
    assert [confirm(owner, first).status_code for _ in range(2)] == [200, 200]
    stale = confirm(owner, second)
    assert (stale.status_code, outcomes(stale)) == (409, ["matched", "matched"])
    assert "Imported." in text_of(confirm(owner, stale))
    assert "no longer valid" in text_of(confirm(owner, first, packed="x:y"))
    assert len(roll(club)) == 2


def test_other_columns_become_the_clubs_own(club, owner, page):
    text = "姓名,微信,身份证号\n张伟,zw,000"
    assert preview(owner, page, text=text).context["preview"]["new_columns"] == ["微信", "身份证号"]
    imported(owner, page, text=text, columns=["微信"])
    imported(owner, page, text="姓名,微 信\n张伟,\n王芳,wf")
    assert roll(club, "extra") == [("张伟", {"微信": "zw"}), ("王芳", {"微信": "wf"})]


def test_a_bad_file_is_named_and_the_pasted_text_is_kept(owner, page):
    shown = preview(owner, page, PLAIN.encode(), b"\xd0\xcf\x11\xe0", text="王芳")
    assert shown.status_code == 400
    assert "报名表2.xlsx: This file is damaged" in text_of(shown)
    assert "王芳" in text_of(shown)
    assert "paste a list" in text_of(preview(owner, page))


MEMBERS = [
    {"name": "=1+1", "number": "007", "phone": "0830-5551234", "unit": "@合江", "sex": "male"},
    {"name": "张伟", "phone": "+852 9123 4567", "birth_year": 1958, "joined": date(2020, 5, 1)},
    {"name": "张伟", "number": "HJ-12", "left": date(2024, 1, 2), "extra": {"段位": "1-2"}},
    {"name": "王芳", "phone": "13800000002（儿子）", "extra": {"备注": '-5, "轮椅"'}},
    {"name": "李强", "phone": "13800000003", "extra": {"段位": "510522195803020011"}},
]


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_export_reads_back_in_unchanged(club, client_of, page, kind, language):
    given(club, *MEMBERS)
    owner = client_of(club.owner, language)
    file = owner.get(url("export_members", club.id, kind)).content
    rows = preview(owner, page, file).context["preview"]["rows"]
    assert [(row["outcome"], row["changes"], row["notes"]) for row in rows] == [
        ("matched", [], [])
    ] * 5

    other = ClubFactory(owner=club.owner)
    imported(owner, url("import_members", other.id), file, columns=["段位", "备注"])
    details = ("number", "unit", "phone", "sex", "birth_year", "joined", "left", "extra")
    assert roll(other, *details) == roll(club, *details)


def test_text_stays_text_in_the_export(club, owner):
    given(club, *MEMBERS)
    Club.objects.filter(id=club.id).update(name='合江/"牌友"')
    answer = owner.get(url("export_members", club.id, "xlsx"))
    assert "utf-8''%E5%90%88%E6%B1%9F__" in answer["Content-Disposition"]
    sheet = load_workbook(io.BytesIO(answer.content)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:4]] == [
        (text, "s") for text in ("007", "=1+1", "@合江", "0830-5551234")
    ]
    assert sheet.freeze_panes == "A2"
    text = owner.get(url("export_members", club.id, "csv")).content.decode()
    assert text.startswith("\ufeff")
    assert "\r\n007\t,'=1+1,'@合江,0830-5551234\t," in text
    assert "510522195803020011\t" in text


def test_who_may(club, page, referee, stranger, outsider, client_of):
    export, member = url("export_members", club.id, "csv"), client_of(appoint(club, "organizer"))
    clients = (member, referee, outsider, stranger)
    assert [each.get(page).status_code for each in clients] == [200, 403, 403, 302]
    assert [each.get(export).status_code for each in clients] == [200, 200, 403, 302]
    for path in ("members/import/", "members/import/preview/"):
        assert api(referee, "POST", f"clubs/{club.id}/{path}", {"text": "张伟"}).status_code == 403
    assert api(outsider, "GET", f"clubs/{club.id}/members.csv").status_code == 403
    assert referee.get(url("export_members", club.id, "xls")).status_code == 404


def test_through_the_api(club, owner):
    path = f"clubs/{club.id}/members/import/"
    shown = api(owner, "POST", f"{path}preview/", {"text": PLAIN}).json()
    assert (shown["counts"]["added"], shown["rows"][1]["name"]) == (5, "张伟")
    file = SimpleUploadedFile("a.csv", PLAIN.encode("gb18030"))
    done = owner.post(f"/api/v1/{path}", {"files": [file], "seen": shown["token"]})
    assert done.json()["added"] == 5
    assert api(owner, "POST", path, {"text": PLAIN, "seen": shown["token"]}).status_code == 409
    assert "单玉兰" in api(owner, "GET", f"clubs/{club.id}/members.csv").content.decode()


def test_a_list_adds_nothing_again_after_two_of_its_rows_were_merged(club, owner, page):
    text = "姓名,单位\n仇梦蝶,合江\n仇孟碟,合江"
    imported(owner, page, text=text)
    merge(system(), club.id, *all_members_of(club.id).values_list("pk", flat=True))

    assert outcomes(preview(owner, page, text=text)) == ["matched", "repeated"]
    imported(owner, page, text="姓名,电话\n仇孟碟,13800000002")
    assert roll(club, "phone") == [("仇梦蝶", "13800000002")]


def test_a_row_that_leaves_before_joining_is_refused_alone(club, owner, page):
    given(club, {"name": "张伟", "joined": date(2021, 3, 1)})
    text = "姓名,入会日期,退会日期\n王芳,2020-05-01,2020\n张伟,,2019\n李娜,2020-05-01,"

    shown = preview(owner, page, text=text)
    confirm(owner, shown, leave_out_refused="on")

    assert outcomes(shown) == ["refused", "refused", "added"]
    assert "王芳 can't have left before joining." in text_of(shown)
    assert roll(club, "left") == [("张伟", None), ("李娜", None)]
