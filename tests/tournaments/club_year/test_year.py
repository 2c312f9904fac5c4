"""A club's year. All the people are invented."""

import io
from datetime import UTC, date, datetime
from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from clubs.members.commands import add_people
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from gameplay.club_tables.commands import start_table
from gameplay.models import Match
from tests.factories import TournamentFactory, draw, finish, system
from tests.tournaments.past_events.standings import enter
from tests.web import api, text_of, url
from tournaments.club_year.queries import year_of
from tournaments.entries.commands import add_filler, enter_members
from tournaments.nights.models import Attendance, Night, NightTable
from tournaments.results.commands import date_event

PEOPLE = [
    {"name": "张伟", "unit": "合江", "sex": "male", "birth_year": 1964},
    {"name": "李娜", "unit": "合江", "sex": "female", "birth_year": 1965},
    {"name": "王芳", "unit": "泸县", "sex": "female", "birth_year": 1944},
    {"name": "刘洋"},
    {"name": "章伟"},
]


def club_table(club, people, time, played=True):
    made = start_table(system(), club.id, "daer", people, hands=1, played_at=time)
    if played:
        finish(Match.objects.get(stream=made["id"]), 2, -1, -1)
    return made["id"]


def play_a_year(club, people):
    """In 2024: a tournament, a past event, a club night, and two days of loose tables."""
    zhang, li, wang, liu, double = people
    held = TournamentFactory(club=club, players=0, title="春季赛")
    enter_members(system(), held.stream, [zhang, li, wang])
    add_filler(system(), held.stream)
    finish(draw(held)[0], 3, -1, -1, -1)
    date_event(system(), held.stream, date(2024, 3, 9), None)
    enter(club, "1 李娜 合江\n2 赵敏 =纳溪", day=date(2024, 5, 1))
    night = Night.objects.create(
        id=uuid4(), club=club.id, started=datetime(2024, 6, 1, 11, tzinfo=UTC), ended=True,
        game="daer", options={}, depth="points", hands=1, table_size=3, rated=True,
    )  # fmt: skip
    Attendance.objects.bulk_create(Attendance(night=night, person=p) for p in people[:4])
    past_midnight = club_table(club, [zhang, li, wang], datetime(2024, 6, 1, 17, tzinfo=UTC))
    NightTable.objects.create(match=past_midnight, night=night, draw=1, number=1)
    # 00:30 on New Year's Day in Beijing, twice.
    club_table(club, [double, li, wang], datetime(2023, 12, 31, 16, 30, tzinfo=UTC))
    club_table(club, [double, li, liu], datetime(2024, 1, 1, 2, tzinfo=UTC))
    club_table(club, [double, li, wang], datetime(2024, 12, 31, 16, 30, tzinfo=UTC))
    club_table(club, [zhang, li, wang], datetime(2024, 8, 1, tzinfo=UTC), played=False)


@pytest.fixture
def people(club):
    made = [*map(UUID, add_people(system(), club.id, PEOPLE, False)["people"])]
    play_a_year(club, made)
    return made


def figures(client, club, year=2024):
    return api(client, "GET", f"clubs/{club.id}/year/?year={year}").json()


def test_play_counts_by_its_day_and_a_merged_player_once(club, people, referee):
    assert figures(referee, club)["total"]["players"] == 6
    merge(system(), club.id, people[0], people[4])

    year = figures(referee, club)

    assert [(e["title"], e["players"], e["is_by_standings"]) for e in year["events"]] == [
        ("春季赛", 3, False),
        ("首届重阳杯", 2, True),
    ]
    assert year["nights"] == [
        {"day": "2024-01-01", "players": 4},
        {"day": "2024-06-01", "players": 4},
    ]
    assert [(u["unit"], u["players"], u["at_events"], u["at_nights"]) for u in year["units"]] == [
        ("合江", 2, 3, 4),
        ("泸县", 1, 1, 2),
        ("=纳溪", 1, 1, 0),
        ("", 1, 0, 2),
    ]
    assert year["total"]["sexes"] == {"male": 1, "female": 2, "unknown": 2}
    bands = {band: count for band, count in year["total"]["age_bands"].items() if count}
    assert bands == {"45_to_59": 1, "60_to_69": 1, "from_80": 1, "unknown": 2}
    assert (
        sum(month["attendances"] for month in year["months"]) == year["total"]["attendances"] == 13
    )
    assert figures(referee, club, 2025)["nights"] == [{"day": "2025-01-01", "players": 3}]


def test_the_page_and_the_workbook_keep_an_erased_player_without_a_name(club, people, owner):
    erase(system(), club.id, people[2])

    page = text_of(owner.get(url("club_year", club.id), {"year": 2024}))
    file = owner.get(url("club_year_workbook", club.id), {"year": 2024})

    assert "Events held 2 Club nights held 2 People who played 6 Attendances 13" in page
    assert "首届重阳杯 Final standings only" in page
    book = load_workbook(io.BytesIO(file.content))
    assert [*book["By unit"].values][-1][:8] == ("In all", 6, 13, 5, 8, 1, 1, 4)
    assert [*book["Tournaments"].values][-1][-1] == "Final standings only"
    assert ("匿名 Anonymous 1", 1, 2) in [(row[0], *row[4:]) for row in book["Players"].values]
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert not any(cell.value == "王芳" or cell.data_type == "f" for cell in cells)


def test_more_play_takes_no_more_queries(club, people):
    def count():
        with CaptureQueriesContext(connection) as queries:
            year_of(club.id, 2024)
        return len(queries)

    before = count()
    others = [{"name": f"选手{number}"} for number in range(5)]
    play_a_year(club, [*map(UUID, add_people(system(), club.id, others, False)["people"])])

    assert count() == before


def test_an_empty_year_and_a_bad_one_say_so(club, owner):
    assert "Nothing was played" in text_of(owner.get(url("club_year", club.id)))
    assert owner.get(url("club_year", club.id), {"year": "去年"}).status_code == 400
    assert "must be 1950 to 2200" in figures(owner, club, 12)["message"]
