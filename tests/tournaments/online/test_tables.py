"""Running an online round: its clock, its pauses, and who may watch."""

import pytest
from django.test import Client

from frame import uptime
from gameplay.models import Match
from gameplay.online import presence
from tests.factories import accepted, draw, state, system
from tests.gameplay.online.tables import deal, play_hand, play_until, state_of
from tests.tournaments.days import press
from tests.tournaments.online.stages import (
    devices_for,
    online_tournament,
    owner_of,
    play_out,
    seated,
)
from tests.web import api, text_of, url
from tournaments import steady_time
from tournaments.entries.withdrawals import withdraw_player
from tournaments.hall import commands as hall
from tournaments.screen.commands import steer_screen

pytestmark = pytest.mark.usefixtures("table_clock")


@pytest.fixture
def let_pass(monkeypatch):
    """Minutes on the round's clock, which otherwise stands still."""
    now = [uptime.seconds()]
    monkeypatch.setattr(uptime, "seconds", lambda: now[0])
    return lambda minutes: now.insert(0, now[0] + 60 * minutes)


def paused(matches):
    return [not state_of(each).is_running for each in matches]


def test_the_clock_starts_by_itself_and_ends_a_match_after_the_hand_in_play(let_pass, table_clock):
    tournament = online_tournament(players=8, hands=4, minutes=20)
    devices, (one, other) = devices_for(tournament), draw(tournament)
    hall.give_extra_time(system(), tournament.stream, 1, other.table, 10)
    for match in (one, other):
        deal(seated(match, devices), table_clock)
    let_pass(26)

    assert play_out(one, devices, table_clock).scored_hands == 1
    play_hand(seated(other, devices), table_clock)
    assert state(tournament).still_out[0][1] == other.table

    deal(seated(other, devices), table_clock)
    let_pass(10)

    assert play_out(other, devices, table_clock).scored_hands == 2
    assert state(tournament).still_out == []


def test_pausing_the_clock_pauses_the_tables_and_a_reseated_one(client_of, table_clock):
    tournament = online_tournament(players=8, minutes=20)
    client = client_of(owner_of(tournament))
    draw(tournament)

    press(client, "control", tournament, "pause", number=1)
    accepted(withdraw_player, tournament.stream, 1, "filler")
    matches = Match.objects.filter(tournament=tournament.stream)
    table_clock.wait(3600)

    assert paused(matches) == [True, True]
    assert not any(state_of(each).hand for each in matches)
    press(client, "control", tournament, "start", number=1)
    assert paused(matches) == [False, False]


@pytest.mark.parametrize("minutes", [None, 20])
def test_one_page_pauses_and_adds_time_for_one_table_or_all(client_of, let_pass, minutes):
    tournament = online_tournament(players=8, minutes=minutes)
    client, matches = client_of(owner_of(tournament)), draw(tournament)
    before = [state_of(each).deadline for each in matches]

    def do(action, **more):
        page = press(client, "online_tables", tournament, action, number=1, **more)
        assert page.status_code == 200
        clock = state(tournament).rounds[0].clock
        return paused(matches), bool(clock and clock.running_since)

    assert do("pause", table=2) == ([False, True], bool(minutes))
    assert do("pause") == ([True, True], False)
    assert do("resume") == ([False, False], bool(minutes))
    do("time")
    do("time", table=1)

    played = state(tournament).rounds[0]
    assert [state_of(m).deadline - was for m, was in zip(matches, before, strict=True)] == [
        600,
        300,
    ]
    left = [played.time_left(table, steady_time.now()) for table in (1, 2)]
    assert left == ([35 * 60, 30 * 60] if minutes else [None, None])


def test_the_api_does_the_same(client_of):
    tournament = online_tournament(players=8)
    client, matches = client_of(owner_of(tournament)), draw(tournament)
    base, before = f"tournaments/{tournament.stream}/", state_of(matches[0]).deadline

    api(client, "POST", f"{base}rounds/1/online/pause/", {"paused": True, "table": 2})
    api(client, "POST", f"{base}rounds/1/online/time/", {"minutes": 2})
    refused = api(client, "POST", f"{base}rounds/1/online/pause/", {"paused": True, "table": 3})

    found = api(client, "GET", f"{base}online/").json()
    assert [(each["table"], each["status"]["paused"]) for each in found] == [(1, False), (2, True)]
    assert state_of(matches[0]).deadline == before + 120
    assert (refused.status_code, refused.json()["code"]) == (400, "no_table")


def test_the_page_tells_who_is_connected_and_never_whom_a_table_waits_for(client_of, table_clock):
    tournament = online_tournament()
    client, address = client_of(owner_of(tournament)), url("online_tables", tournament.stream)
    devices, (match,) = devices_for(tournament, [2, 3, 4]), draw(tournament)
    players = seated(match, devices)

    def seen():
        page, route = client.get(address), f"tournaments/{tournament.stream}/online/"
        return text_of(page), page["Paiju-Version"], api(client, "GET", route).json()

    empty = seen()
    deal(players, table_clock)
    presence.write_down()
    first = seen()

    assert "Connected: 0 of 4" in empty[0]
    assert "Connected: 3 of 4" in first[0]
    assert "Link not opened: 选手01" in first[0]
    assert empty[1] != first[1]
    for moves in range(2, 6):
        play_until(players, table_clock, lambda table, moves=moves: table.moves >= moves)
        assert seen() == first


def test_a_stranger_watches_from_the_round_and_on_the_big_screen(table_clock):
    tournament = online_tournament(game="daer", public=True)
    devices, (match,) = devices_for(tournament), draw(tournament)
    stranger, players = Client(headers={"accept-language": "en"}), seated(match, devices)
    watch, screen = url("watch", match.stream), url("projector", tournament.stream)
    steer_screen(system(), tournament.stream, "table", table=1)

    assert watch in stranger.get(url("tournament", tournament.stream)).content.decode()
    assert [stranger.get(each).status_code for each in (watch, screen)] == [200, 200]

    deal(players, table_clock)
    dealt = stranger.get(screen)
    play_until(players, table_clock, lambda table: table.moves >= 4)
    during = stranger.get(screen)
    play_out(match, devices, table_clock)
    ended = stranger.get(screen)

    def held(page):
        return [bool(seat.concealed) for seat in page.context["seen"].table.seats]

    assert "Only face-up cards are shown" in text_of(during)
    assert dealt["Paiju-Version"] != during["Paiju-Version"]
    assert (any(held(dealt)), any(held(during)), any(held(ended))) == (False, False, True)
    assert watch not in stranger.get(url("tournament", tournament.stream)).content.decode()
