"""Each decision's clock, 托管, the wait between hands, and an official's pause."""

import pytest

from gameplay.online.table import BETWEEN_HANDS_SECONDS, GREETING_SECONDS
from tests.gameplay.online.tables import (
    Player,
    deal,
    links_to,
    moves_of,
    open_table,
    play_hand,
    play_until,
    seat_players,
    state_of,
)
from tests.web import api, submit, text_of, url

SECONDS = 60


@pytest.fixture
def match(club, table_clock):
    return open_table(club, hands=5, seconds=SECONDS)


@pytest.fixture
def players(match, table_clock):
    """The first seat is to make the first discard."""
    players = seat_players(match)
    play_until(players, table_clock, lambda state: state.seats[0].is_asked)
    return players


def test_a_bot_plays_for_a_seat_whose_time_ran_out_until_it_is_taken_back(
    match, players, table_clock
):
    before = len(moves_of(match))
    assert players[0].view()["deadline"] == table_clock.now + SECONDS

    table_clock.wait(SECONDS - 1)
    assert len(moves_of(match)) == before
    table_clock.wait(1)

    assert moves_of(match)[before].items() >= {"type": "discard", "seat": 0, "bot": True}.items()
    assert [player.view()["away"] for player in players] == [[True, False, False]] * 3
    assert players[0].send("away", away=False).status_code == 200
    assert players[1].view()["away"] == [False] * 3
    play_until(players, table_clock, lambda state: state.seats[0].is_asked, -1)
    assert players[0].view()["decision"]


def test_a_timeout_in_a_claim_does_not_tell_who_had_it(match, players, table_clock, monkeypatch):
    def has_a_claim(state):
        return [n for n, seat in enumerate(state.seats) if seat.is_asked and None in seat.choices]

    monkeypatch.setattr(type(match.rules.game), "simple_choice", lambda *given: None)
    play_until(players, table_clock, has_a_claim, -1)
    claimants = has_a_claim(state_of(match))

    table_clock.wait(SECONDS)

    onlooker = next(each for number, each in enumerate(players) if number not in claimants)
    assert moves_of(match)[-1]["type"] == "draw"
    assert onlooker.view()["away"] == [False] * 3
    assert players[claimants[0]].view()["away"][claimants[0]]


def test_going_away_by_choice_has_the_bot_play_without_waiting_for_the_clock(
    match, players, table_clock
):
    players[0].send("away", away=True)
    assert players[0].view()["decision"] is None

    table_clock.wait(1)

    assert moves_of(match)[-1]["bot"]


def test_a_table_that_everybody_has_left_plays_its_match_out(club, table_clock):
    match = open_table(club, hands=2)
    deal(seat_players(match), table_clock)

    table_clock.wait(3600)

    match.refresh_from_db()
    assert (match.confirmed, match.scored_hands) == (True, 2)


def test_the_next_hand_waits_for_everybody_but_not_for_ever(match, players, table_clock):
    play_hand(players, table_clock)
    players[0].ready()
    players[1].ready()

    table_clock.wait(SECONDS - 1)
    waiting = players[2].view()
    table_clock.wait(1)

    assert (waiting["phase"], waiting["ready"]) == ("waiting", [True, True, False])
    assert waiting["result"]["deltas"] == waiting["totals"]
    assert (players[2].view()["phase"], players[2].view()["away"]) == ("playing", [False] * 3)


def test_a_deal_leaves_the_browsers_time_to_add_to_it(match, table_clock):
    players = seat_players(match)
    for player in players:
        player.ready()

    assert players[0].view()["phase"] == "waiting"
    table_clock.wait(BETWEEN_HANDS_SECONDS)
    assert players[0].view()["phase"] == "playing"


def test_a_player_who_comes_after_the_deal_sees_cards_only_from_the_next(match, table_clock):
    *early, late = links_to(match)
    players = [Player(match, link.token) for link in early]
    deal(players, table_clock)

    players.append(Player(match, late.token))

    assert players[2].view()["position"]["events"][0]["hands"] == [None] * 3
    assert players[2].send("away", away=False).status_code == 409
    play_hand(players, table_clock)
    deal(players, table_clock)
    assert players[2].view()["position"]["events"][0]["hands"][2]
    assert players[2].view()["away"] == [False] * 3


def test_a_pause_stops_the_clock_and_the_play(match, players, referee, table_clock):
    asked, before = players[0].view(), len(moves_of(match))

    page = submit(referee, url("pause_table", match.stream), paused="1")
    table_clock.wait(10 * SECONDS)

    refused = players[0].send("choice", decision=asked["decision"], move=asked["choices"][0])
    assert "The table is paused." in text_of(page)
    assert (refused.json()["code"], len(moves_of(match))) == ("paused", before)
    assert players[1].view()["paused"]

    api(referee, "POST", f"matches/{match.stream}/online/pause/", {"paused": False})

    again = players[0].view()
    assert (again["decision"], again["deadline"]) == (asked["decision"], table_clock.now + SECONDS)
    history = text_of(referee.get(url("history", match.stream)))
    assert ("The table was paused" in history, "The table went on" in history) == (True, True)


def test_an_official_adds_time_by_the_page_and_by_the_api(match, players, referee):
    deadline = players[0].view()["deadline"]

    submit(referee, url("add_table_time", match.stream))
    api(referee, "POST", f"matches/{match.stream}/online/time/", {"minutes": 2})

    assert players[0].view()["deadline"] == deadline + 7 * 60


def test_greetings_are_fixed_words_and_not_too_often(players, table_clock):
    assert players[1].send("greeting", greeting="hello").status_code == 200
    assert players[1].send("greeting", greeting="thanks").json()["code"] == "too_soon"
    table_clock.wait(GREETING_SECONDS)

    assert players[1].send("greeting", greeting="快点").status_code == 400
    assert [(g["seat"], g["greeting"]) for g in players[2].view()["greetings"]] == [(1, "hello")]
