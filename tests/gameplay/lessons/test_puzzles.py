"""A puzzle a day."""

import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from gameplay.bots.levels import advise
from gameplay.bots.positions import read_position
from gameplay.lessons import days
from gameplay.lessons.puzzles import FEWEST_CHOICES, MARGIN, puzzle_of
from gameplay.rules.chance import Chance
from gameplay.rules.observation import observation_of
from gameplay.rules.registry import rules_for
from tests.gameplay.lessons.test_pages import ENGLISH, data_in

TODAY = date(2027, 3, 5)


@pytest.fixture
def clock(monkeypatch):
    """Five minutes before midnight in the site's time zone."""
    now = [datetime(2027, 3, 5, 15, 55, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


def cards_by_worth(day=TODAY):
    return [each.move["card"] for each in puzzle_of("daer", 3, day).advice]


def test_for_decades_each_day_has_its_own_position_with_one_clearly_best_card():
    puzzles = [puzzle_of("daer", 3, TODAY + timedelta(2000 * n)) for n in range(5)]

    assert len({str(puzzle.events) for puzzle in puzzles}) == 5
    for seat, events, (best, *others) in puzzles:
        seen = observation_of(rules_for("daer", None, 3), events, seat)
        assert "stock" not in events[0]
        assert sum(map(bool, events[0]["hands"])) == 1
        assert len(seen.choices()) == len(others) + 1 >= FEWEST_CHOICES
        assert all(best.points - each.points > each.error + MARGIN - 0.005 for each in others)
        assert all(each.mistake and each.reason for each in others)
        assert "it waits for" in best.reason.say()
        assert advise(seen, "steady", Chance(""))[0].move == best.move


def test_another_process_finds_the_same_puzzle():
    program = (
        "import datetime; from gameplay.lessons.puzzles import puzzle_of;"
        f"print(ascii(puzzle_of('daer', 3, {TODAY!r})))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}

    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)

    assert printed.strip() == ascii(puzzle_of("daer", 3, TODAY))


def test_the_question_holds_no_answer(stranger, clock):
    page = stranger.get("/puzzle/daer/", headers=ENGLISH)

    offered = [each["move"]["card"] for each in data_in(page, "puzzle")["decision"]["choices"]]
    assert offered == sorted(cards_by_worth(), key=rules_for("daer", None, 3).game.kinds.index)
    assert "discarding" not in page.text.lower()


def test_an_answer_is_judged_and_every_card_is_compared(stranger, clock):
    best, second, *_ = cards = cards_by_worth()

    right, wrong, shown = (
        stranger.get("/puzzle/daer/answer/", {"card": card}, headers=ENGLISH).text
        for card in (best, second, "")
    )

    assert "That’s the one!" in right
    assert "There is a better card" in wrong
    assert 'data-outcome=""' in shown
    for page in (right, wrong, shown):
        assert all(f"discarding {card}:" in strip_tags(page) for card in cards)


def test_the_puzzle_changes_at_the_sites_midnight(stranger, clock):
    before = data_in(stranger.get("/puzzle/daer/"), "puzzle")
    assert stranger.get("/puzzle/daer/", {"day": "2027-03-06"}).status_code == 404

    clock[0] += timedelta(minutes=10)

    assert data_in(stranger.get("/puzzle/daer/"), "puzzle")["hand"] != before["hand"]
    assert data_in(stranger.get("/puzzle/daer/", {"day": "2027-03-05"}), "puzzle") == before
    assert stranger.get("/puzzle/daer/", {"day": "2027-03-06"}).status_code == 200


@pytest.mark.parametrize("address", ["/puzzle/daer/", "/puzzle/daer/answer/"])
@pytest.mark.parametrize(
    ("day", "status", "said"),
    [
        ("2026-03-05", 200, "The next day"),
        ("2026-03-04", 404, "from 2026-03-05 to today, 2027-03-05"),
        ("2027-03-06", 404, "from 2026-03-05 to today, 2027-03-05"),
        ("<i>soon", 400, "“&lt;i&gt;soon” is not a day"),
    ],
)
def test_only_the_last_year_can_be_reached(stranger, clock, address, day, status, said):
    page = stranger.get(address, {"day": day}, headers=ENGLISH)

    assert page.status_code == status
    assert said in page.text


def test_a_card_that_is_no_choice_is_refused(stranger, clock):
    page = stranger.get("/puzzle/daer/answer/", {"card": "王"}, headers=ENGLISH)

    assert page.status_code == 400
    assert "“王” is not one of this puzzle’s choices" in page.text


def test_a_day_is_searched_once_and_by_a_child(stranger, clock, monkeypatch):
    calls, in_child = [], days.in_child
    monkeypatch.setattr(days, "in_child", lambda *given: calls.append(given) or in_child(*given))

    for address in ("/puzzle/daer/", "/puzzle/daer/?day=2027-03-05", "/puzzle/daer/answer/"):
        assert stranger.get(address).status_code == 200

    assert len(calls) == 1


def test_a_program_gets_the_position_and_the_advice_on_it(stranger, clock):
    position = stranger.get("/api/v1/puzzle/daer/").json()
    answer = stranger.get("/api/v1/puzzle/daer/answer/", headers=ENGLISH).json()

    assert position["day"] == "2027-03-05"
    assert answer == read_position(position).as_json(str)
    assert stranger.get("/api/v1/puzzle/daer/answer/", {"day": "2027-03-06"}).status_code == 400
