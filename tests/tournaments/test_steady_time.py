"""A round's clock, while the computer's is set, and the computer sleeps, restarts or is changed."""

import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from frame import uptime
from ledger import jobs
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from tests.factories import TournamentFactory, draw
from tests.services import ROOT
from tests.tournaments.days import press
from tests.web import api, url
from tournaments import steady_time

HOURS = [-2, 2, -24 * 365 * 15]


class Computer:
    def __init__(self, monkeypatch):
        self.clock, self.uptime, self.boot = timezone.now(), 600, "first"
        monkeypatch.setattr(timezone, "now", lambda: self.clock)
        monkeypatch.setattr(uptime, "seconds", lambda: self.uptime)
        monkeypatch.setattr(uptime, "boot_id", lambda: self.boot)

    def sleep(self, minutes):
        self.clock += timedelta(minutes=minutes)
        self.uptime += 60 * minutes

    def serve(self, minutes):
        self.sleep(minutes)
        jobs.catch_up()

    def set_clock(self, hours):
        self.clock += timedelta(hours=hours)

    def restart(self, minutes):
        self.sleep(minutes)
        self.uptime, self.boot = 30, f"after {self.boot}"


@pytest.fixture
def computer(monkeypatch):
    return Computer(monkeypatch)


@pytest.fixture
def tournament(club, referee, computer):
    tournament = TournamentFactory(club=club, minutes=50, public=True)
    draw(tournament)
    press(referee, "control", tournament, "start", number=1)
    return tournament


@pytest.fixture
def minutes_left(tournament, stranger):
    def read():
        told = api(stranger, "GET", f"tournaments/{tournament.stream}/rounds/1/clock/").json()
        page = stranger.get(url("find_seat", tournament.stream)).text
        assert f'data-seconds="{told["seconds_left"]}"' in page
        return told["seconds_left"] / 60

    return read


@pytest.mark.parametrize("hours", HOURS)
def test_setting_the_clock_changes_no_round(computer, tournament, minutes_left, referee, hours):
    computer.serve(10)
    computer.set_clock(hours)
    assert minutes_left() == 40
    computer.sleep(5)
    assert minutes_left() == 35

    computer.set_clock(-hours if hours > 0 else 0)
    press(referee, "control", tournament, "pause", number=1)
    computer.serve(20)
    press(referee, "control", tournament, "start", number=1)
    computer.serve(1)
    rebuild(quietly)
    assert minutes_left() == 34


@pytest.mark.parametrize("hours", HOURS)
def test_a_restart_after_the_clock_was_set_counts_only_the_time_off(computer, minutes_left, hours):
    computer.serve(10)
    computer.set_clock(hours)
    computer.serve(0)

    computer.restart(3)

    assert minutes_left() == 37
    computer.serve(1)
    computer.set_clock(-hours)
    assert minutes_left() == 36


def test_a_clock_that_was_lost_while_off_gives_no_time_back(computer, minutes_left):
    computer.serve(10)
    computer.restart(3)
    computer.set_clock(HOURS[-1])

    computer.serve(0)
    computer.serve(5)

    assert minutes_left() == 35


def test_nothing_is_written_once_time_is_up(computer, tournament):
    assert not steady_time.is_note_due()
    computer.sleep(2)
    assert steady_time.is_note_due()
    computer.sleep(49)
    assert not steady_time.is_note_due()


def test_another_process_has_the_same_boot_and_uptime():
    code = "from frame import uptime; print(uptime.boot_id()); print(uptime.seconds())"
    before = uptime.seconds()
    boot, seconds = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).splitlines()

    assert boot.decode() == uptime.boot_id()
    assert before <= float(seconds) <= uptime.seconds()
