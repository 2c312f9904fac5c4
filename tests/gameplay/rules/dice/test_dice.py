from itertools import pairwise

import pytest

from tests.gameplay.rules.scripts import judged, play, refusal

NO_COUNT = "{0} roll 146; {0} roll 235; {0} roll 346;"
ORDER = "456 666 555 444 333 222 111 116 566 224 355 244 166 123"


@pytest.mark.parametrize(("higher", "lower"), list(pairwise(ORDER.split())))
def test_rolls_rank_in_order(higher, lower):
    assert judged("dice", f"deal 0; 0 roll {lower}; 1 roll {higher}", seats=2).deltas == (-1, 1)


def test_the_example_of_the_rules_page():
    script = "deal 0; 0 roll 135; 0 roll 224; 1 roll 333; 2 roll 455; 3 roll 266;"
    hand = play("dice", script, NO_COUNT.format(4), seats=5).hands[0]

    assert hand.verdict()[:3] == ("settled", (1, 1, 0, -1, -1), None)
    assert hand.succession().dealer == 1


def test_one_two_three_is_level_with_no_count():
    assert judged("dice", "deal 1; 1 roll ３ ２ １", NO_COUNT.format(0), seats=2).deltas == (0, 0)


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("1 roll 456", "out_of_turn"),
        ("0 roll 123; 0 roll 456", "out_of_turn"),
        ("0 roll 135; 1 roll 456", "out_of_turn"),
        (NO_COUNT.format(0) + "0 roll 456", "out_of_turn"),
        ("0 roll 45", "wrong_count"),
        ("0 roll 457", "unknown_card"),
        ("0 reveal 456", "wrong_count"),
        ("0 roll 111; 1 roll 111; 0 roll 111", "hand_over"),
        ("0 roll 111; 1 roll 111; deal 0", "wrong_dealer"),
        ("1 penalty other; deal 1", "wrong_dealer"),
    ],
)
def test_an_impossible_move_is_refused(script, code):
    assert refusal("dice", "deal 0", script, seats=2) == code


def test_a_foul_costs_one_to_each_seat_unless_the_table_says_more():
    assert judged("dice", "deal 0; 4 penalty other", seats=5).deltas == (1, 1, 1, 1, -4)
    assert judged("dice", "result 0 0; 0 penalty other", seats=2, foul_points=3).deltas == (-3, 3)
