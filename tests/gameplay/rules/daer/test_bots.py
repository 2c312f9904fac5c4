"""The plans and beliefs behind the Da'er bots, and choices that any good player would make."""

from collections import Counter

import pytest

from gameplay.bots.levels import advise, bot_at
from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.beliefs import beliefs_of
from gameplay.rules.daer.bots.plans import PARTS, plans_for, unpacked
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.winning import waits
from gameplay.rules.observation import HandInPlay
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import next_event, simulate_hands


def position(hand, *moves, dealer=0, **options):
    deal = {"type": "deal", "dealer": dealer, "hands": [hand, None, None]}
    return HandInPlay(rules_for("daer", options, 3), [deal, *moves]).observe(0)


def advice(seen, level="strong"):
    return advise(seen, level, Chance(""))


def resting_hands(rules, seed):
    for events in simulate_hands(rules, 12, seed):
        play = HandInPlay(rules, events[:1])
        for event in events[1:]:
            play.apply(event)
            if event["type"] == "discard":
                yield play.hand.table.held(event["seat"]), play.hand.table.seats[event["seat"]].laid


def test_the_plans_that_lack_one_card_hold_every_wait():
    rules, waiting = rules_for("daer", {}, 3), 0
    for held, laid in resting_hands(rules, "waits"):
        parts = unpacked(plans_for(held, laid, 1, 10)).flat
        lacked = {cards.NAMES[PARTS[each].lacks] for each in parts if PARTS[each].lacks is not None}
        true = {wait.card for wait in waits(HouseRules(**rules.options), held, laid)}

        assert true <= lacked
        # A plan may also lack a third copy, which would have to make its peng instead.
        own = Counter(cards.unpack(held + sum(column.pile for column in laid)))
        assert all(own[card] >= 2 for card in lacked - true)
        waiting += bool(true)
    assert waiting > 10


def test_no_plan_is_found_twice_or_uses_a_card_that_is_not_held():
    for held, laid in list(resting_hands(rules_for("daer", {}, 3), "plans"))[:25]:
        plans = [sorted(plan) for plan in unpacked(plans_for(held, laid, 2, 0)).T.tolist()]

        assert len({*map(tuple, plans)}) == len(plans)
        for plan in plans:
            assert cards.holds(cards.free_cards(held), sum(PARTS[each].used for each in plan))
            assert sum(PARTS[each].lacks is not None for each in plan) == 2


def test_a_card_that_went_by_is_held_twice_by_nobody():
    gone_by = [
        {"type": "discard", "seat": 0, "card": "玖"},
        {"type": "draw", "seat": 1, "card": "一"},
    ]
    seen = position("一二三四五六七八九壹贰叁肆伍陆柒柒柒捌捌玖", *gone_by)

    beliefs = beliefs_of(seen.hand.table, 0)

    for holds in beliefs.holds:
        assert holds[cards.KIND["玖"], 2:].sum() < 0.001
        assert holds[cards.KIND["十"], 2:].sum() > 0.2
        assert holds.sum(0) @ range(5) == pytest.approx(20, abs=0.2)


@pytest.mark.parametrize("level", ["steady", "strong"])
def test_it_discards_the_lone_card_to_wait_on_both_sides(level):
    best = advice(position("柒柒柒壹贰叁一二三肆伍陆八九十捌玖拾四五玖"), level)[0]

    assert best.move == {"type": "discard", "seat": 0, "card": "玖"}
    assert best.win > 0.5


def test_it_takes_a_win_and_says_what_that_gives():
    discard = {"type": "discard", "seat": 2, "card": "六"}

    best, *others = advice(position("柒柒柒壹贰叁一二三肆伍陆八九十捌玖拾四五", discard, dealer=2))

    # 21 hu are tier 2, doubled on the first discard, from each of two seats.
    assert (best.move, best.points, best.win) == ({"type": "win", "seat": 0}, 12, 1)
    assert others[-1].points < 6


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"min_hu": 0, "dead_cards": 0, "win_claims_set": False}),
        (3, {"scoring": "mingtang", "cap": None, "peng_upgrade": True}),
        (3, {"min_hu": 1000, "discarder_pays": True}),
        (4, {"scoring": "mingtang", "cap": 8, "dead_cards": 2}),
    ],
)
def test_it_plays_without_a_foul_under_any_options(seats, options):
    rules = rules_for("daer", options, seats)
    bots = [bot_at(("strong", "steady")[seat % 2]) for seat in range(seats)]

    for events in simulate_hands(rules, 3, "options", bots):
        verdict = replay_events(rules, events).hands[0].verdict()
        assert (verdict.outcome in ("win", "exhausted"), verdict.fouls) == (True, ())


def test_advice_ranks_exactly_the_choices_with_sound_figures():
    rules, chance = rules_for("daer", {}, 4), Chance("advice")
    for _ in range(3):
        play = HandInPlay(rules, [rules.game.shuffle(rules.options, 4, 1, chance)])
        while not play.hand.over:
            for seat in play.hand.to_act():
                found = advice(play.observe(seat))
                assert sorted(str(each.move) for each in found) == sorted(
                    map(str, play.hand.choices(seat))
                )
                assert [each.points for each in found] == sorted(
                    (each.points for each in found), reverse=True
                )
                assert all(0 <= each.win <= 1 for each in found)
            play.apply(next_event(play, chance))
