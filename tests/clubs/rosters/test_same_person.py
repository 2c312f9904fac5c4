"""A list that comes again, after a merge or with a name corrected, makes nobody twice."""

import pytest

from clubs.members.commands import save_members
from clubs.members.merging import merge
from clubs.queries import all_members_of
from tests.clubs.rosters.importing import imported, outcomes, preview
from tests.factories import ClubFactory, system
from tests.web import api, url


@pytest.fixture
def page(club):
    return url("import_members", club.id)


def members(club, *details):
    return [*all_members_of(club.id).values_list("person__name", *details)]


def downloaded(client, club, kind="csv"):
    return client.get(url("export_members", club.id, kind)).content


@pytest.mark.parametrize(
    "text",
    [
        "姓名\n张伟\n张伟",
        "姓名,单位\n张伟,合江\n张伟,泸县",
        "姓名,单位,电话\n张伟,合江,13800000001\n张伟,泸县,13800000002",
        "姓名,单位,电话\n张伟,合江,\n张伟,泸县,13800000002",
        "姓名,单位,电话\n张玮,泸县,13800000001\n张伟,合江,13800000002",
        "编号,姓名,性别\n7,张伟,男\n8,张伟,",
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_same_file_after_a_merge_changes_nothing(club, owner, page, text, order):
    imported(owner, page, text=text)
    merge(system(), club.id, *[*all_members_of(club.id).values_list("pk", flat=True)][::order])
    before = members(club, "number", "unit", "phone", "sex")

    imported(owner, page, text=text)

    assert members(club, "number", "unit", "phone", "sex") == before
    assert len(before) == 1


def test_a_name_corrected_in_the_download_renames_the_member(club, owner, page):
    save_members(system(), club.id, [{"name": "裴多多"}, {"name": "王芳"}, {"name": "李强"}])
    people = members(club, "pk")
    file = downloaded(owner, club).replace("裴多多".encode(), "裴朵朵".encode())

    (change,) = preview(owner, page, file).context["preview"]["rows"][0]["changes"]
    api(owner, "POST", f"clubs/{club.id}/members/import/", {"text": file.decode()})

    assert change == {"detail": "Name", "old": "裴多多", "new": "裴朵朵"}
    assert members(club, "pk") == [("裴朵朵", people[0][1]), *people[1:]]


def test_a_wholly_other_name_on_a_members_row_is_asked_about(club, owner, page):
    first, _ = save_members(system(), club.id, [{"name": "裴多多"}, {"name": "王芳"}])["people"]
    file = downloaded(owner, club).replace("裴多多".encode(), "刘洋".encode())
    assert outcomes(preview(owner, page, file)) == ["unsettled", "matched"]
    imported(owner, page, file, choices=f"0:{first}")
    assert members(club) == [("刘洋",), ("王芳",)]


def test_another_clubs_numbers_rename_nobody(club, owner, page):
    other = ClubFactory(owner=club.owner)
    save_members(system(), club.id, [{"name": name} for name in ("张伟", "王芳", "李强")])
    save_members(system(), other.id, [{"name": name} for name in ("张强", "刘洋", "陈静")])
    assert outcomes(preview(owner, page, downloaded(owner, other))) == ["added"] * 3


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_any_name_reads_back_from_the_download(club, owner, page, kind):
    names = [
        "队长",
        "_x0041_",
        "合计",
        "姓名",
        "例",
        "7",
        "张伟（女）",
        "1.张三",
        "张三 李四",
        "无",
    ]
    rows = [{"name": name, "unit": "同上", "phone": "内线 12"} for name in names]
    rows[0]["extra"] = {"年龄": "高寿", "备注": "已退会", "电话2": "5551234"}
    save_members(system(), club.id, rows)
    shown = preview(owner, page, downloaded(owner, club, kind)).context["preview"]["rows"]
    assert [(row["name"], row["outcome"], row["changes"]) for row in shown] == [
        (name, "matched", []) for name in names
    ]
