import pytest

from gameplay.rules.registry import rules_for
from tests.gameplay.rules.daer.scripts import WAITING, exhausting, fouls, played


def won(*arguments, **options):
    verdict = played(*arguments, **options).verdict()
    assert verdict.outcome == "win", verdict
    return verdict


def claimed(options=None, **claim):
    rules = rules_for("daer", options, 2)
    return rules.game.score(rules.options, claim)


class TestDeclinedWins:
    def test_letting_a_winning_card_go_bars_a_win_on_any_card(self):
        hand = played("0 discard 十; 1 draw 七; 1 win", {1: WAITING})

        assert fouls(hand) == [(5, 1, "false_win")]
        assert "had let the winning card 十 go" in hand.verdict().remark.say()

    def test_a_card_that_another_seat_took_was_let_go_too(self):
        script = "0 discard 玖; 1 draw 十; 0 peng 十; 0 discard 七; 1 win"

        assert fouls(played(script, {1: WAITING})) == [(7, 1, "false_win")]

    def test_the_next_claim_lifts_the_bar(self):
        script = "0 discard 十; 1 draw 玖; 1 chi 玖 玖玖九; 1 discard 八; 0 draw 玖; 1 win"

        assert won(script, {1: WAITING}).winner == 1

    def test_claiming_the_winning_card_itself_lifts_it(self):
        script = "0 discard 十; 1 chi 十 八九十; 1 discard 四; 0 draw 七; 1 win"

        assert won(script, {1: WAITING}).winner == 1

    def test_its_own_discard_is_no_declined_win(self):
        assert won("0 discard 十; 1 draw 七; 0 win", {0: WAITING + "十"}).winner == 0

    def test_the_win_is_not_listed_while_barred(self):
        hand = played("0 discard 十; 1 draw 七", {1: WAITING})

        assert "win" not in [move["type"] for move in hand.legal_moves()]
        assert not hand.view([1]).seats[1].waiting


@pytest.mark.parametrize(
    ("script", "hold", "scoring", "patterns"),
    [
        ("0 win", {0: WAITING + "十"}, "tiers", ["tian"]),
        ("0 discard 十; 1 win", {1: WAITING}, "tiers", ["di"]),
        ("0 discard 玖; 1 draw 十; 1 win", {1: WAITING}, "tiers", ["zimo"]),
        ("0 discard 玖; 1 draw 十; 1 win", {1: WAITING}, "mingtang", ["piao"]),
        ("0 discard 玖; 1 peng 玖; 1 discard 十; 0 win", {0: WAITING + "玖"}, "tiers", []),
        (
            "0 discard 玖; 1 peng 玖; 1 discard 十; 0 win",
            {0: WAITING + "玖"},
            "mingtang",
            ["huilong", "piao"],
        ),
        (
            "0 discard 玖; 1 peng 玖; 1 discard 壹; 0 draw 叁; 1 peng 叁; 1 discard 十; 0 win",
            {0: WAITING + "玖"},
            "mingtang",
            ["piao"],
        ),
    ],
)
def test_timing(script, hold, scoring, patterns):
    assert list(won(script, hold, scoring=scoring).score.patterns) == patterns


@pytest.mark.parametrize(("dead_cards", "patterns"), [(2, ["haidi", "zimo"]), (1, ["zimo"])])
def test_haidi_is_the_last_card_that_can_be_drawn(dead_cards, patterns):
    hand = "一二三七八九二七十四五六四五六贰柒拾八九"
    script = f"{exhausting(draws=16)}; 1 draw 十; 1 win"

    assert list(won(script, {1: hand}, dead_cards=dead_cards).score.patterns) == patterns


@pytest.mark.parametrize(
    ("hand", "hu"),
    [
        ("一一一三三三四四四五五五六六六壹叁伍柒玖", 30),
        ("一一一一三三三三四四四四壹叁伍柒玖贰肆陆", 36),
    ],
    ids=["five sets", "three long"],
)
def test_any_seat_wins_on_the_deal_by_its_sets_alone(hand, hu):
    score = won("1 win", {1: hand}, min_hu=99).score

    assert (score.hu, score.patterns) == (hu, ("tian",))


def test_the_example_of_the_rules():
    hand = "二七十贰柒拾二三四柒捌玖七八九八九十肆伍"

    verdict = won("0 discard 玖; 1 draw 陆; 3 win", {3: hand}, seats=4)

    assert (verdict.score.patterns, verdict.score.value) == (("hong",), 4)
    assert verdict.deltas == (-6, -6, 2, 10)


@pytest.mark.parametrize(
    ("scoring", "declared", "value", "deltas"),
    [
        ("tiers", 2, 6, (-8, 14, 2, -8)),
        ("tiers", 1, 4, (-6, 10, 2, -6)),
        ("tiers", 3, 0, (0, 0, 0, 0)),
        ("mingtang", 32, 32, (-32, 63, 1, -32)),
        ("mingtang", 8, 8, (-8, 15, 1, -8)),
        ("mingtang", 64, 0, (0, 0, 0, 0)),
    ],
)
def test_a_declared_figure(scoring, declared, value, deltas):
    hand = WAITING.replace("四五六", "一二三")

    verdict = won(f"0 discard 十; 1 win {declared}", {1: hand}, seats=4, scoring=scoring)

    assert (verdict.score.hu, verdict.score.value, verdict.deltas) == (21, value, deltas)


def test_a_score_is_explained():
    verdict = won("0 discard 十; 1 win", {1: WAITING}, seats=4)
    groups, patterns, steps = verdict.score.explain()

    assert {group.cards: group.worth.say() for group in groups if group.worth.values["hu"]} == {
        "一二三": "3 hu",
        "壹贰叁": "6 hu",
        "贰柒拾": "9 hu",
    }
    assert len(groups) == 7
    assert [(name.say()[:2], factor) for name, factor in patterns] == [("地胡", 2)]
    assert [step.say() for step in steps] == ["18 hu in all: tier 1.", "Value: (1 + 1) × 2 = 4."]
    assert verdict.payments == ((0, 1, 6), (3, 1, 6), (1, 2, 2))


def test_the_five_patterns_with_a_name_of_their_own():
    answer = claimed(
        {"scoring": "mingtang"},
        hand="二贰贰七八九八九十捌玖拾二三",
        melds=[{"kind": "peng", "cards": "柒柒柒"}, {"kind": "peng", "cards": "一一一"}],
        card="四",
    )

    assert answer.score.patterns == ("hong", "hua", "piao", "qia", "qing")
    assert (answer.score.multiplier, answer.score.value) == (1024, 32)
    assert "花红青飘恰" in answer.score.explain().steps[0].say()


def test_waiting_cards_say_what_each_would_score():
    waiting = played("0 discard 玖", {1: WAITING}).view([1]).seats[1].waiting

    assert [wait.card for wait in waiting] == ["七", "十"]
    assert {how: score.value for how, score in waiting[0].scores.items()} == {
        "discard": 2,
        "draw": 2,
        "own_draw": 4,
    }


class TestOptions:
    def test_min_hu(self):
        low = {"hand": "一二三四五六四五六七八九肆伍陆肆伍陆柒捌", "card": "玖"}

        assert "only 3 hu" in claimed(**low).reason.say()
        assert claimed({"min_hu": 3}, **low).score.value == 2
        assert claimed({"min_hu": 19}, hand=WAITING, card="十").score is None

    @pytest.mark.parametrize(("cap", "value"), [(32, 32), (8, 8), (None, 512)])
    def test_cap(self, cap, value):
        hand = WAITING.replace("四五六", "一二三")

        verdict = won("0 discard 十; 1 win", {1: hand}, scoring="mingtang", cap=cap)

        assert (verdict.score.multiplier, verdict.deltas) == (512, (-value, value))

    def test_mingtang_needs_two_kai(self):
        hand = "一一一壹贰叁四五六四五六肆伍陆肆伍陆八九"

        assert claimed(hand=hand, card="十").score.hu == 12
        assert "2 kai" in claimed({"scoring": "mingtang"}, hand=hand, card="十").reason.say()

    @pytest.mark.parametrize("dead_cards", [0, 1, 2])
    def test_dead_cards(self, dead_cards):
        hand = played(exhausting(draws=19 - dead_cards), dead_cards=dead_cards)

        assert hand.due() == ("exhausted", None)

    def test_win_claims_set(self):
        claim = {"hand": "贰柒拾壹贰叁肆伍陆一二三四五六五六七七八", "card": "六"}

        assert "must make its peng" in claimed(**claim).reason.say()
        assert claimed({"win_claims_set": False}, **claim).score.hu == 18

    def test_peng_upgrade(self):
        drawn = "0 discard 一; 1 peng 一; 1 discard 九; 0 draw 一"

        assert fouls(played(f"{drawn}; 1 draw 八")) == []
        assert fouls(played(f"{drawn}; 1 draw 八", peng_upgrade=True)) == [(7, 1, "missed_zhao")]
        assert played(drawn, peng_upgrade=True).legal_moves() == [
            {"type": "zhao", "seat": 1, "card": "一"}
        ]

    def test_peng_upgrade_for_the_win(self):
        claim = {
            "hand": "壹贰叁贰柒拾四五六肆伍陆柒捌玖八八",
            "melds": [{"kind": "peng", "cards": "一一一"}],
            "card": "一",
        }

        assert claimed({"peng_upgrade": True}, **claim).score.hu == 24
        assert claimed({"peng_upgrade": True}, **claim, source="discard").score is None
        assert claimed(**claim).score is None

    def test_discarder_pays(self):
        on_a_discard = won("0 discard 十; 1 win", {1: WAITING}, seats=4, discarder_pays=True)
        on_a_draw = won(
            "0 discard 玖; 1 draw 十; 1 win", {1: WAITING}, seats=3, discarder_pays=True
        )

        assert on_a_discard.deltas == (-12, 10, 2, 0)
        assert on_a_draw.deltas == (-4, 8, -4)

    @pytest.mark.parametrize(
        ("options", "points"), [({}, 4), ({"scoring": "mingtang"}, 8), ({"foul_points": 5}, 5)]
    )
    def test_foul_points(self, options, points):
        assert played("1 penalty other", **options).verdict().deltas == (points, -points)
