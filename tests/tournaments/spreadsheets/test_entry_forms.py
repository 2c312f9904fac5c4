import io

import pytest
from openpyxl import load_workbook

from clubs.members.commands import save_members
from clubs.queries import all_members_of
from sheets.writing import saved
from tests.clubs.rosters.importing import confirm, imported, outcomes, preview
from tests.factories import TournamentFactory, state, system
from tests.sheets.forms import CASES, UNIT, people, problems
from tests.web import api, text_of, url
from tournaments.entries.commands import enter_guests

HEJIANG = (CASES / "merged-cells.xlsx").read_bytes()
LUXIAN = "单位：泸县\n职务,姓名\n教练,李强\n领队兼队员,王芳\n队员,张伟".encode("gb18030")


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, players=0)


def entered(tournament):
    return [(each.name, each.unit_name) for each in state(tournament).entrants.values()]


def test_several_units_forms_at_once_and_twice(club, owner, tournament):
    page = url("import_entries", tournament.stream)
    shown = preview(owner, page, HEJIANG, LUXIAN)
    assert outcomes(shown) == ["official", *["added"] * 4, "left_out", "official", "added", "added"]
    confirm(owner, shown)
    assert text_of(preview(owner, page, LUXIAN)).count("Already entered") == 2
    imported(owner, page, LUXIAN, HEJIANG, HEJIANG)
    players = [(name, UNIT) for name in ("张伟", "单玉兰", "欧阳明秀", "张伟")]
    assert entered(tournament) == [*players, ("王芳", "泸县"), ("张伟", "泸县")]
    assert [(each.person.name, each.unit) for each in all_members_of(club.id)] == entered(
        tournament
    )


def test_a_member_plays_for_the_forms_unit_and_keeps_their_own(club, owner, tournament):
    member = {"name": "张伟", "unit": "合江", "phone": "13800000002", "extra": {"备注": "会费已交"}}
    save_members(system(), club.id, [member])
    enter_guests(system(), tournament.stream, [("王芳", "泸县")])
    text = "单位：泸县\n编号,姓名,电话,性别,备注\n8,张伟,13800000002,男,轮椅\n9,王芳,,女,"
    imported(owner, url("import_entries", tournament.stream), text=text)
    assert entered(tournament) == [("王芳", "泸县"), ("张伟", "泸县")]
    assert [*all_members_of(club.id).values_list("number", "unit", "sex", "extra")] == [
        ("1", "合江", "male", member["extra"])
    ]


def test_forms_that_overfill_the_field_add_no_member_either(club, owner):
    tournament = TournamentFactory(club=club, players=0, cap=5)
    shown = preview(owner, url("import_entries", tournament.stream), HEJIANG, LUXIAN)
    assert "places are left" in text_of(confirm(owner, shown))
    assert (entered(tournament), all_members_of(club.id).count()) == ([], 0)


@pytest.mark.parametrize(("language", "also"), [("en", "also plays"), ("zh-hans", "兼运动员")])
def test_the_blank_form_reads_once_it_is_filled_in(club, client_of, tournament, language, also):
    blank = client_of(club.owner, language).get(url("blank_entry_form", tournament.stream))
    filled = load_workbook(io.BytesIO(blank.content))
    assert also in filled.active["A22"].value
    cells = {"B2": "合江", "B4": "曾国华", "B5": "李强", "F5": also, "B6": "张伟", "D6": "1958"}
    for cell, value in cells.items():
        filled.active[cell] = value
    assert people(saved(filled), "name", "unit", "plays", "birth_year") == [
        ("曾国华", "合江", False, None),
        ("李强", "合江", True, None),
        ("张伟", "合江", True, 1958),
    ]
    assert problems(saved(filled)) == []


def test_through_the_api_and_for_organizers_only(owner, referee, tournament):
    path, body = f"tournaments/{tournament.stream}/entries/import/", {"text": "张伟 合江"}
    for address in (path, f"{path}preview/"):
        assert api(referee, "POST", address, body).status_code == 403
    assert referee.get(url("import_entries", tournament.stream)).status_code == 403
    assert api(owner, "POST", f"{path}preview/", body).json()["counts"]["added"] == 1
    assert api(owner, "POST", path, body).json()["added"] == 1
    assert entered(tournament) == [("张伟", "合江")]
