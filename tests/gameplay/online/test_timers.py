"""Breaks in service cost nobody a turn, and no bot or broken table holds up the others."""

import os
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, OperationalError
from django.utils import timezone

from gameplay.online import presence, storage, timers
from gameplay.online.models import SeatLink
from gameplay.online.uptime import uptime
from ledger.models import Receipt
from ledger.processes import Pool
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    open_table,
    play_until,
    seat_players,
    state_of,
)
from tests.web import api

SECONDS = 60
HOUR = 3600


class Server:
    """The timers, with their threads' work done here. The bots' is kept until it is asked for."""

    def __init__(self, clock):
        self.clock, self.thoughts, self.steady = clock, [], 0
        submits = {"tables": lambda work: work(), "bots": self.thoughts.append}
        self.timers = timers.Timers(lambda count, name: SimpleNamespace(submit=submits[name]))

    def run(self, seconds):
        self.timers.look()
        for _ in range(seconds):
            self.clock.now += 1
            self.steady += 1
            self.timers.look()


@pytest.fixture
def start(table_clock, monkeypatch):
    monkeypatch.setattr(uptime, "confirmed", None)

    def started():
        server = Server(table_clock)
        monkeypatch.setattr(timers, "monotonic", lambda: server.steady)
        server.run(0)
        return server

    return started


def at_a_discard(club, clock):
    players = seat_players(open_table(club, seconds=SECONDS))
    play_until(players, clock, lambda state: state.seats[0].is_asked)
    return players


def at_a_bots_turn(club, clock):
    (player,) = seat_players(open_table(club, bots=["strong", "", "strong"]))
    deal([player], clock)
    play_until([player], clock, lambda state: state.seats[0].is_asked)
    return player.match


@pytest.mark.parametrize("jump", [HOUR, SECONDS - 22, -HOUR])
def test_after_a_sleep_or_a_jump_of_the_clock_a_seat_has_its_time(club, table_clock, start, jump):
    asked, *_ = at_a_discard(club, table_clock)
    server, decision = start(), asked.view()["decision"]
    server.run(20)

    table_clock.now += jump
    server.run(SECONDS - 1)
    assert asked.view()["decision"] == decision
    server.run(1)

    assert asked.view()["away"][0]


def test_a_phone_that_is_back_before_the_timers_costs_nobody_a_turn(club, table_clock, start):
    asked, other, _ = at_a_discard(club, table_clock)
    server, decision = start(), asked.view()["decision"]

    table_clock.now += HOUR
    assert other.send("greeting", greeting="hello").status_code == 200
    server.run(0)

    view = asked.view()
    assert (view["decision"], view["deadline"]) == (decision, table_clock.now + SECONDS)


def test_two_processes_that_wake_together_give_the_time_once(club, table_clock):
    asked, *_ = at_a_discard(club, table_clock)
    stopped, table_clock.now = table_clock.now, table_clock.now + HOUR

    timers.restart_clocks(stopped)
    timers.restart_clocks(stopped)

    assert asked.view()["deadline"] == table_clock.now + SECONDS


def test_the_wait_for_a_first_deal_begins_again_if_a_break_used_it_up(club, table_clock, start):
    match = open_table(club, seconds=SECONDS, wait=600)

    table_clock.now += HOUR
    start()

    assert (state_of(match).hand, state_of(match).deadline) == (None, table_clock.now + 600)


def test_no_turn_is_lost_while_nothing_can_be_stored(club, table_clock, start, monkeypatch):
    def fail(*given):
        raise OperationalError("database or disk is full")

    asked, *_ = at_a_discard(club, table_clock)
    server, decision = start(), asked.view()["decision"]
    server.run(SECONDS - 1)

    with monkeypatch.context() as full:
        full.setattr(storage, "save", fail)
        server.run(1)
        with pytest.raises(OperationalError):
            server.run(1)
    server.run(1)

    assert asked.view()["decision"] == decision


def test_a_broken_table_holds_up_no_other(club, table_clock, start, monkeypatch, caplog):
    broken, sound = (at_a_discard(club, table_clock)[0] for _ in range(2))
    usual = storage.table_in

    def table_in(ledger, match):
        if match.stream == broken.match.stream:
            raise IntegrityError
        return usual(ledger, match)

    monkeypatch.setattr(storage, "table_in", table_in)
    start().run(SECONDS)

    assert (broken.view()["away"][0], sound.view()["away"][0]) == (False, True)
    assert "An online table failed" in caplog.text


def test_the_quick_bot_answers_for_one_whose_process_dies(
    club, table_clock, settings, monkeypatch, caplog
):
    match = at_a_bots_turn(club, table_clock)
    before, settings.CHILD_PROCESSES = len(moves_of(match)), True
    monkeypatch.setattr(timers.BOTS, "call", lambda *given: Pool(True).call(os._exit, 9))

    table_clock.next_due()

    assert moves_of(match)[before].items() >= {"seat": 0, "bot": True}.items()
    assert "ended with status 9" in caplog.text


def test_a_table_waits_only_so_long_for_a_bot_to_think(club, table_clock, start):
    match = at_a_bots_turn(club, table_clock)
    before, server = len(moves_of(match)), start()

    server.run(timers.LONGEST_THOUGHT_SECONDS)
    assert (len(moves_of(match)), len(server.thoughts)) == (before, 1)
    server.run(1)
    answered = state_of(match)
    server.thoughts[0]()

    assert moves_of(match)[before]["bot"]
    assert state_of(match) == answered


def test_a_bot_that_has_thought_is_heard_at_once(club, table_clock, start):
    match = at_a_bots_turn(club, table_clock)
    before, server = len(moves_of(match)), start()
    server.run(1)

    server.thoughts.pop()()

    assert moves_of(match)[before]["bot"]


def test_the_timers_steps_keep_no_receipts(club, table_clock):
    asked, *_ = at_a_discard(club, table_clock)
    before = Receipt.objects.count()

    table_clock.wait(SECONDS)

    assert (asked.view()["away"][0], Receipt.objects.count()) == (True, before)


@pytest.mark.parametrize("since", [timedelta(seconds=16), -timedelta(hours=1)])
def test_a_device_is_connected_only_while_it_keeps_asking(club, table_clock, referee, since):
    def connected():
        seats = api(referee, "GET", f"matches/{match.stream}/online/").json()["seats"]
        return [seat["connected"] for seat in seats]

    match = open_table(club)
    seat_players(match)[1].view()
    presence.write_down()
    assert connected() == [False, True, False]

    SeatLink.objects.exclude(seen=None).update(seen=timezone.now() - since)
    presence.write_down()

    assert connected() == [False] * 3
