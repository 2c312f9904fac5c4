import pytest

from tests.gameplay.rules.scripts import judged, play, refusal, tricks

# Seat 0 takes seven stacks, with no bonus.
SEVEN = ("0:55 55", "0:33 33", "0:22 22", "0:56")
SWEEP = tricks(*SEVEN, "0:56")
PLAIN = tricks("0:56", "0:15 15, 1:16 16", "1:46 46", "1:22 22, 3:33 33", "3:55")


def deltas(*scripts, **table):
    return judged("tiengow", *scripts, **table).deltas


@pytest.mark.parametrize(
    ("lead", "answer"),
    [
        ("15", "16"),
        ("14", "24"),
        ("24", "25"),
        ("56 56", "22 22"),
        ("14 23", "45 36"),
        ("13 23", "44 34"),
        ("11 11 35", "66 66 45"),
        ("44 34 25", "11 35 26"),
        ("13 13 14 23", "66 66 45 36"),
    ],
)
def test_a_higher_combination_of_the_same_kind_takes_the_trick(lead, answer):
    hand = play("tiengow", "deal 0", tricks(f"0:{lead}, 2:{answer}")).hands[0]

    assert (hand.stacks, hand.due()) == ([0, 0, len(lead.split()), 0], ("play", 2))


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("0 play 12; 1 play 66", "too_low"),
        ("0 play 15; 1 play 45", "too_low"),
        ("0 play 45; 1 play 36", "too_low"),
        ("0 play 55; 1 play 66 66", "too_low"),
        ("0 play 14 23; 1 play 66 66", "too_low"),
        ("0 play 13 13; 1 play 66 45", "too_low"),
        ("0 play 11 11 35; 1 play 66 45 36", "too_low"),
        ("0 play 12 24; 1 play 66 66", "too_low"),
        ("0 play 14 23; 1 play 12 24", "too_low"),
        ("0 play 66 35", "no_combination"),
        ("0 play 55 46", "no_combination"),
        ("1 play 66", "out_of_turn"),
        ("0 fold ?", "must_lead"),
        ("0 play 55 55; 1 fold ?", "wrong_count"),
        (tricks(*SEVEN) + "0 play 56; 1 play 66", "must_fold"),
        (tricks(*SEVEN) + "0 play 66 66", "not_held"),
        (SWEEP + "0 play 66", "hand_over"),
        (PLAIN + "deal 0", "wrong_dealer"),
        ("0 play 66; deal 0", "hand_in_progress"),
    ],
)
def test_an_impossible_move_is_refused(script, code):
    assert refusal("tiengow", "deal 0", script) == code


def test_the_plain_hand_of_the_rules_page():
    assert deltas("deal 0", PLAIN) == (-6, 0, -5, 11)


def test_the_bonus_and_two_factors_of_the_rules_page():
    deal = {"type": "deal", "dealer": 0, "carry": {"run": 1}}
    script = tricks("0:66", "0:15, 1:16", "1:11 11 35 26", "1:22, 3:33", "3:12")

    assert deltas(deal, script) == (-30, 21, -14, 23)


def test_whoever_leads_the_three_into_the_six_gives_every_share():
    script = tricks("0:66 66", "0:15, 1:16", "1:22, 3:33", "3:56, 2:55", "2:44 44", "2:12, 3:24")

    assert deltas("deal 0", script) == (0, 0, -32, 32)


def test_an_excess_is_never_multiplied_and_a_seat_with_no_stack_may_take_a_last_pair():
    script = tricks(*SEVEN[:3], "0:13 14, 1:66 45")

    assert deltas("deal 0", script) == (2, 8, -5, -5)


@pytest.mark.parametrize(
    ("script", "multiplier"),
    [
        (tricks("0:15 15, 1:16 16", "1:55 55", "1:33 33, 0:44 44", "0:12 24"), 2),
        (tricks("0:15 15, 1:16 16", "1:55 55, 0:44 44", "0:66 66 45 36"), 4),
        (tricks(*SEVEN, "0:11"), 2),
        (tricks(*SEVEN, "0:66"), 4),
        (tricks(*SEVEN, "0:36"), 4),
        (tricks(*SEVEN, "0:12"), 2 * 2),
        (tricks(*SEVEN[:3], "0:56 56"), 4),
        (tricks(*SEVEN[:3], "0:12 24"), 2 * 4),
        (tricks(*SEVEN[:2], "0:44 44 34 25"), 4 * 4),
    ],
)
def test_the_last_trick_and_a_sweep_multiply_and_bring_no_bonus(script, multiplier):
    verdict = judged("tiengow", "deal 0", script)

    assert verdict.as_json()["multiplier"] == multiplier
    assert verdict.deltas[3] == -5 * 2 * multiplier


def test_the_supreme_brings_a_bonus_that_only_the_dealer_multiplies():
    script = tricks("0:15, 1:16", "1:12 24", "1:55 55", "1:22 22, 2:33 33", "2:56")

    assert deltas("deal 0", script) == (-4 - 10, 8 + 1, -2 + 14, -2 - 5)


def test_the_dealers_run_grows_with_each_win_stands_at_a_penalty_and_ends_at_a_result():
    hand = "deal 0;" + SWEEP
    replay = play("tiengow", hand, hand, hand, "1 penalty other", hand, "result 0 0 0 0", hand)

    assert [each.verdict().deltas[3] for each in replay.hands] == [-20, -30, 4, -40, 0, -20]


def test_a_penalty_cancels_the_bonuses():
    script = tricks("0:12 24") + "0 penalty other"

    assert deltas("deal 0", script) == (-12, 4, 4, 4)
    assert deltas("deal 0", script, foul_points=1) == (-3, 1, 1, 1)


def test_three_seats_hold_ten_tiles_and_count_from_five():
    pairs = ("0:55 55", "0:33 33", "0:22 22")
    shared = tricks(*pairs, "0:15 15, 1:16 16", "1:46 46", seats=3)
    sweep = tricks(*pairs, "0:15 15", "0:46 46", seats=3)

    assert deltas("deal 0", shared, seats=3) == (1, 5, -6)
    assert deltas("deal 0", sweep, seats=3) == (96, -48, -48)
    assert refusal("tiengow", "deal 0; 0 play 12", seats=3) == "left_out"
