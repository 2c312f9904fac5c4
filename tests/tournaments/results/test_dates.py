"""A match was played on its round's date."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM
from scoring.ratings.models import PlayerResult
from tests.factories import AccountFactory, TournamentFactory, derived_rows, system
from tests.scoring.evenings import play, skills
from tests.tournaments import days
from tests.tournaments.archive.archives import elsewhere
from tests.tournaments.results.readers import exported, season_of
from tests.web import api, submit, text_of, url
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.models import Tournament
from tournaments.paperwork.models import Particulars
from tournaments.results.dates import round_dates
from tournaments.setup.commands import finish_tournament


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, players=4)


def date_event(client, tournament, first_day):
    path = f"tournaments/{tournament.stream}/particulars/"
    return api(client, "PUT", path, {"first_day": first_day})


def exported_days(client, tournament):
    return [row["Time of play"][:10] for row in exported(client, tournament, "results")[::4]]


def matches_in(client, club, year):
    return {row["matches"] for row in season_of(client, club, year)["leaderboard"]}


@pytest.mark.parametrize("when", ["before play", "after play", "after the finish"])
def test_a_tournament_of_last_year_counts_in_last_year(club, owner, tournament, when):
    if when == "before play":
        date_event(owner, tournament, "2024-10-01")
    days.play(tournament, 2)
    match, _ = days.match_of(tournament, 1)
    evening = play(club, match.people, 1, 1, 1, -3, at="2025-03-01T19:00+08:00")
    skills()
    if when == "after the finish":
        finish_tournament(system(), tournament.stream)
    submit(owner, url("particulars", tournament.stream), first_day="2024-10-01")

    assert matches_in(owner, club, 2024) == {2}
    assert matches_in(owner, club, timezone.localdate().year) == set()
    rated = PlayerResult.objects.filter(person=match.people[0])
    assert [rated.get(stream=each.stream).matches for each in (match, evening)] == [2, 3]
    assert exported_days(owner, tournament) == ["2024-10-01"] * 2
    assert api(owner, "GET", f"matches/{match.stream}/").json()["played_at"][:10] == "2024-10-01"
    assert "Oct. 1, 2024" in text_of(owner.get(url("match", match.stream)))
    record = api(owner, "GET", f"matches/{match.stream}/record/")
    assert "2024-10-01-r2" in record["Content-Disposition"]


def test_a_round_is_dated_on_the_page_and_by_the_api(club, owner, tournament):
    days.play(tournament, 2)
    date_event(owner, tournament, "2024-12-31")

    page = days.press(owner, "round_dates", tournament, "dates", day2="2025-01-04")

    assert "Round 2 Jan. 4, 2025" in text_of(page)
    assert "Jan. 4, 2025" in text_of(owner.get(url("tournament", tournament.stream, 2)))
    assert (matches_in(owner, club, 2024), matches_in(owner, club, 2025)) == ({1}, {1})
    before = derived_rows()
    rebuild(quietly)
    assert derived_rows() == before
    date_event(owner, tournament, "2024-12-30")
    assert exported_days(owner, tournament) == ["2024-12-30", "2025-01-04"]
    path = f"tournaments/{tournament.stream}/rounds/2/date/"
    assert api(owner, "PUT", path, {"day": None}).json()["day"] == "2024-12-30"
    assert (matches_in(owner, club, 2024), matches_in(owner, club, 2025)) == ({2}, set())


def test_an_impossible_date_or_round_is_refused(owner, tournament):
    days.play(tournament)
    page = days.press(owner, "round_dates", tournament, "dates", day1="0024-01-01")
    assert (page.status_code, "between 1950 and 2200" in text_of(page)) == (400, True)
    assert date_event(owner, tournament, "0001-01-01").json()["code"] == "bad_days"
    path = f"tournaments/{tournament.stream}/rounds/2/date/"
    assert api(owner, "PUT", path, {"day": "2025-01-01"}).status_code == 404


def test_the_days_that_the_first_release_stored_outlast_a_rebuild(owner, tournament):
    days.play(tournament)
    Particulars.objects.create(tournament=tournament.stream, original_first_day=date(2024, 10, 1))
    rebuild(quietly)
    assert exported_days(owner, tournament) == ["2024-10-01"]

    date_event(owner, tournament, None)
    rebuild(quietly)
    assert Tournament.objects.get().first_day is None


@pytest.mark.parametrize(
    ("last_day", "opened", "corrected", "expected"),
    [
        (11, ["10 09", "10 14", "11 09"], {}, [10, 10, 11]),
        (None, ["09 21", "10 10", "11 08"], {}, [10, 10, 10]),
        (11, ["20 09", "20 10", "20 11"], {2: 11}, [10, 11, 11]),
        (None, ["20 09", "20 10", "20 11"], {2: 17}, [10, 17, 10]),
    ],
    ids=["two days, live", "drawn early, typed late", "two days, typed later", "one put off"],
)
def test_each_rounds_day_and_their_order(last_day, opened, corrected, expected):
    zone = ZoneInfo("Asia/Shanghai")
    times = [datetime(2025, 5, *map(int, each.split()), tzinfo=zone) for each in opened]

    dates = round_dates(
        date(2025, 5, 10),
        last_day and date(2025, 5, last_day),
        {number: date(2025, 5, day) for number, day in corrected.items()},
        {number: (time, time) for number, time in enumerate(times, 1)},
        zone,
    )

    played = [each.time_of(time) for each, time in zip(dates.values(), times, strict=True)]
    assert [time.day for time in played] == [each.day.day for each in dates.values()] == expected
    assert sorted(played) == sorted(played, key=lambda time: time.day)


def test_an_archive_carries_the_dates(club, owner, client_of):
    with elsewhere():
        tournament = TournamentFactory(club=club, players=4)
        days.play(tournament, 2)
        date_event(owner, tournament, "2024-10-01")
        days.press(owner, "round_dates", tournament, "dates", day2="2024-10-08")
        finish_tournament(system(), tournament.stream)
        archive = export_archive(SYSTEM, tournament.stream)

    administrator = client_of(AccountFactory(is_administrator=True))
    import_archive(SYSTEM, Archive(archive))

    assert exported_days(administrator, tournament) == ["2024-10-01", "2024-10-08"]
