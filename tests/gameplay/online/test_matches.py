"""Whole matches at an online table, played through the API."""

import pytest

from gameplay.models import Match
from gameplay.rules.record import read_record
from ledger import store
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import derived_rows
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    open_table,
    play_hand,
    play_until,
    seat_players,
    state_of,
)
from tests.web import text_of, url

TABLES = [
    ("daer", 2, {"scoring": "tiers"}),
    ("daer", 3, {"scoring": "mingtang"}),
    ("daer", 4, {"scoring": "tiers", "peng_upgrade": False}),
    ("changpai", 4, {}),
    ("tiengow", 4, {}),
    ("gupai", 4, {}),
    ("jielong", 3, {}),
]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_a_match_confirms_itself_with_no_foul_and_verifies(
    club, owner, table_clock, game, seats, options
):
    match = open_table(club, game, seats, 2, options)
    players = seat_players(match)

    play_until(players, table_clock, lambda state: state.is_over)

    match.refresh_from_db()
    record = read_record(owner.get(url("download", match.stream)).getvalue())
    assert (match.confirmed, match.scored_hands) == (True, 2)
    assert [hand.verdict().fouls for hand in record.replay.hands] == [(), ()]
    assert record.replay.totals() == match.totals == players[0].view()["totals"]
    assert verify(quietly).findings == []
    assert "The match is over." in text_of_frame(players[0], "panel")


def text_of_frame(player, part):
    address = url("seat", player.match.stream)
    return player.browser().get(address, headers={"accept": "application/json"}).json()[part]


def test_a_rebuild_deals_nothing_and_changes_nothing(club, table_clock):
    match = open_table(club)
    players = seat_players(match)
    play_hand(players, table_clock)
    deal(players, table_clock)
    before = derived_rows(), state_of(match), store.end_of(match.stream)

    rebuild(quietly)

    assert (derived_rows(), state_of(match), store.end_of(match.stream)) == before


@pytest.mark.parametrize("level", ["simple", "strong"])
def test_bots_fill_seats_and_the_record_says_which_moves_were_theirs(club, table_clock, level):
    match = open_table(club, hands=1, bots=["", level, level])

    play_until(seat_players(match), table_clock, lambda state: state.is_over)

    discards = [move for move in moves_of(match) if move["type"] == "discard"]
    assert {move["seat"] for move in discards if move.get("bot")} <= {1, 2}
    assert any(move.get("bot") for move in discards)
    assert Match.objects.get(stream=match.stream).confirmed


def test_a_player_replays_and_downloads_an_ended_hand_but_not_a_running_one(club, table_clock):
    match = open_table(club)
    players = seat_players(match)
    play_hand(players, table_clock)
    deal(players, table_clock)
    browser = players[1].browser()

    replay = browser.get(url("seat_replay", match.stream, 1))
    record = browser.get(url("seat_replay", match.stream, 1) + "record/")

    assert replay.context["ticket"]
    assert read_record(record.getvalue()).replay.hands[0].over
    assert "Hand 1" in (listed := text_of(browser.get(url("seat_hands", match.stream))))
    assert "Hand 2" not in listed
    assert browser.get(url("seat_replay", match.stream, 2)).status_code == 404
