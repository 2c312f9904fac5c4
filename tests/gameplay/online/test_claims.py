"""Claims are collected and settled by the rules, and no pause betrays one."""

import pytest

from gameplay.online.table import BEAT_SECONDS, DECOY_SECONDS
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    open_table,
    play_until,
    seat_players,
    state_of,
)

PASSING = -1


@pytest.fixture
def players(club, table_clock):
    return seat_players(open_table(club, hands=20))


def kinds(seat):
    return {choice and choice["type"] for choice in seat.choices}


def can_only_eat(state):
    return [n for n, seat in enumerate(state.seats) if kinds(seat) == {"chi", None}]


@pytest.fixture
def rivals(players, table_clock):
    """The seat that drew a card, and the next, which can both eat it."""
    play_until(players, table_clock, lambda state: len(can_only_eat(state)) == 2, PASSING)
    drawer = moves_of(players[0].match)[-1]["seat"]
    (other,) = set(can_only_eat(state_of(players[0].match))) - {drawer}
    return players[drawer], players[other]


def last_claim(player, before):
    move = moves_of(player.match)[before]
    return move["type"], move["seat"]


def test_the_rules_say_who_gets_a_card_and_not_who_was_quicker(rivals, table_clock):
    drawer, other = rivals
    before = len(moves_of(drawer.match))

    other.choose()
    table_clock.wait(30)
    assert len(moves_of(drawer.match)) == before
    drawer.choose()

    assert last_claim(drawer, before) == ("chi", drawer.view()["seat"])


def test_the_lower_claim_stands_when_the_higher_passes(rivals, table_clock):
    drawer, other = rivals
    before = len(moves_of(drawer.match))

    drawer.choose(PASSING)
    other.choose()
    table_clock.wait(DECOY_SECONDS[1])

    assert last_claim(other, before) == ("chi", other.view()["seat"])


def test_nobody_is_waited_for_whose_answer_can_no_longer_matter(rivals, table_clock):
    drawer, other = rivals
    before, asked = len(moves_of(drawer.match)), other.view()

    drawer.choose()
    table_clock.wait(DECOY_SECONDS[1])

    assert last_claim(drawer, before) == ("chi", drawer.view()["seat"])
    late = other.send("choice", decision=asked["decision"], move=asked["choices"][0])
    assert (late.status_code, late.json()["code"]) == (409, "too_late")


def test_a_pending_answer_is_in_no_record_and_changes_no_other_view(players, rivals, table_clock):
    drawer, other = rivals

    def seen_by_the_rest():
        return [{**each.view(), "now": 0} for each in players if each is not other]

    before = seen_by_the_rest(), list(moves_of(other.match))
    other.choose()

    assert (seen_by_the_rest(), moves_of(other.match)) == before
    (third,) = set(players) - {drawer, other}
    assert (third.view()["decision"], third.view()["deadline"]) == (None, None)


def test_a_move_that_is_not_offered_is_refused_and_the_question_stands(rivals):
    drawer, other = rivals
    asked, theirs = other.view(), drawer.view()["choices"][0]

    for move in (theirs, {"type": "win", "seat": asked["seat"]}, {}):
        refused = other.send("choice", decision=asked["decision"], move=move)
        assert (refused.status_code, refused.json()["code"]) == (400, "no_choice")

    assert other.view()["choices"] == asked["choices"]


def test_a_compulsory_peng_is_made_with_no_question(players, table_clock):
    def owes_peng(state):
        return any(kinds(seat) == {"peng"} for seat in state.seats)

    play_until(players, table_clock, owes_peng, PASSING)
    assert [player.view()["decision"] for player in players] == [None] * 3

    table_clock.next_due()

    assert moves_of(players[0].match)[-1]["type"] == "peng"
    assert "bot" not in moves_of(players[0].match)[-1]


def test_a_discard_is_played_at_once(players, table_clock):
    deal(players, table_clock)
    play_until(players, table_clock, lambda state: state.seats[0].is_asked)

    players[0].choose(PASSING)

    assert moves_of(players[0].match)[-1]["type"] == "discard"


def pauses_on_offers(players, clock, count):
    """For each offer, its pause and whether anybody was asked."""
    pauses = {}

    def note(state):
        if state.hand and moves_of(players[0].match)[-1]["type"] in ("draw", "discard"):
            is_asked = any(seat.is_asked for seat in state.seats)
            pauses.setdefault(state.decision, (state.not_before - clock.now, is_asked))
        return len(pauses) >= count

    play_until(players, clock, note, PASSING)
    return pauses.values()


def test_some_offers_that_nobody_can_claim_pause_too(players, table_clock):
    pauses = pauses_on_offers(players, table_clock, 60)

    unclaimed = [seconds for seconds, is_asked in pauses if not is_asked]
    longer = [seconds for seconds in unclaimed if seconds > BEAT_SECONDS + 0.01]
    assert 0.15 < len(longer) / len(unclaimed) < 0.55
    assert 3 < max(longer) <= DECOY_SECONDS[1]
    assert any(seconds > 2 for seconds, is_asked in pauses if is_asked)


def test_a_lone_player_among_bots_is_kept_waiting_by_no_decoy(club, table_clock):
    players = seat_players(open_table(club, hands=20, bots=["", "simple", "simple"]))

    assert {round(each, 3) for each, _ in pauses_on_offers(players, table_clock, 15)} == {1}
