import io
import json
import re
import subprocess
import sys
from collections import Counter
from datetime import datetime
from uuid import UUID
from zipfile import ZipFile

import openpyxl
import pytest

from clubs.members.commands import add_members as add_named
from gameplay.hand_search import downloads, exporting
from gameplay.hand_search.rows import COLUMNS
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from gameplay.rules.record import read_record
from gameplay.rules.registry import GAMES, usual_seats
from gameplay.rules.simulation import simulate
from ledger import jobs
from tests.factories import MatchFactory, TournamentFactory, add_members, draw, record, system
from tests.gameplay.desk.scenes import POINTS
from tests.gameplay.hand_search.libraries import listed, points, route, rows_of, upload
from tests.scoring.evenings import on_day, start
from tests.services import ROOT
from tests.web import api, url


def records_in(response):
    with ZipFile(io.BytesIO(response.getvalue())) as packed:
        return {name: read_record(packed.read(name)) for name in packed.namelist()}


def sums_of(rows):
    sums = Counter()
    for row in rows:
        sums[row["file"], int(row["seat"])] += int(row["delta"])
    return dict(sums)


def by_seat(totals):
    return {(name, seat): n for name, each in totals.items() for seat, n in enumerate(each)}


@pytest.mark.parametrize("game", GAMES)
def test_a_selection_replays_and_sums_to_what_the_pages_show(owner, club, game, paiju, tmp_path):
    seats = usual_seats(GAMES[game])
    tournament = TournamentFactory(club=club, game=game, players=2 * seats, table_size=seats)
    played, on_paper = draw(tournament)
    upload(played, simulate(played.rules, 7, "library"))
    due, rest = GAMES[game].hand_sum(played.options), [0] * (seats - 2)
    hands = list(hands_of(played))
    correct_points(system(), played.stream, hands[1].id, {"deltas": [due + 7, -7, *rest]}, "错")
    record(played, {"type": "penalty", "seat": 1, "foul": "other"})
    record(played, points(due + 5, -5, *rest, winner=0), points(-2, due + 2, *rest))
    sheet = {"lines": [[due * on_paper.planned_hands + 30, -30, *rest]]}
    paper = f"matches/{on_paper.stream}/paper-sheet/"
    typed = api(owner, "PUT", paper, api(owner, "GET", paper).json() | sheet)
    assert typed.status_code == 200, typed.content
    jobs.catch_up()

    def totals_and_rows(**filters):
        packed = owner.get(route(club, ".zip", **filters))
        (tmp_path / "hands.zip").write_bytes(packed.getvalue())
        replayed = {name: each.replay.totals() for name, each in records_in(packed).items()}
        rows = rows_of(owner.get(route(club, ".csv", **filters)).text)
        again = rows_of(paiju("replay", "--csv", tmp_path / "hands.zip").out)
        assert sums_of(rows) == by_seat(replayed)
        same = [name for name in COLUMNS if name not in ("file", "hand", "person")]
        assert [[r[c] for c in same] for r in again] == [[r[c] for c in same] for r in rows]
        return list(replayed.values()), rows

    shown = [owner.get(url("match", m.stream)).context["match"].totals for m in (played, on_paper)]
    totals, rows = totals_and_rows()
    assert (sorted(totals), len(rows)) == (sorted(shown), 10 * seats)

    for filters in [*({"winner": person} for person in played.people), {"foul": "any"}]:
        found = listed(owner, club, **filters)
        totals, rows = totals_and_rows(**filters)
        assert len(found) < 9
        assert [int(row["hand"]) for row in rows[::seats]] == [hand["number"] for hand in found]
        summed = [sum(hand["deltas"][seat] for hand in found) for seat in range(seats)]
        assert totals == ([summed] if found else [])


def test_a_records_header_names_the_event_date_and_place(owner, club, match):
    record(match, POINTS)
    particulars = f"tournaments/{match.tournament}/particulars/"
    api(owner, "PUT", particulars, {"first_day": "2025-03-08"})
    assert "place" not in owner.get(url("download", match.stream)).text
    saved = api(owner, "PUT", particulars, {"place": "合江县体育馆"})
    title = api(owner, "GET", f"tournaments/{match.tournament}/").json()["title"]
    jobs.catch_up()

    ((name, packed),) = records_in(owner.get(url("club_hands_file", club.id, "zip"))).items()
    header = json.loads(owner.get(url("download", match.stream)).text.splitlines()[0])

    assert saved.status_code == 200
    assert name == f"2025-03-08-r1-t1-{match.stream.hex[:8]}.paiju.jsonl"
    assert header.items() >= packed.heading._asdict().items()
    assert packed.heading == (
        f"{title} · Round 1, table 1",
        "2025-03-08",
        "合江县体育馆",
        f"Paiju · {club.name} · matches/{match.stream}/",
    )


def test_names_stay_text(owner, club):
    names = ["=1+1", "007", '张,"伟"', "@A1"]
    record(start(club, [*map(UUID, add_named(system(), club.id, names)["people"])]), POINTS)

    text = owner.get(route(club, ".csv")).text
    sheet = openpyxl.load_workbook(io.BytesIO(owner.get(route(club, ".xlsx")).content)).active

    assert text.startswith("\ufefffile,hand,seat,player,outcome,won,delta,")
    assert [row["player"] for row in rows_of(text)] == ["'=1+1", "007\t", '张,"伟"', "'@A1"]
    assert [(cell.value, cell.data_type) for cell in sheet["D"][1:]] == [(n, "s") for n in names]
    assert [cell.value for cell in sheet["G"]] == ["delta", 3, -1, -1, -1]


def test_a_date_is_plain_and_only_the_club_gets_peoples_ids(owner, stranger, club):
    match = MatchFactory(club=club, public=True)
    record(match, POINTS)
    api(owner, "PUT", f"tournaments/{match.tournament}/particulars/", {"first_day": "2025-03-08"})
    jobs.catch_up()

    own, public = (rows_of(c.get(route(match.tournament, ".csv")).text) for c in (owner, stranger))
    book = stranger.get(route(match.tournament, ".xlsx")).content
    sheet = openpyxl.load_workbook(io.BytesIO(book)).active

    assert [row["person"] for row in own] == [*map(str, match.people)]
    assert [(row["date"], row["person"]) for row in public] == [("2025-03-08", "")] * 4
    assert (sheet["O2"].value, sheet["Q2"].value) == (datetime.fromisoformat("2025-03-08"), None)


@pytest.fixture
def many(club, monkeypatch):
    monkeypatch.setattr(downloads, "FEW_MATCHES", 1)
    people = add_members(club, 4)
    for day in (1, 2, 3):
        record(start(club, people, on_day(day)), POINTS)


def test_a_long_download_streams_and_only_a_few_run_at_once(owner, club, many):
    first, second, third = (owner.get(route(club, kind)) for kind in (".csv", ".zip", ".csv"))

    assert (first.streaming, second.streaming, third.status_code) == (True, True, 429)
    assert owner.get(route(club, ".csv", last_day="2025-03-01")).status_code == 200
    assert len(rows_of(first.getvalue().decode())) == 12
    assert len(records_in(owner.get(route(club, ".zip")))) == len(records_in(second)) == 3


def test_a_workbook_of_too_many_hands_is_refused_with_advice(owner, club, many, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_HANDS_IN_A_WORKBOOK", 2)

    # More often than there are places, each of which must be given back.
    pages = [owner.get(url("club_hands_file", club.id, "xlsx")) for _ in range(3)]

    assert {page.status_code for page in pages} == {400}
    assert "at most 2 hands. Download the CSV file" in pages[0].text
    assert f'href="{url("club_hands_file", club.id, "csv")}' in pages[0].text


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_manuals_pandas_example_runs(owner, club, many, tmp_path, language):
    manual = (ROOT / f"docs/hands.{language}.md").read_text("utf-8")
    (tmp_path / "hands.csv").write_bytes(owner.get(route(club, ".csv")).getvalue())
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]

    printed = subprocess.check_output([sys.executable, "-Xutf8", "-c", example], cwd=tmp_path)

    assert re.search(r"选手01 +3 +3 +9\n.*选手0\d +3 +0 +-3\n", printed.decode())
    assert all(f"`{column}`" in manual for column in COLUMNS)
