"""A tournament's results, as each part of Paiju gives them."""

import csv
import io
from collections import defaultdict
from datetime import date

import pytest

from ledger import jobs
from scoring.seasons.commands import SEASONS
from tests.factories import system
from tests.web import api


def exported(client, tournament, name):
    content = api(
        client, "GET", f"tournaments/{tournament.stream}/spreadsheets/{name}.csv"
    ).getvalue()
    return [*csv.DictReader(io.StringIO(content.decode("utf-8-sig")))]


def sums_by_entry(rows):
    sums = defaultdict(lambda: [0, 0])
    for row in rows:
        for at, name in enumerate(("Match points", "Hand points")):
            sums[int(row["Entry number"])][at] += float(row[name] or 0)
    return sums


def assert_the_results_add_up(client, tournament):
    """To the standings, and nobody else has points."""
    results, standings = (
        sums_by_entry(exported(client, tournament, name)) for name in ("results", "standings")
    )
    for entry in {*results, *standings}:
        assert results[entry] == pytest.approx(standings[entry], abs=0.001), entry


def season_of(client, club, year):
    """A season of the whole year, with tournaments, once the job has run."""
    days = {"first_day": date(year, 1, 1), "last_day": date(year, 12, 31)}
    made = SEASONS.create(
        system(), club.id, name="年度", game="daer", with_tournaments=True, **days
    )
    jobs.catch_up()
    return api(client, "GET", f"seasons/{made['id']}/results/").json()
