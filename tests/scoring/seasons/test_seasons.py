"""Seasons: their leaderboards and attendance."""

from datetime import date

import pytest
from django.utils import timezone

from clubs.hooks import EXPORTERS
from clubs.members import commands as clubs
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from gameplay.models import HiddenGame
from ledger.models import StoredEvent
from scoring.seasons.models import Season
from tests.factories import TournamentFactory, add_members, appoint, system
from tests.scoring.evenings import on_day, play, skills
from tests.tournaments import days
from tests.web import api, submit, text_of, url

MARCH = {
    "name": "三月赛季",
    "game": "daer",
    "first_day": "2025-03-01",
    "last_day": "2025-03-31",
    "least_matches": 1,
    "ranked_by": "match_points",
}


@pytest.fixture
def people(club):
    return add_members(club, 5)


@pytest.fixture
def season(owner, club):
    return submit(owner, url("new_season", club.id), **MARCH).context["season"]


@pytest.fixture
def played(club, people):
    play(club, people[:4], 3, 3, 3, -9, at=on_day(1))
    play(club, people[:4], 1, 5, -2, -4, at=on_day(1))
    play(club, [people[4], people[0], people[3]], 9, -1, -8, at=on_day(8))
    play(club, people[2:4], 1, -1, at=on_day(15), rated=False)
    play(club, people[2:4], 1, -1, at=on_day(16), game="dice")


def results(client, season):
    skills()
    return api(client, "GET", f"seasons/{season.id}/results/").json()


def board(client, season, figure="match_points"):
    rows = results(client, season)["leaderboard"]
    return [(row["rank"], row["person"]["name"][-1], row[figure]) for row in rows]


def change(owner, season, **changes):
    return submit(owner, url("change_season", season.id), **MARCH | changes)


def test_the_leaderboard_adds_up_exact_match_points(owner, season, played):
    assert board(owner, season) == [
        (1, "2", "19/3"),
        (2, "1", "19/3"),
        (3, "3", "16/3"),
        (4, "5", "4"),
        (5, "4", "0"),
    ]
    assert "1 选手02 2 2 6.33 3.17 +8 2" in text_of(owner.get(url("season", season.id)))


def test_too_few_matches_earn_no_rank(owner, season, played):
    page = change(owner, season, ranked_by="mean", least_matches=2)

    assert board(owner, season, "mean") == [
        (1, "2", "19/6"),
        (2, "1", "19/9"),
        (3, "3", "16/9"),
        (4, "4", "0"),
        (None, "5", "4"),
    ]
    assert "Too few matches for a rank so far — 选手05" in text_of(
        owner.get(page.request["PATH_INFO"])
    )


def test_attendance_counts_days_and_friendly_tables_too(owner, season, people, played):
    skills()
    words = text_of(owner.get(url("attendance", season.id)))
    lines = owner.get(url("season_file", season.id, "attendance", "csv")).content.decode()

    assert "选手04 4 3 / 3 4 2025-03-15 选手01 1 2 / 3 3 2025-03-08" in words
    assert "4,选手04,,3,2,1,1\r\n1,选手01,,2,2,1,\r\n" in lines
    assert EXPORTERS["seasons"](season.club, people[4:]) == [
        {"season": "三月赛季", "rank": 4, "days": ["2025-03-08"]}
    ]


def test_situation_17_half_past_midnight_in_beijing_is_that_day(owner, club, season, people):
    play(club, people[:2], 1, -1, at="2025-02-28T16:30+00:00")
    play(club, people[:2], 1, -1, at="2025-03-31T15:59+00:00")
    play(club, people[2:4], 1, -1, at="2025-02-28T15:59+00:00")
    play(club, people[2:4], 1, -1, at="2025-03-31T16:30+00:00")

    attendance = results(owner, season)["attendance"]

    assert [row["days"] for row in attendance] == [{"2025-03-01": 1, "2025-03-31": 1}] * 2
    assert b"2025-03-01" in api(owner, "GET", f"seasons/{season.id}/attendance.csv").content
    assert "2025-03-01 00:30" in text_of(owner.get(url("player", club.id, people[0])))


def test_tournaments_count_only_if_the_season_says_so(owner, club, season):
    today = timezone.localdate()
    days.play(TournamentFactory(club=club, players=4))
    now = {"first_day": today, "last_day": date(today.year + 1, 1, 1)}

    change(owner, season, **now)
    assert board(owner, season) == []
    change(owner, season, **now, with_tournaments="on")
    assert [points for *_, points in board(owner, season)] == ["4", "2", "1", "0"]


def test_a_member_who_left_keeps_their_rank(owner, club, season, people, played):
    before = board(owner, season)
    clubs.remove_member(system(), club.id, people[1])

    assert board(owner, season) == before


def test_an_erased_member_keeps_their_rank_without_a_name(owner, club, season, people, played):
    change(owner, season, name="选手02纪念赛季")
    before = [points for *_, points in board(owner, season)]

    erase(system(), club.id, people[1])

    pages = [url("season", season.id), url("attendance", season.id), url("ratings", club.id)]
    pages += [url("player", club.id, people[0]), url("season_file", season.id, "attendance", "csv")]
    assert [points for *_, points in board(owner, season)] == before
    assert "Anonymous" in text_of(owner.get(pages[0]))
    assert [page for page in pages if "选手02" in owner.get(page).content.decode()] == []
    assert owner.get(url("player", club.id, people[1])).status_code == 404


def test_a_merged_member_is_one_row(owner, club, season, people, played):
    merge(system(), club.id, people[1], people[4])

    assert board(owner, season)[:2] == [(1, "2", "31/3"), (2, "1", "19/3")]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"last_day": "2025-02-01"}, "before its first"),
        ({"last_day": "2031-01-01"}, "at most 5 years"),
        ({"first_day": "9999-12-31", "last_day": "9999-12-31"}, "between 2000 and 2200"),
        ({"least_matches": 10**30}, "must be 1 to 1000"),
    ],
)
def test_a_bad_plan_keeps_the_form(owner, club, changes, words):
    page = submit(owner, url("new_season", club.id), **MARCH | changes)

    assert (page.status_code, words in text_of(page), Season.objects.count()) == (400, True, 0)
    assert 'value="三月赛季"' in page.content.decode()


def test_the_api_keeps_seasons_and_none_of_it_is_in_the_ledger(owner, club):
    events, path = StoredEvent.objects.count(), f"clubs/{club.id}/seasons/"
    made, again = (api(owner, "POST", path, MARCH, **{"Idempotency-Key": "k"}) for _ in range(2))
    one = f"seasons/{made.json()['id']}/"

    assert (made.status_code, made.json()) == (201, again.json())
    assert api(owner, "PUT", one, MARCH | {"game": "chess"}).json()["code"] == "unknown_game"
    api(owner, "PUT", one, MARCH | {"name": "春季"})
    assert [each["name"] for each in api(owner, "GET", path).json()] == ["春季"]
    assert api(owner, "DELETE", one).status_code == 204
    assert (Season.objects.count(), StoredEvent.objects.count()) == (0, events)


def test_members_read_seasons_and_only_organizers_keep_them(
    owner, club, season, client_of, outsider
):
    member = client_of(appoint(club, "member"))
    reading = [url("seasons", club.id), url("season", season.id), url("attendance", season.id)]
    reading += [url("season_file", season.id, "leaderboard", "xlsx")]
    reading += [f"/api/v1/seasons/{season.id}/{end}" for end in ("", "results/", "attendance.csv")]
    keeping = [url("new_season", club.id), url("change_season", season.id)]
    keeping += [url("remove_season", season.id)]

    assert {member.get(address).status_code for address in reading} == {200}
    assert {outsider.get(address).status_code for address in reading} == {403}
    assert {submit(member, address, **MARCH).status_code for address in keeping} == {403}
    assert "There is none yet" in text_of(submit(owner, keeping[-1]))


def test_a_game_that_is_switched_off_starts_no_season_but_keeps_its_own(club, owner):
    body = {"name": "春季", "game": "daer", "first_day": "2025-03-01", "last_day": "2025-03-31"}
    made = api(owner, "POST", f"clubs/{club.id}/seasons/", body).json()
    HiddenGame.objects.create(game="daer")

    assert api(owner, "POST", f"clubs/{club.id}/seasons/", body).json()["code"] == "not_offered"
    assert api(owner, "PUT", f"seasons/{made['id']}/", body).status_code == 200


def test_an_unrated_table_counts_in_the_season(owner, club, season, people):
    play(club, people[:2], 1, -1, at=on_day(1), rated=False)

    assert board(owner, season) == [(1, "1", "2"), (2, "2", "0")]
    assert {each.matches for each in skills().values()} == {0}
