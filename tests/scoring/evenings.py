"""Club tables, with results chosen by the test."""

from datetime import datetime

from gameplay.club_tables.commands import start_table
from gameplay.models import Match
from ledger import jobs
from scoring.ratings.models import PlayerResult
from tests.factories import finish, system


def start(club, people, at=None, game="daer", **more):
    time = datetime.fromisoformat(at) if at else None
    started = start_table(system(), club.id, game, people, played_at=time, **more)
    return Match.objects.get(stream=started["id"])


def play(club, people, *totals, **more):
    match = start(club, people, **more)
    finish(match, *totals)
    return match


def on_day(day):
    return f"2025-03-{day:02}T19:00+08:00"


def skills():
    """Each player's last, once the job has run."""
    jobs.catch_up()
    return {each.person: each.skill for each in PlayerResult.objects.order_by("sort_key")}
