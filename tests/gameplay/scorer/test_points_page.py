"""The page for points, left open while somebody else changes the table."""

from gameplay.desk.seats import mend_seats
from gameplay.matches import queries
from tests.factories import record, system
from tests.gameplay.desk.scenes import DEAL
from tests.gameplay.rules.daer.scripts import moves
from tests.tabs import Tab
from tests.web import text_of, url


def points_of(match):
    return [(hand.deltas, hand.winner) for hand in queries.hands_of(match)]


def as_shown(page):
    return {box.name: box.value() or "" for box in page.context["form"]}


def test_points_follow_their_player_to_a_corrected_seat(match, referee):
    address = url("points", match.stream)
    opened = as_shown(referee.get(address))
    mend_seats(system(), match.stream, *match.people[:2], [], "wrong chairs")

    stopped = referee.post(address, opened | {"points0": "14", "points2": "-14", "winner": "0"})
    assert (stopped.status_code, points_of(match)) == (409, [])
    referee.post(address, as_shown(stopped))

    assert points_of(match) == [([0, 14, -14, 0], 1)]


def test_points_settle_a_hand_that_waits_for_its_reveal_as_on_the_pad(match, referee):
    record(match, DEAL, *moves("0 discard 十; 1 win"))
    tab = Tab(referee, url("points", match.stream))

    tab.send("Record", points0="-2", points1="2")

    assert "Hand 2" not in text_of(tab.response)
    assert points_of(match) == [([-2, 2, 0, 0], None)]
