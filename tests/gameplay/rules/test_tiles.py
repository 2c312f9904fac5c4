"""What the domino games share: the tiles, the deal and the reveals."""

import re

import pytest

from gameplay.rules.dominoes.pictures import picture
from gameplay.rules.pips.drawing import RED
from gameplay.rules.pips.faces import spell
from tests.gameplay.rules.scripts import judged, play, refusal

FIRST = "66 66 11 11 44 44 13 13"
DEAL = {"type": "deal", "dealer": 0, "hands": [FIRST, None, None, None]}
TRICK = "0 play 66; 1 fold ?; 2 fold ?; 3 fold 15;"
SEVEN = "55 55 33 33 22 22 56"


def test_a_tile_is_typed_either_way_round_and_on_any_keyboard():
    assert spell("２１，６6、 ？ 43") == "12 66 ? 34"


@pytest.mark.parametrize(
    ("tile", "pips", "red"), [("66", 12, 6), ("11", 2, 2), ("46", 10, 4), ("23", 5, 0)]
)
def test_ones_and_fours_are_red_and_half_the_double_six(tile, pips, red):
    inks = re.findall(r'<circle[^>]*fill="(#\w+)"', picture(tile))

    assert (len(inks), inks.count(RED)) == (pips, red)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"hands": ["66", None, None, None]}, "wrong_count"),
        ({"hands": [FIRST, FIRST, None, None]}, "extra_copy"),
        ({"hands": [FIRST.replace("13", "?"), None, None, None]}, "bad_value"),
        ({"hands": [FIRST.replace("13", "17"), None, None, None]}, "unknown_card"),
        ({"carry": {"run": "two"}}, "bad_value"),
        ({"carry": {"run": -1}}, "bad_value"),
    ],
)
def test_an_impossible_deal_is_refused(change, code):
    assert refusal("tiengow", DEAL | change) == code


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("0 play 55", "not_held"),
        ("0 play ?", "bad_value"),
        ("0 play 13; 1 play 66", "extra_copy"),
        (f"{TRICK} 1 reveal {SEVEN} 56", "wrong_count"),
        (f"{TRICK} 1 reveal {SEVEN} / 56 46", "wrong_count"),
        (f"{TRICK} 1 reveal {SEVEN} / 55", "extra_copy"),
        (f"{TRICK} 0 reveal {SEVEN}", "contradiction"),
        (f"{TRICK} 1 reveal {SEVEN} / 56; 1 reveal {SEVEN} / 46", "contradiction"),
        (f"{TRICK} 1 reveal {SEVEN}; 0 play 66; 1 fold 46", "not_held"),
        (
            f"{TRICK} 1 reveal {SEVEN}; 0 play 66; 1 fold ?; 1 reveal {SEVEN[:-3]} / 46 46",
            "contradiction",
        ),
    ],
)
def test_what_the_tiles_rule_out_is_refused(script, code):
    assert refusal("tiengow", DEAL, script) == code


@pytest.mark.parametrize("face_down", ["56", "46 56"])
def test_a_second_reveal_names_the_new_folds_or_all_of_them(face_down):
    script = (
        f"{TRICK} 1 reveal {SEVEN} / 46; 0 play 66; 1 fold ?; 1 reveal {SEVEN[:-3]} / {face_down}"
    )

    assert play("tiengow", DEAL, script).hands[0].opening()["hands"][1] == f"{SEVEN} 46"


def test_the_tiles_left_over_are_checked_too():
    deal = {"type": "deal", "dealer": 0, "stock": "12 24"}

    assert judged("jielong", deal, "0 play 66 / 6", seats=3).outcome == "unfinished"
    assert refusal("jielong", deal, "0 play 12 / 1", seats=3) == "extra_copy"
    assert refusal("jielong", deal) == "wrong_count"
