import pytest

from clubs.members.commands import save_members
from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from clubs.queries import all_members_of
from ledger.store import SYSTEM
from tests.clubs.rosters.importing import imported
from tests.factories import TournamentFactory, state, system
from tests.web import api, submit, text_of, url
from tournaments.team_officials.models import TeamOfficial

FORM = (
    "单位：合江  领队：曾国华  电话：13800000001\n职务,姓名\n教练,李强\n教练兼队员,王芳\n队员,张伟"
)


@pytest.fixture
def tournament(club, owner):
    tournament = TournamentFactory(club=club, players=0)
    save_members(system(), club.id, [{"name": "李强"}])
    imported(owner, url("import_entries", tournament.stream), text=FORM)
    return tournament


def officials(client, tournament):
    return api(client, "GET", f"tournaments/{tournament.stream}/team-officials/").json()


def roles(client, tournament):
    return [(each["role"], each["name"]) for each in officials(client, tournament)]


def test_they_are_kept_once_and_are_neither_players_nor_new_members(club, owner, tournament):
    imported(owner, url("import_entries", tournament.stream), text=FORM)

    assert roles(owner, tournament) == [("领队", "曾国华"), ("教练", "李强"), ("教练", "王芳")]
    assert "曾国华 领队 合江 13800000001" in text_of(
        owner.get(url("team_officials", tournament.stream))
    )
    assert [each.name for each in state(tournament).entrants.values()] == ["王芳", "张伟"]
    assert [each.person.name for each in all_members_of(club.id)] == ["李强", "王芳", "张伟"]


def test_the_programme_names_them_without_their_phones(owner, tournament):
    programme = text_of(owner.get(url("print_programme", tournament.stream)))
    assert ("合江 领队 曾国华" in programme, "13800000001" in programme) == (True, False)


def test_a_corrected_form_names_another_leader(owner, tournament):
    corrected = FORM.replace("曾国华", "刘洋").replace("13800000001", "13800000009")
    imported(owner, url("import_entries", tournament.stream), text=corrected)
    assert roles(owner, tournament) == [("领队", "刘洋"), ("教练", "李强"), ("教练", "王芳")]


def test_taking_them_off_the_list(owner, tournament):
    leader, coach, _ = (each["person"] for each in officials(owner, tournament))
    submit(owner, url("team_officials", tournament.stream), form="remove", person=leader)
    api(owner, "DELETE", f"tournaments/{tournament.stream}/team-officials/{coach}/")
    assert roles(owner, tournament) == [("教练", "王芳")]


def test_a_leaders_data_is_exported_and_erased(club, owner, tournament):
    leader = TeamOfficial.objects.get(role="领队").person_id
    data = data_of(SYSTEM, club.id, leader)
    assert (data["details"]["phone"], data["team_official"][0]["role"]) == ("13800000001", "领队")

    erase(system(), club.id, leader)

    assert not TeamOfficial.objects.filter(person=leader).exists()
    assert "曾国华" not in text_of(owner.get(url("team_officials", tournament.stream)))
