"""A ruling's form that is open while the seats are corrected keeps to the player it named."""

import pytest

from clubs.queries import names_of
from gameplay.appeals.commands import appeals_in
from gameplay.desk.seats import mend_seats
from gameplay.matches.queries import hands_of
from tests.factories import system
from tests.gameplay.desk.scenes import DEAL, POINTS, fresh, hand_of
from tests.tabs import Tab
from tests.web import url


@pytest.fixture
def left_open(match, referee):
    def open_then_exchange_the_first_two(page):
        tab = Tab(referee, url(page, match.stream, hand_of(match, DEAL, POINTS)))
        mend_seats(system(), match.stream, *match.people[:2], [], "wrong chairs")
        return tab

    return open_then_exchange_the_first_two


def test_corrected_points(match, left_open):
    stopped = left_open("correct").send(points0="14", points2="-12", winner="0", reason="misread")
    assert (stopped.response.status_code, fresh(match).totals) == (409, POINTS["deltas"])

    stopped.send()

    hand = hands_of(match).get()
    assert (hand.deltas, hand.winner) == ([-1, 14, -12, -1], 1)


def test_an_appeal(match, left_open):
    left_open("file_appeal").send(seat="0", text="I called peng").send()

    assert [appeal.name for appeal in appeals_in(fresh(match))] == [names_of(match.people)[0]]


def test_the_dealer_of_a_hand_that_is_recorded_again(left_open):
    assert left_open("record_again").send(dealer="1", reason="went wrong").box("dealer") == "0"
