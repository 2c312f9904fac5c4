"""A club's season and ratings, for anyone to read."""

from uuid import UUID

import pytest
from django.utils import timezone

from clubs.administration.commands import set_closed
from clubs.members.commands import add_people
from gameplay.club_tables.commands import start_table
from gameplay.models import Match
from ledger import jobs
from ledger.revocations import REVOCABLES
from scoring.public_boards.commands import set_boards_public
from scoring.seasons.commands import SEASONS
from tests.factories import ClubFactory, finish, system
from tests.web import api, submit, text_of, url

PRIVATE = {"phone": "13800000001", "birth_year": 1951, "unit": "合江镇", "number": "HJ-77"}


@pytest.fixture
def people(club):
    rows = [{"name": "赵甲", **PRIVATE}, {"name": "钱乙"}]
    people = [*map(UUID, add_people(system(), club.id, rows, False)["people"])]
    season_of(club)
    play(club, people)
    return people


def season_of(club):
    days = dict.fromkeys(("first_day", "last_day"), timezone.localdate())
    return SEASONS.create(system(), club.id, name="春季", game="daer", **days)["id"]


def play(club, people):
    finish(Match.objects.get(stream=start_table(system(), club.id, "daer", people)["id"]), 7, -7)
    jobs.catch_up()


def statuses(client, club):
    asked = client.get(url("boards", club.id)), api(client, "GET", f"clubs/{club.id}/boards/")
    return [each.status_code for each in asked]


def test_they_are_private_until_the_club_says_so_and_again_afterwards(
    club, people, owner, stranger
):
    page = url("publish_boards", club.id)
    assert statuses(stranger, club) == [302, 403]
    assert "never shows phones, birth years" in text_of(owner.get(page))

    assert "Anyone with the link" in text_of(submit(owner, page, public="yes"))
    assert statuses(stranger, club) == [200, 200]

    api(owner, "PUT", f"clubs/{club.id}/boards/public/", {"public": False})
    assert statuses(stranger, club) == [302, 403]


def test_they_show_names_and_figures_and_nothing_else_of_anybody(club, people, stranger):
    set_boards_public(system(), club.id, True)

    page = stranger.get(url("boards", club.id))
    data = api(stranger, "GET", f"clubs/{club.id}/boards/")

    assert "1 赵甲 1 2 +7 2 钱乙 1 0 -7" in text_of(page).replace("−", "-")
    assert [row["name"] for row in data.json()["ratings"]] == ["赵甲", "钱乙"]
    for secret in (*PRIVATE.values(), people[0]):
        shown = (page.content + data.content).decode().replace(str(club.id), "")
        assert str(secret) not in shown.replace(data.json()["season"], "")


def test_the_etag_holds_until_a_result_comes(club, people, stranger):
    set_boards_public(system(), club.id, True)
    address = url("boards", club.id)
    known = {"if-none-match": stranger.get(address)["ETag"]}

    assert stranger.get(address, headers=known).status_code == 304
    play(club, people)
    assert "+14" in text_of(stranger.get(address, headers=known))


def test_they_show_no_other_clubs_season_and_nothing_of_a_closed_club(club, people, stranger):
    set_boards_public(system(), club.id, True)

    theirs = season_of(ClubFactory())
    assert stranger.get(url("boards", club.id), {"season": theirs}).status_code == 404
    set_closed(system(), club.id, True)
    assert statuses(stranger, club) == [302, 403]


def test_a_restore_makes_them_private_again(club, people, stranger):
    kind, scope = REVOCABLES["public boards"], str(club.id)
    set_boards_public(system(), club.id, True)
    assert kind.read()[scope] == {"public": True}

    assert kind.revoke(scope, {"public": None}) == 1

    assert (kind.read()[scope], statuses(stranger, club)) == ({}, [302, 403])


def test_a_club_with_no_results_has_a_page_too(club, owner):
    assert statuses(owner, club) == [200, 200]
