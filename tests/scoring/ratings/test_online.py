"""The online rating, which is kept apart from the one at real tables."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.queries import members_of
from ledger import jobs
from ledger.rebuilding import rebuild
from scoring.public_boards.commands import set_boards_public
from scoring.ratings.models import PlayerResult
from scoring.ratings.queries import ratings_now
from scoring.seasons.commands import SEASONS
from scoring.seasons.queries import standings_of
from tests.factories import draw, system
from tests.gameplay.friends.rooms import join, join_as, member_account, open_room, play_out, start
from tests.gameplay.online.tables import state_of
from tests.scoring.evenings import play
from tests.tournaments.online import stages
from tests.web import api, text_of, url


@pytest.fixture
def clients(club, client_of):
    return [client_of(member_account(club, name)) for name in ("张伟", "李娜")]


@pytest.fixture
def people(club, clients):
    return [each.pk for each in members_of(club.id)]


@pytest.fixture
def play_online(club, clients, table_clock):
    def once(guests=("王芳",), **setup):
        room = open_room(club, **setup)
        players = [join_as(room, each) for each in clients] + [join(room, name) for name in guests]
        match = play_out(room, players, table_clock)
        jobs.catch_up()
        return match

    return once


def matches_in_season(club):
    today, day = timezone.localdate(), timedelta(days=1)
    dates = {"first_day": today - day, "last_day": today + day}
    season = SEASONS.create(system(), club.id, name="春季", game="daer", **dates)["id"]
    return [row.tally.matches for row in standings_of(SEASONS.model.objects.get(id=season)).leaders]


def listed(client, club, query=""):
    players = api(client, "GET", f"clubs/{club.id}/ratings/daer/{query}").json()["players"]
    return {each["person"]["name"]: (each["rating"], each["rated_matches"]) for each in players}


def test_each_kind_of_match_moves_only_its_own_rating(club, owner, people, play_online):
    play(club, people, 5, -5)
    jobs.catch_up()
    real, seeds = listed(owner, club), ratings_now(club.id, "daer", people)

    play_online()
    play_online()

    online = listed(owner, club, "?online=true")
    assert (listed(owner, club), ratings_now(club.id, "daer", people)) == (real, seeds)
    assert {name: matches for name, (_, matches) in online.items()} == {"张伟": 2, "李娜": 2}
    first = PlayerResult.objects.filter(online=True, person=people[0]).earliest("sort_key")
    assert first.skill.rating - first.change == 1500

    play(club, people, 5, -5)
    jobs.catch_up()
    real = listed(owner, club)
    assert (listed(owner, club, "?online=true"), real["张伟"][1]) == (online, 2)
    assert matches_in_season(club) == [4, 4]

    rebuild(lambda done, total: None)
    jobs.catch_up()
    assert (listed(owner, club), listed(owner, club, "?online=true")) == (real, online)


@pytest.mark.parametrize("setup", [{"counts": False}, {"guests": ()}], ids=["for fun", "a bot"])
def test_a_match_that_does_not_count_is_in_no_season_and_no_rating(club, play_online, setup):
    play_online(**setup)

    assert not PlayerResult.objects.exists()
    assert matches_in_season(club) == []


def test_a_seat_that_goes_away_still_counts(club, owner, clients, table_clock):
    room = open_room(club, seats=2)
    for each in clients:
        join_as(room, each)
    match = start(room)
    while not state_of(match).is_over:
        table_clock.next_due()
    jobs.catch_up()

    assert len(listed(owner, club, "?online=true")) == 2


def test_every_page_and_export_tells_the_two_apart(club, owner, stranger, people, play_online):
    play_online()
    set_boards_public(system(), club.id, True)
    online, player = {"online": "true"}, f"clubs/{club.id}/players/{people[0]}/"

    pages = [url("ratings", club.id), url("ratings_file", club.id, "daer", "csv")]
    for client, address in [*((owner, each) for each in pages), (stranger, url("boards", club.id))]:
        assert "张伟" not in client.get(address).text
        assert "张伟" in client.get(address, online).text
        assert "王芳" not in client.get(address, online).text
    assert "online=true" in owner.get(pages[0]).text
    assert owner.get(pages[0], {"online": "perhaps"}).status_code == 404
    assert len(api(stranger, "GET", f"clubs/{club.id}/boards/?online=true").json()["ratings"]) == 2
    assert "Online rating" in text_of(owner.get(url("player", club.id, people[0])))
    career = api(owner, "GET", player).json()
    assert (career["online"], [e["person"]["name"] for e in career["rivals"]]) == (True, ["李娜"])
    assert api(owner, "GET", f"{player}matches/?online=false").json()["matches"] == []
    exported = api(owner, "GET", f"clubs/{club.id}/members/{people[0]}/data/").json()
    assert [each["online"] for each in exported["ratings"]] == [True]


def test_an_online_stage_feeds_the_online_rating_and_no_seeding(club, owner, table_clock):
    tournament = stages.online_tournament(club=club)
    devices, (match,) = stages.devices_for(tournament), draw(tournament)
    stages.play_out(match, devices, table_clock)
    jobs.catch_up()

    route = f"clubs/{club.id}/ratings/{match.game}/"
    online = api(owner, "GET", f"{route}?online=true").json()["players"]
    assert len(online) == 4
    assert {each["rating"] for each in online} != {1500}
    assert api(owner, "GET", route).json()["players"] == []
    assert set(ratings_now(club.id, match.game, match.people).values()) == {1500}
