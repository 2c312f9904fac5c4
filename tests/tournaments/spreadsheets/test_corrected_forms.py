"""Who plays, for which unit, and what a form changes when it is sent again."""

import pytest

from clubs.members.people import guests_of
from clubs.queries import all_members_of
from tests.clubs.rosters.importing import confirm, imported, outcomes, preview
from tests.factories import TournamentFactory, state, system
from tests.web import api, text_of, url
from tournaments.rounds.commands import publish_round
from tournaments.rounds.drawing import draw_round

FORM = "单位：合江\n职务,姓名,电话\n队员,张伟,13800000002\n队员,王芳,13800000003\n"


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, players=0)


@pytest.fixture
def page(tournament):
    return url("import_entries", tournament.stream)


def playing(tournament):
    entrants = state(tournament).entrants.values()
    return [(each.name, each.unit_name) for each in entrants if not each.withdrawn]


def test_guests_are_pasted_on_the_players_page(club, owner, tournament, page):
    assert f'action="{page}"' in owner.get(url("entries", tournament.stream)).content.decode()
    shown = owner.post(page, {"text": "张三 李四 王五", "as_guests": "on"})
    assert 'name="as_guests" checked' in shown.content.decode()
    confirm(owner, shown, as_guests="on")
    assert playing(tournament) == [("张三", ""), ("李四", ""), ("王五", "")]
    assert (len(guests_of(club.id)), all_members_of(club.id).count()) == (3, 0)


def test_pasted_cells_with_typed_lines_under_them(owner, tournament, page):
    typed = (
        "序号\t姓 名\t单位\r\n1\t张 伟\t合江\r\n\r\n李丁，合 江\r\n王辛 泸县\r\nJo Smith, Lyon\r\n"
    )
    imported(owner, page, text=typed, as_guests="on")
    assert playing(tournament) == [
        ("张伟", "合江"),
        ("李丁", "合江"),
        ("王辛", "泸县"),
        ("Jo Smith", "Lyon"),
    ]


def test_two_who_are_retired_are_no_team(owner, tournament, page):
    imported(owner, page, text="姓名,工作单位\n张伟,退休\n王芳,退休")
    assert playing(tournament) == [("张伟", ""), ("王芳", "")]


def test_the_user_says_who_plays(owner, tournament, page):
    imported(owner, page, text=FORM + "领队,曾国华,", choices=["0:sits_out", "2:plays"])
    assert playing(tournament) == [("王芳", "合江"), ("曾国华", "合江")]


def test_a_leader_who_is_listed_again_as_a_player(owner, tournament, page):
    shown = preview(owner, page, text=FORM + "领队,张伟,13800000002")
    assert outcomes(shown) == ["added", "added"]
    confirm(owner, shown)
    assert playing(tournament) == [("张伟", "合江"), ("王芳", "合江")]


@pytest.mark.parametrize("more", [{}, {"as_guests": "on"}])
def test_a_corrected_unit_name_and_role(owner, tournament, page, more):
    imported(owner, page, text=FORM + "队员,裴多多,13800000004", **more)
    person = state(tournament).entrants[3].person
    corrected = (
        (FORM + "队员,裴朵朵,13800000004").replace("合江", "泸县").replace("队员,王", "教练,王")
    )

    shown = preview(owner, page, text=corrected)
    confirm(owner, shown, choices=f"2:{person}")

    assert "Entered for: 合江 → 泸县" in text_of(shown)
    assert playing(tournament) == [("张伟", "泸县"), ("裴朵朵", "泸县")]


def test_a_player_who_is_replaced_is_withdrawn_only_when_ticked(club, owner):
    tournament = TournamentFactory(club=club, players=0, cap=2)
    path = f"tournaments/{tournament.stream}/entries/import/"
    api(owner, "POST", path, {"text": FORM})
    body = {"text": FORM.replace("王芳,13800000003", "李强,")}

    shown = api(owner, "POST", f"{path}preview/", body).json()
    assert shown["missing"] == [{"number": 2, "name": "王芳", "unit": "合江"}]
    assert "places are left" in shown["obstacle"]
    api(owner, "POST", path, body | {"withdraw": [1, 2]})

    assert playing(tournament) == [("张伟", "合江"), ("李强", "合江")]


def test_once_play_has_begun_a_form_moves_nobody_and_says_so(owner, tournament, page):
    form = FORM + "队员,李强,13800000004\n队员,刘洋,13800000005"
    imported(owner, page, text=form)
    drawn = draw_round(system(), tournament.stream, 1, "seed")
    publish_round(system(), tournament.stream, 1, drawn["seq"])
    shown = preview(owner, page, text=form.replace("合江", "泸县"))
    assert "Play has begun" in text_of(shown)
    assert "Updated: 0." in text_of(confirm(owner, shown))
    assert {unit for _, unit in playing(tournament)} == {"合江"}


def test_the_preview_knows_the_most_entries(owner, page, monkeypatch):
    monkeypatch.setattr("tournaments.entries.commands.MOST_ENTRIES", 1)
    assert "at most 1 players" in text_of(preview(owner, page, text=FORM))
