import csv
import io
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from openpyxl import load_workbook

from tests.factories import TournamentFactory, draw, finish, system
from tests.web import api, url
from tournaments.entries.commands import enter_guests


@pytest.fixture
def tournament(club):
    """Three tie for first, at half past midnight in Beijing."""
    made = TournamentFactory(club=club, players=0, match_points=[4, 2, 1, 0])
    guests = [("=1+1", "合江"), ("张伟", "合江"), ("王芳", "泸县"), ("李强", "泸县")]
    enter_guests(system(), made.stream, guests)
    with patch("django.utils.timezone.now", lambda: datetime(2026, 3, 1, 16, 30, tzinfo=UTC)):
        finish(draw(made)[0], 2, 2, 2, -6)
    return made


def table(client, tournament, name, kind="csv"):
    content = client.get(url("spreadsheet", tournament.stream, name, kind)).getvalue()
    if kind == "csv":
        return [*csv.DictReader(io.StringIO(content.decode("utf-8-sig")))]
    header, *rows = load_workbook(io.BytesIO(content)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_standings_with_shared_points(owner, tournament):
    rows = table(owner, tournament, "standings")
    assert [(row["Rank"], row["Match points"], row["Hand points"]) for row in rows] == [
        *[("1", "2.3333", "2")] * 3,
        ("4", "0", "-6"),
    ]
    assert "'=1+1" in [row["Name"] for row in rows]
    assert table(owner, tournament, "standings", "xlsx")[0]["Match points"] == pytest.approx(7 / 3)
    assert [row["Team total"] for row in table(owner, tournament, "teams")] == ["4.6667", "2.3333"]
    parts = [row["The total's parts"] for row in table(owner, tournament, "teams")]
    assert parts == ["2.33 + 2.33", "2.33 + 0.00"]


def test_situation_17_results_have_the_local_date(owner, tournament):
    first = table(owner, tournament, "results")[0]
    assert (first["Time of play"], first["Match points"]) == ("2026-03-02 00:30", "2.3333")
    played = table(owner, tournament, "results", "xlsx")[0]["Time of play"]
    assert played.isoformat() == "2026-03-02T00:30:00"


def test_seating_in_the_readers_language(club, client_of, tournament):
    rows = table(client_of(club.owner, "zh-hans"), tournament, "seating", "xlsx")
    assert {row["姓名"] for row in rows} == {"=1+1", "张伟", "王芳", "李强"}


def test_they_are_as_public_as_the_tournament(club, tournament, stranger, outsider, owner):
    path = "tournaments/{}/spreadsheets/{}.xlsx"
    assert outsider.get(url("spreadsheets", tournament.stream)).status_code == 403
    assert api(outsider, "GET", path.format(tournament.stream, "results")).status_code == 403
    assert api(owner, "GET", path.format(tournament.stream, "phones")).status_code == 404
    public = TournamentFactory(club=club, public=True)
    listed = stranger.get(url("spreadsheets", public.stream)).context["tables"]
    for name in listed:
        assert api(stranger, "GET", path.format(public.stream, name)).status_code == 200
    assert len(listed) == 4
