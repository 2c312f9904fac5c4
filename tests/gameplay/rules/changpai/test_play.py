"""Seat 0 deals, so seat 3 is the small hand. A hand is unseen unless the deal gives it."""

import pytest

from tests.gameplay.rules.scripts import judged, play, refusal

GAME = "changpai"
# 17 cards that wait for a 26, 35 or 44, with 15 tuo of their own.
WAITING = "11 66 11 66 13 46 13 46 14 45 14 45 16 34 12 56 33"
WITH_A_SET = WAITING.replace("16 34", "11 34")
# It waits for a seven.
SMALL = "12 56 11 66 16"
SMALL_WINS = f"0 discard 25; 3 win; 3 reveal {SMALL};"
# Seat 1 takes a set by che, and a card with it.
CHE = "0 discard 55; 1 che 55;"
# After seat 1's discard, this brings the turn round to seat 0's flip.
ROUND = "2 flip 23; 3 steal ?; 3 discard 36;"


def deal(**hands):
    return {"type": "deal", "dealer": 0, "hands": [hands.get(f"s{seat}") for seat in range(4)]}


def fouls(*scripts, **options):
    return [(foul.seat, foul.code) for foul in judged(GAME, *scripts, **options).fouls]


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("1 discard 55", "out_of_turn"),
        ("1 win", "out_of_turn"),
        ("0 dang", "no_dang"),
        ("0 steal ?", "out_of_turn"),
        ("0 lay ? ?", "no_set"),
        ("0 lay 55 55 46", "no_set"),
        ("0 lay ? ? ?; 0 discard 55", "out_of_turn"),
        ("0 lay ? ? ? ?; 0 steal ?; 0 win", "out_of_turn"),
        ("2 lay ? ? ?; 2 steal ?; 1 lay ? ? ?", "out_of_turn"),
        ("0 hua ?", "no_set"),
        ("0 zhao 55", "out_of_turn"),
        ("0 discard ?", "bad_value"),
        ("0 discard 55; 0 win", "own_discard"),
        ("0 discard 55; 0 che 55", "own_discard"),
        ("0 discard 55; 1 che 46", "wrong_card"),
        ("0 discard 55; 2 flip 46", "out_of_turn"),
        ("0 discard 55; 2 chi 55 / 13", "out_of_turn"),
        ("0 discard 55; 1 chi 55 / 14", "no_group"),
        ("0 discard 55; 1 chi 55 / 13; 1 win", "out_of_turn"),
        ("0 discard 55; 1 flip 46; 2 flip 23; 3 chi 23 / 36", "small_hand"),
        ("0 discard 55; 1 flip 46; 2 flip 23; 3 flip 36", "out_of_turn"),
        ("0 discard 55; exhausted", "out_of_turn"),
        (CHE + "1 steal 55; 1 zhao 55; 1 hua 55; 1 steal 55", "fifth_copy"),
        (CHE + "1 steal 11; 1 zhao 56", "wrong_card"),
        (CHE + "1 steal 11; 1 zhao 66; 1 zhao 11", "out_of_turn"),
        (CHE + "1 steal 11; 1 hua 11", "no_set"),
        (CHE + "1 steal ?; 1 discard 55; 2 hua 55", "out_of_turn"),
        (f"3 reveal {SMALL}; 3 lay ? ? ?", "not_held"),
        (f"3 reveal {SMALL}; 0 discard 55; 3 che 55", "not_held"),
        (f"3 reveal {SMALL}; 3 reveal 12 56 11 66 25", "contradiction"),
        ("3 reveal 12 56", "wrong_count"),
        ("3 lay ? ? ?; 3 steal ?; 3 reveal 12 56 11 / 55 55", "wrong_count"),
        ("3 lay ? ? ?; 3 steal ?; 3 reveal 12 56 11 / 55 55 46", "contradiction"),
        ("3 lay ? ? ?; 3 steal ?; 3 reveal 12 56 11 / 55 55 55 66", "contradiction"),
        (SMALL_WINS + "1 flip 55", "hand_over"),
        ("2 penalty miscount; deal 0", "wrong_dealer"),
        ("result 0 0 0 0; result 0 0 0 0; 2 penalty other; deal 0", "wrong_dealer"),
    ],
)
def test_an_impossible_move_is_refused(script, code):
    assert refusal(GAME, "deal 0", script) == code


def test_the_deal_is_counted():
    assert refusal(GAME, deal(s0=WAITING)) == "wrong_count"
    assert refusal(GAME, deal() | {"stock": SMALL}) == "wrong_count"
    assert refusal(GAME, deal(s1=WITH_A_SET, s2=WITH_A_SET)) == "fifth_copy"


def test_a_known_stock_gives_its_own_cards():
    stock = " ".join(card for card in ("22", "23", "24", "25", "26", "35", "36") for _ in range(4))
    dealt = deal() | {"stock": stock[:-3]}

    assert refusal(GAME, dealt, "0 discard 55; 1 flip 23") == "wrong_draw"
    assert refusal(GAME, dealt, CHE + f"1 steal ?; 1 reveal {WAITING[:-3]}") == "contradiction"


def test_a_claim_must_leave_a_card_to_discard():
    sets = "1 lay ? ? ?; 1 steal ?;" * 8

    assert refusal(GAME, "deal 0", sets, "0 discard 55; 1 chi 55 / 13") == "nothing_to_discard"


@pytest.mark.parametrize("last", ["", "0 che {0};"], ids=["a flip is due", "a steal is due"])
def test_the_hand_is_exhausted_when_the_stock_is_empty(last):
    cards = iter([f"{low}{high}" for low in range(1, 7) for high in range(low, 7)] * 2)
    script = f"0 discard {next(cards)};"
    for seat in [1, 2, 3, 0] * 6 + [1, 2, 3]:
        card = next(cards)
        script += f"3 steal ?; 3 discard {card};" if seat == 3 else f"{seat} flip {card};"

    assert judged(GAME, "deal 0", script, last.format(card), "exhausted")[:2] == (
        "exhausted",
        (0,) * 4,
    )
    assert refusal(GAME, "deal 0", script, "0 flip 66") == "out_of_turn"


def test_a_win_is_pending_until_the_hand_and_its_sets_are_named():
    script = "deal 0; 3 lay ? ? ?; 3 steal ?; 0 discard 34; 3 win;"

    assert judged(GAME, script)[:3] == ("pending", (0, 0, 0, 0), 3)
    assert judged(GAME, script, "3 reveal 22 46 25").outcome == "pending"
    for face_down in ("13 13 13", "13 13 13 22", "13 13 13 ?"):
        assert judged(GAME, script, f"3 reveal 22 46 25 / {face_down}").deltas == (
            -16,
            -16,
            -16,
            48,
        )


@pytest.mark.parametrize("reveal", ["22 46 25 34", "22 46 25 / 34"])
def test_a_stolen_winning_card_is_revealed_in_the_hand_or_as_face_down(reveal):
    verdict = judged(GAME, f"deal 0; 0 discard 13; 3 che 13; 3 steal ?; 3 win; 3 reveal {reveal}")

    assert verdict[:3] == ("win", (-16, -16, -16, 48), 3)


def test_the_dealer_may_win_on_the_deal():
    assert judged(GAME, deal(s0=f"{WAITING} 44"), "0 win", min_tuo=16).deltas == (3, -1, -1, -1)


def test_a_seat_may_win_after_declining_on_a_passed_card_and_on_a_third_copy():
    script = "0 discard 16; 1 flip 16; 3 win"

    assert judged(GAME, deal(s3="16 16 34 11 66"), script)[:3] == ("win", (-1, -1, -1, 3), 3)


@pytest.mark.parametrize(
    ("holder", "discarder_pays", "deltas"),
    [
        (3, False, (-2, -2, -2, 6)),
        (1, False, (-1, -2, -1, 4)),
        (1, True, (-4, 0, 0, 4)),
        (3, True, (-6, 0, 0, 6)),
    ],
)
def test_the_marker_doubles_shares_whoever_gives_them(holder, discarder_pays, deltas):
    options = {"dang": "offered", "discarder_pays": discarder_pays}

    assert judged(GAME, f"deal 0; {holder} dang", SMALL_WINS, **options).deltas == deltas


def test_a_flipped_card_has_no_discarder():
    script = "0 discard 55; 1 flip 25; 3 win"

    assert judged(GAME, deal(s3=SMALL), script, discarder_pays=True).deltas == (-1, -1, -1, 3)


def test_the_marker_comes_first_and_a_refused_one_means_new_cards():
    paired = deal(s3="55 55 12 13 14")
    replay = play(GAME, paired, "redeal; 2 dang", SMALL_WINS, dang="offered")

    assert [hand.verdict().deltas for hand in replay.hands] == [(-1, -1, -2, 4)]
    assert refusal(GAME, paired, "0 discard 55", dang="offered") == "out_of_turn"
    assert refusal(GAME, paired, "0 dang; 1 dang", dang="offered") == "out_of_turn"
    assert refusal(GAME, paired, "redeal", dang="forced") == "forced_dang"
    assert judged(GAME, deal(s3=SMALL), "redeal", dang="forced").outcome == "unfinished"


def test_a_hidden_set_shows_when_play_leaves_its_seat():
    assert judged(GAME, deal(s1=WITH_A_SET), "0 discard 55").fouls == ((3, 1, "hidden_set"),)
    assert fouls(deal(s1=WITH_A_SET), "2 lay ? ? ?") == [(1, "hidden_set")]
    assert fouls(deal(s1=WITH_A_SET), "1 lay 11 11 11; 1 steal 22; 0 discard 55") == []
    assert judged(GAME, "deal 0; 0 discard 55", f"1 reveal {WITH_A_SET}").fouls == (
        (3, 1, "hidden_set"),
    )


def test_a_stolen_fourth_card_needs_a_zhao_and_a_hua():
    stolen = "deal 0;" + CHE + "1 steal 55;"

    assert fouls(stolen, "1 zhao 55; 1 hua 55; 1 steal ?; 1 discard 22") == []
    assert fouls(stolen, "1 hua 55") == [(1, "missed_zhao")]
    assert fouls(stolen, "1 zhao 55; 1 discard 22") == [(1, "missed_hua")]


def test_stealing_an_eaten_kind_needs_a_zhao_which_shows_only_if_the_steal_is_known():
    script = "deal 0; 0 discard 55; 1 chi 55 / 22; 1 discard 15; 2 flip 35; 1 che 35; 1 steal ?;"
    script += "1 discard 55;"
    hand = WAITING[:-12]

    assert fouls(script, f"1 reveal {hand}") == []
    assert fouls(script, f"1 reveal {hand} / 55") == [(1, "missed_zhao")]
    assert fouls(script.replace("steal ?", "steal 55; 1 zhao 55")) == []


@pytest.mark.parametrize(
    ("before", "stale"),
    [
        # It could have eaten the card, and flipped instead.
        ("0 discard 55; 1 flip 24;" + ROUND, True),
        # It let its own flip go.
        ("0 discard 24; 1 flip 55;" + ROUND, True),
        # The flipper ate first.
        (
            "0 discard 24; 1 flip 26;"
            + ROUND
            + "0 flip 55; 0 chi 55 / 22; 0 discard 15; 1 flip 35;"
            + ROUND,
            False,
        ),
        # Its turn to eat never came.
        ("0 discard 24; 1 flip 26; 2 flip 55; 3 steal ?; 3 discard 36;", False),
    ],
)
def test_a_card_is_passed_only_by_a_seat_whose_turn_to_eat_it_came(before, stale):
    script = before + "0 flip 55; 1 chi 55 / 13"

    assert fouls(deal(s1=WAITING), script) == fouls("deal 0", script) == [(1, "stale_chi")] * stale


def test_a_discarded_kind_is_passed_even_if_che_takes_it():
    script = "deal 0; 0 discard 55; 2 che 55; 2 steal ?; 2 discard 23; 3 steal ?; 3 discard 55;"

    assert fouls(script, "0 chi 55 / 13") == [(0, "stale_chi")]


def test_a_zhao_lifts_the_bar_on_chi_for_one_appearance():
    passed = (
        "deal 0; 0 discard 55; 1 flip 35; 0 che 35; 0 steal 13; 0 zhao 55; 0 discard 24; 1 flip 26;"
    )
    next_time = "2 flip 23; 3 steal ?; 3 discard 55;"

    assert fouls(passed, next_time, "0 chi 55 / 13") == []
    assert fouls(passed, next_time, "0 flip 55; 0 chi 55 / 13") == [(0, "stale_chi")]


def test_a_kind_that_has_gone_by_is_barred_for_che_until_a_zhao():
    gone = "deal 0; 0 discard 55; 1 flip 35; 2 che 35; 2 steal 55;"
    again = "2 discard 23; 3 steal ?; 3 discard 55; 2 che 55"

    assert fouls(gone, again) == [(2, "stale_che")]
    assert fouls(gone, "2 zhao 55", again) == []


@pytest.mark.parametrize(
    ("script", "why"),
    [
        (f"0 discard 55; 3 win; 3 reveal {SMALL}", "Without a partner"),
        ("0 discard 25; 3 win; 3 reveal 12 56 23 36 16", "needs 5 tuo"),
        ("0 discard 25; 3 win; 3 reveal 16 16 16 34 34", "had fouled"),
    ],
)
def test_a_false_win_ends_the_hand_by_itself_and_the_offender_deals(script, why):
    hand = play(GAME, "deal 0", script).hands[0]
    verdict = hand.verdict()

    assert (verdict.outcome, verdict.deltas) == ("foul", (4, 4, 4, -12))
    assert verdict.fouls[-1] == (4, 3, "false_win")
    assert why in verdict.remark.say()
    assert hand.succession().dealer == 3


def test_a_penalty_may_cost_four_fan():
    assert judged(GAME, "deal 0; 1 penalty miscount", foul="four_fan").deltas == (32, -96, 32, 32)


def test_a_forfeit_waits_for_the_offenders_next_win():
    win = "deal 0;" + SMALL_WINS
    scripts = ("deal 0; 3 penalty other; deal 3; result 0 0 0 0; result 1 -1 0 0", win, win)
    verdicts = [hand.verdict() for hand in play(GAME, *scripts, foul="forfeit_win").hands]

    assert [(each.outcome, each.deltas[3]) for each in verdicts] == [
        ("foul", 0),
        ("entered", 0),
        ("entered", 0),
        ("win", 0),
        ("win", 3),
    ]


def test_an_open_seat_is_shown_what_it_waits_for():
    seat = play(GAME, deal(s3=SMALL)).hands[0].view([3]).seats[3]

    assert [wait.card for wait in seat.waiting] == ["16", "25", "34"]
