"""A club outlives its owner, and can be closed or, while empty, deleted."""

import pytest

from clubs.access.permissions import actor_of, role_of
from clubs.models import Club
from gameplay.links.models import Link
from tests.factories import (
    AccountFactory,
    ClubFactory,
    MatchFactory,
    add_members,
    appoint,
)
from tests.gameplay.desk.scenes import POINTS, assert_rebuilds, fresh
from tests.gameplay.scorer.phones import link_of
from tests.web import api, submit, text_of, url


@pytest.fixture
def administrator(client_of):
    return client_of(AccountFactory(is_administrator=True, username="keeper"))


def test_the_administrator_sees_every_club_and_its_owners(club, administrator):
    other = ClubFactory()

    text = text_of(administrator.get(url("all_clubs")))

    assert all(f"{each.name} Owner · {each.owner.username}" in text for each in (club, other))
    listed = api(administrator, "GET", "all-clubs/").json()
    assert {each["name"]: each["owners"] for each in listed}[club.name] == [club.owner.username]


def test_a_new_owner_is_invited_on_the_record_and_takes_over(club, administrator, client_of):
    heir = AccountFactory()
    link = submit(administrator, url("invite_owner", club.id)).context["link"]
    assert administrator.get(url("members", club.id)).status_code == 403

    client_of(heir).post(link)
    page = submit(client_of(heir), url("revoke_role", club.id, club.owner.id))

    assert (role_of(actor_of(heir), club.id), role_of(actor_of(club.owner), club.id)) == (
        "owner",
        None,
    )
    assert "The administrator invited a new owner" in text_of(page)
    assert "keeper" in text_of(page)
    assert_rebuilds()


def test_a_newer_link_ends_the_one_before(club, administrator, stranger):
    path = f"clubs/{club.id}/owner-invitation/"
    first, second = (api(administrator, "POST", path).json()["link"] for _ in range(2))

    assert [stranger.get(link).status_code for link in (first, second)] == [410, 200]


def test_an_empty_club_can_be_deleted(club, owner, administrator):
    appoint(club, "referee")

    page = submit(owner, url("delete_club", club.id))

    assert "The club is deleted." in text_of(page)
    assert not Club.objects.exists()
    assert api(administrator, "GET", "all-clubs/").json() == []
    assert_rebuilds()


def test_a_club_with_a_member_is_not_deleted(club, owner):
    add_members(club, 1)

    assert "Delete the club" not in text_of(owner.get(url("club_status", club.id)))
    assert "can only be closed" in text_of(submit(owner, url("delete_club", club.id)))
    assert api(owner, "DELETE", f"clubs/{club.id}/").json()["code"] == "not_empty"


def test_a_closed_club_is_hidden_and_read_only_until_it_is_opened(club, owner, stranger):
    match = MatchFactory(club=club, public=True, sign_up=True, title="Spring Open")
    submit(owner, url("volunteers", match.tournament), form="make", name="小王")
    volunteer = url("volunteer_grid", Link.objects.get(tournament=match.tournament).token, 1)
    pages = [url(name, match.tournament) for name in ("leaderboard", "sign_up")]
    pages += [url("match", match.stream), link_of(match), volunteer]
    move = (f"matches/{match.stream}/moves/", {"event": POINTS})

    submit(owner, url("close_club", club.id))

    assert [page for page in pages if stranger.get(page).status_code == 200] == []
    assert "Spring Open" not in text_of(stranger.get(url("home"))) + text_of(owner.get(url("home")))
    assert owner.get(url("leaderboard", match.tournament)).status_code == 200
    assert "This club is closed" in api(owner, "POST", *move).json()["message"]
    assert submit(owner, url("sign_up", match.tournament), name="赵文").status_code == 403
    assert api(owner, "POST", f"clubs/{club.id}/members/", {"names": ["钱七"]}).status_code == 403
    assert_rebuilds()

    api(owner, "DELETE", f"clubs/{club.id}/closing/")

    assert [page for page in pages if stranger.get(page).status_code != 200] == []
    assert (api(owner, "POST", *move).status_code, fresh(match).hands) == (201, 1)
