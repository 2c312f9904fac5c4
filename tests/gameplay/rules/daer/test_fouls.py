"""Each foul, at the line that proves it."""

import pytest

from tests.gameplay.rules.daer.scripts import WAITING, exhausting, fouls, played, watched

ZHAO_WITH_A_LONG = "1 long 玖; 0 discard 一; 1 zhao 一"


@pytest.mark.parametrize(
    ("script", "hold", "expected"),
    [
        ("0 discard 一", {1: "一一"}, []),
        ("0 discard 一; 1 draw 九", {1: "一一"}, [(4, 1, "missed_peng")]),
        ("0 discard 一; 1 draw 九", {1: "一一一"}, [(4, 1, "missed_zhao")]),
        ("0 discard 九; 1 draw 一; 0 draw 八", {1: "一一"}, [(5, 1, "missed_peng")]),
        ("0 discard 一; 1 chi 一 一一壹 一二三", {}, [(4, 1, "missed_peng")]),
        ("0 discard 一", {1: "玖玖玖玖"}, [(3, 1, "hidden_long")]),
        ("0 discard 一; 1 long 玖; 1 peng 一", {}, [(3, 1, "hidden_long")]),
        ("0 discard 一", {0: "一一一"}, [(3, 0, "broken_set")]),
        ("0 discard 一", {0: "一一一一"}, [(3, 0, "broken_set"), (3, 0, "hidden_long")]),
        ("0 discard 一; 1 peng 一", {1: "一一一"}, [(4, 1, "broken_set")]),
        ("0 discard 一; 1 chi 一 一二三", {1: "三三三"}, [(4, 1, "broken_set")]),
        ("0 discard 一; 1 chi 一 一二三", {1: "一"}, [(4, 1, "burnt_bi")]),
        ("0 discard 一; 1 chi 一 一二三 一壹壹", {}, []),
        ("0 discard 一; 1 chi 一 一一壹", {}, []),
        (f"{ZHAO_WITH_A_LONG}; 1 discard 八", {}, [(6, 1, "wrong_discard")]),
        (f"{ZHAO_WITH_A_LONG}; 0 draw 八", {}, []),
        ("0 discard 一; 1 zhao 一; 1 discard 八", {}, []),
        ("0 discard 一; 1 win", {}, [(4, 1, "false_win")]),
    ],
)
def test_a_foul_is_found_at_its_line(script, hold, expected):
    assert fouls(played(script, hold)) == expected


def test_a_claim_missed_on_the_last_card_shows_when_the_hand_is_exhausted():
    script = f"{exhausting(draws=17)}; 0 draw 一; exhausted"

    verdict = played(script, {1: "一一"}).verdict()

    assert (verdict.outcome, verdict.fouls) == ("exhausted", ((22, 1, "missed_peng"),))


def test_a_win_outranks_a_compulsory_claim():
    hand = played("0 discard 玖; 1 draw 十; 1 win", {0: "十十", 1: WAITING})

    assert (hand.verdict().outcome, fouls(hand)) == ("win", [])


@pytest.mark.parametrize(
    ("script", "hold", "stale"),
    [
        ("0 discard 一; 1 draw 一; 1 chi 一 一二三", {}, True),
        ("0 discard 九; 1 draw 一; 0 draw 一; 1 chi 一 一二三", {}, True),
        ("0 discard 一; 1 draw 一; 0 chi 一 一二三", {}, True),
        ("0 discard 一; 1 chi 一 一二三; 1 discard 九; 0 draw 一; 0 chi 一 一二三", {}, True),
        (
            "0 discard 九; 1 draw 一; 0 chi 一 一二三; 0 discard 八; 1 draw 一; 1 chi 一 一二三",
            {},
            True,
        ),
        (
            "0 discard 九; 1 draw 一; 1 chi 一 一二三; 1 discard 八; 0 draw 一; 0 chi 一 一二三",
            {},
            False,
        ),
        ("0 discard 一; 1 peng 一; 1 discard 九; 0 draw 一; 0 chi 一 一二三", {}, False),
    ],
    ids=[
        "let go as a discard",
        "let go on its own draw",
        "discarded",
        "discarded and eaten",
        "drawn and left to the next seat",
        "eaten by the drawer",
        "taken by peng",
    ],
)
def test_passed_cards(script, hold, stale):
    assert [foul[2] for foul in fouls(played(script, hold))] == ["stale_chi"] * stale


def test_a_card_is_not_passed_by_a_seat_that_could_not_eat_it():
    # Its 三 is still a kan the first time, and so not free.
    script = "0 discard 一; 1 draw 九; 1 peng 九; 1 discard 三; 0 draw 一; 1 chi 一 一二三"
    hand = "二三三三九九四四五五六六八八十十肆肆伍伍"

    assert fouls(played(script, {1: hand})) == [(6, 1, "broken_set")]


def test_a_card_is_not_passed_by_a_seat_whose_turn_it_was_not():
    script = "0 discard 一; 1 draw 九; 2 draw 一; 2 chi 一 一二三"

    assert fouls(played(script, {1: "二二二"}, seats=3)) == []


def test_a_missed_peng_is_passed_and_binds_no_more():
    again = "0 discard 一; 1 draw 一"

    assert fouls(played(f"{again}; 0 draw 九", {1: "一一"})) == [(4, 1, "missed_peng")]
    assert fouls(played(f"{again}; 1 peng 一")) == [(4, 1, "missed_peng"), (5, 1, "stale_chi")]


def test_sets_follow_the_copies_now_held():
    hand = played("0 discard 一; 1 draw 一; 0 peng 一")

    assert fouls(hand) == [(3, 0, "broken_set")]


def test_a_hidden_long_counts_as_a_four():
    hand = played("0 discard 一; 1 zhao 一; 0 draw 八", {1: "玖玖玖玖"})

    assert fouls(hand) == [(3, 1, "hidden_long")]


def test_a_seat_that_has_fouled_cannot_win():
    hand = played("0 discard 贰; 1 draw 十; 1 win", {1: WAITING})

    assert fouls(hand) == [(4, 1, "missed_peng"), (5, 1, "false_win")]
    assert hand.verdict().deltas == (4, -4)


def test_an_unpenalised_foul_leaves_the_result_as_played():
    verdict = played("0 discard 玖; 1 draw 十; 1 win", {0: "玖玖玖", 1: WAITING}).verdict()

    assert (verdict.outcome, verdict.deltas) == ("win", (-4, 4))
    assert verdict.fouls == ((3, 0, "broken_set"),)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("0 discard 一; 1 draw 一; 0 chi 一 一二三", [(5, 0, "stale_chi")]),
        ("0 discard 一; 1 draw 九; 1 long 玖", [(3, 1, "hidden_long")]),
        ("0 discard 一; 1 chi 一 一二三; 1 discard 一", [(4, 1, "burnt_bi")]),
        ("0 discard 一; 1 draw 一; 0 peng 一", [(3, 0, "broken_set")]),
        ("0 discard 一; 1 draw 一; 1 peng 一", [(4, 1, "missed_peng"), (5, 1, "stale_chi")]),
        (f"{ZHAO_WITH_A_LONG}; 1 discard 八", [(6, 1, "wrong_discard")]),
        # Its 二 or 三 may have been in a kan the first time.
        ("0 discard 一; 1 draw 一; 1 chi 一 一二三", []),
    ],
)
def test_face_up_cards_alone_can_prove_a_foul(script, expected):
    assert fouls(watched(script)) == expected


class TestPenalties:
    def test_one_ends_the_hand_and_keeps_the_line_of_the_foul(self):
        verdict = played("0 discard 一; 1 draw 九; 1 penalty missed_peng", {1: "一一"}).verdict()

        assert (verdict.outcome, verdict.fouls) == ("foul", ((4, 1, "missed_peng"),))

    @pytest.mark.parametrize(
        ("seats", "offender", "deltas"),
        [(2, 1, (4, -4)), (3, 1, (4, -8, 4)), (4, 1, (4, -9, 1, 4)), (4, 2, (4, 4, -12, 4))],
    )
    def test_the_offender_gives_to_every_other_seat(self, seats, offender, deltas):
        verdict = watched(f"{offender} penalty miscount", seats).verdict()

        assert (verdict.deltas, verdict.fouls) == (deltas, ((3, offender, "miscount"),))

    def test_one_after_the_end_replaces_the_result(self):
        script = "0 discard 十; 1 win; 1 penalty misdeclared_colour"

        verdict = played(script, {1: WAITING}).verdict()

        assert (verdict.outcome, verdict.winner, verdict.deltas) == ("foul", None, (4, -4))

    def test_the_last_of_two_counts(self):
        verdict = watched("0 penalty other; 1 penalty other").verdict()

        assert (verdict.deltas, len(verdict.fouls)) == ((4, -4), 2)
