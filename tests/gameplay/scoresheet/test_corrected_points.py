"""Corrected points lie over the play, which stays."""

import pytest

from gameplay.matches.commands import upload_record
from gameplay.matches.queries import hands_of
from gameplay.rules.corrected import winner_after
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for, usual_seats
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands
from tests.factories import MatchFactory, record, system
from tests.gameplay.desk.scenes import (
    MISSED_PENG,
    POINTS,
    accepting,
    assert_rebuilds,
    fresh,
    hand_of,
)
from tests.tabs import Tab
from tests.web import api, submit, text_of, url


def boxes(deltas):
    return {f"points{seat}": delta for seat, delta in enumerate(deltas)}


def correct(client, match, hand, deltas, **more):
    address = url("correct", match.stream, hand)
    return accepting(client, address, reason="misread", **boxes(deltas), **more)


def played(game):
    """A bots' hand in which somebody gains."""
    rules = rules_for(game, {}, usual_seats(GAMES[game]))
    hands = (list(moves) for moves in simulate_hands(rules, 20, "corrected"))
    return rules, next(h for h in hands if len(set(replay_events(rules, h).totals())) > 1)


def file_of(rules, moves):
    return "".join(write_record(rules, [f"p{n}" for n in range(rules.seats)], moves)).encode()


@pytest.mark.parametrize("game", GAMES)
def test_the_play_stays_under_two_seats_exchanged_points(game, club, owner):
    rules, moves = played(game)
    match = MatchFactory(club=club, game=game, seats=rules.seats)
    upload_record(system(), match.stream, file_of(rules, moves))
    before = hands_of(match).get()
    one = before.deltas.index(max(before.deltas)) if before.winner is None else before.winner
    other = before.deltas.index(min(before.deltas))
    deltas = list(before.deltas)
    deltas[one], deltas[other] = deltas[other], deltas[one]

    correct(owner, match, before.id, deltas)

    after = hands_of(match).get()
    assert (after.deltas, fresh(match).totals, after.outcome) == (deltas, deltas, before.outcome)
    assert after.winner == (None if before.winner is None else other)
    assert (after.score or {}).get("patterns") == (before.score or {}).get("patterns")
    saved = read_record(owner.get(url("download", match.stream)).content)
    assert (len(saved.events), saved.replay.totals()) == (len(moves) + 1, deltas)
    replay = text_of(owner.get(url("replay", match.stream, 1, len(moves) + 1)))
    assert "A referee corrected the points of this hand." in replay
    assert_rebuilds()


def test_a_penalised_foul_stays_and_the_correction_can_be_undone(match, owner):
    hand = hand_of(match, *MISSED_PENG, {"type": "penalty", "seat": 1, "foul": "missed_peng"})
    penalised = hands_of(match).get()

    page = correct(owner, match, hand, [1, -3, 1, 1])

    after = hands_of(match).get()
    assert (after.outcome, after.deltas, after.fouls) == ("foul", [1, -3, 1, 1], penalised.fouls)
    assert "A referee corrected or reopened this match" in text_of(page)
    accepting(owner, url("take_back", match.stream, hand), reason="it was right")
    assert hands_of(match).get().deltas == penalised.deltas


def test_a_later_penalty_replaces_the_corrected_points(match, owner):
    hand = hand_of(match, *MISSED_PENG)
    correct(owner, match, hand, [3, -1, -1, -1], winner=0)
    assert hands_of(match).get().winner == 0

    record(match, {"type": "penalty", "seat": 1, "foul": "missed_peng"})

    after = hands_of(match).get()
    assert (after.outcome, after.winner, after.deltas[1] < 0) == ("foul", None, True)


def test_a_foul_goes_with_the_player_who_sat_in_another_seat(match, owner):
    hand = hand_of(match, *MISSED_PENG, {"type": "penalty", "seat": 1, "foul": "missed_peng"})
    people = {"one": match.people[1], "other": match.people[2]}

    accepting(owner, url("mend_seats", match.stream), hands=[hand], reason="swapped", **people)

    [foul] = hands_of(match).get().fouls
    assert (foul["seat"], foul["penalised"]) == (2, True)
    assert fresh(match).totals[2] < 0
    assert_rebuilds()


def test_the_api_moves_the_win_with_the_points(match, owner):
    path = f"matches/{match.stream}/hands/{hand_of(match, POINTS)}/correct/"

    api(owner, "POST", path, {"deltas": [-1, -1, 3, -1], "reason": "misread"})

    assert hands_of(match).get().winner == 2


def test_a_correction_is_no_ordinary_move(match, owner):
    hand_of(match, POINTS)
    event = {"type": "correction", "deltas": [0, 0, 0, 0]}

    answer = api(owner, "POST", f"matches/{match.stream}/moves/", {"event": event})

    assert (answer.status_code, answer.json()["code"]) == (400, "no_reason")


@pytest.mark.parametrize(
    ("old", "new", "named", "winner"),
    [
        ([10, -6, 2, -6], [2, -6, 10, -6], None, 2),
        ([10, -6, 2, -6], [2, -6, 10, -6], 0, 2),
        ([10, -6, 2, -6], [12, -7, 2, -7], None, 0),
        ([10, -6, 2, -6], [1, 5, 0, -6], None, 1),
        ([10, -6, 2, -6], [1, 5, 0, -6], 0, 0),
        ([10, -6, 2, -6], [10, 2, -6, -6], 1, 1),
        ([10, -6, 2, -6], [0, 0, 0, 0], None, None),
        ([2, 6, -4, -4], [3, 7, -5, -5], None, 0),
    ],
)
def test_who_has_won_after_a_correction_of_seat_0s_win(old, new, named, winner):
    assert winner_after(0, old, {"deltas": new, "winner": named}) == winner


def test_points_that_do_not_add_up_are_refused_and_kept(match, owner):
    page = submit(
        owner, url("correct", match.stream, hand_of(match, POINTS)), reason="x", points0=7
    )

    assert (page.status_code, page.context["form"]["points0"].value()) == (400, "7")
    assert fresh(match).totals == POINTS["deltas"]


def test_untouched_points_are_not_called_corrected(match, owner):
    tab = Tab(owner, url("correct", match.stream, hand_of(match, POINTS)))

    untouched = tab.send(reason="misread").response
    twice = [tab.send(reason="misread", points0="4", points1="-2").response for _ in range(2)]

    assert (untouched.status_code, "Nothing was changed" in text_of(untouched)) == (400, True)
    assert [page.status_code for page in twice] == [200, 200]
