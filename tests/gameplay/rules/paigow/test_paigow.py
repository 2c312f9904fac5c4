import json
from collections import Counter
from itertools import combinations, pairwise

import pytest

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.tiles import COPIES
from gameplay.rules.paigow.ranking import ranks_under, ways_to_set
from gameplay.rules.registry import rules_for
from tests.gameplay.rules.scripts import judged, play, refusal

# From high to low, with = between hands that rank alike.
ORDER = (
    "12 24, 66 66, 11 11, 44 44, 13 13, 55 55, 33 33, 22 22, 56 56, 46 46, 16 16, 15 15, "
    "45 36, 35 26, 34 25, 14 23, 66 45=66 36, 11 45=11 36, 66 44=66 35=66 26, 11 44=11 35, "
    "66 25, 11 16, 66 34=66 16, 11 25, 13 14, 24 15=12 15, 66 15, 14 24=23 12, 66 23, "
    "44 45=44 36, 22 24, 45 35, 55 56, 55 46=13 33"
)


def ranks(**options):
    return ranks_under(rules_for("paigow", options, 2).options)


def rank(hand, **options):
    return ranks(**options)[tuple(hand.split())]


def test_the_four_published_counts():
    table, found = ranks(specials=["wong", "gong"]), Counter()
    for hand in combinations(Counter(COPIES).elements(), 4):
        ways = ways_to_set(table, list(hand))
        halves = [half for way in ways for half in way]
        pairs = {half.tiles for half in halves if half.kind == "pair"}
        if any(low.kind == "pair" for _, low in ways):
            found["two pairs"] += 1
        elif pairs & {("24", "12"), ("66", "66"), ("11", "11")}:
            found["high pair"] += 1
        elif pairs:
            found["other pair"] += 1
        elif any(half.kind == "wong" for half in halves):
            found["wong"] += 1
        found["all"] += 1

    assert found == {
        "all": 35_960,
        "two pairs": 120,
        "high pair": 1260,
        "other pair": 5460,
        "wong": 2704,
    }


def test_hands_rank_in_order():
    steps = [{rank(hand).strength for hand in step.split("=")} for step in ORDER.split(",")]

    assert all(len(step) == 1 for step in steps)
    assert all(min(higher) > min(lower) for higher, lower in pairwise(steps))


@pytest.mark.parametrize(
    ("hand", "kind", "points"), [("66 45", "wong", 1), ("11 44", "gong", 0), ("66 25", "gaojiu", 9)]
)
def test_a_class_left_out_is_points(hand, kind, points):
    others = [each for each in ("wong", "gong", "gaojiu") if each != kind]

    assert rank(hand).kind == kind
    assert (rank(hand, specials=others).kind, rank(hand, specials=others).points) == (
        "points",
        points,
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("55 55", "22 22"),
        ("56 56", "15 15"),
        ("45 36", "14 23"),
        ("55 45", "22 14"),
        ("45 12", "35 34"),
    ],
)
def test_grouped_tiles_rank_alike(one, other):
    assert rank(one).strength > rank(other).strength
    assert rank(one, grouped=True).strength == rank(other, grouped=True).strength


def test_grouping_makes_no_new_pair_and_leaves_the_supreme_highest():
    assert rank("55 33", grouped=True).points == 6
    assert max(ranks(grouped=True).values(), key=lambda each: each.strength).tiles == ("24", "12")


def test_the_small_game_of_the_rules_page_is_settled_by_the_deal_or_by_its_reveals():
    hands = ["44 45", "11 35", "44 36", "55 33"]
    reveals = [f"{seat} reveal {hand}" for seat, hand in enumerate(hands)]
    dealt = judged("paigow", {"type": "deal", "dealer": 0, "hands": hands}, tiles=2)

    assert dealt[:3] == ("settled", (1, 1, -1, -1), None)
    assert judged("paigow", "deal 0", *reveals[:3], tiles=2)[:2] == ("pending", (0, 0, 0, 0))
    assert judged("paigow", "deal 0", *reveals, tiles=2) == dealt


def test_the_big_game_of_the_rules_page_is_set_in_any_order():
    script = "deal 0; 3 set 46 23 / 66 26; 1 set 56 56 / 44 45; 0 set 55 33 / 66 35;"
    script += "2 set 11 36 / 46 22"

    assert judged("paigow", script)[:2] == ("settled", (0, 1, 0, -1))
    assert judged("paigow", script, "2 reveal 11 22 36 46").deltas == (0, 1, 0, -1)


@pytest.mark.parametrize(
    ("script", "tiles", "code"),
    [
        ("0 set 66 66 / 11 11", 2, "no_setting"),
        ("0 set 66 66 11 / 11", 4, "wrong_count"),
        ("0 set 66 66 / 11 11; 0 set 66 11 / 66 11", 4, "already_set"),
        ("0 set 66 66 / 11 11; 1 set 66 44 / 44 13", 4, "extra_copy"),
        ("0 reveal 66 66 11 11; 0 set 66 66 / 11 44", 4, "not_held"),
        ("deal 1", 2, "wrong_dealer"),
        ("deal 0", 4, "hand_in_progress"),
    ],
)
def test_an_impossible_move_is_refused(script, tiles, code):
    assert refusal("paigow", "deal 0", script, tiles=tiles) == code


def test_the_bank_passes_after_its_hands_which_a_penalty_halts_and_a_result_restarts():
    script = "deal 0; deal 0; 1 penalty other; deal 0; deal 1; result 0 0; deal 1; deal 1; deal 0"

    assert play("paigow", script, seats=2, tiles=2).totals() == [1, -1]
    assert refusal("paigow", "deal 0; deal 0", tiles=2, bank_hands=1) == "wrong_dealer"


def test_the_dice_pick_who_takes_first_counting_the_banker_as_one():
    rules = rules_for("paigow", {}, 4)
    deals = [rules.game.shuffle(rules.options, 4, dealer, Chance("dice")) for dealer in (0, 1)]
    seven = play("paigow", {"type": "deal", "dealer": 0, "dice_total": 7}).hands[0]

    assert deals[0]["hands"][0] == deals[1]["hands"][1]
    assert seven.view(()).status[0].say() == "The dice show 7: seat 2 took first."
    assert refusal("paigow", {"type": "deal", "dealer": 0, "dice_total": 19}) == "bad_value"


@pytest.mark.parametrize(
    "options", [{"tiles": 3}, {"tiles": "2"}, {"specials": "wong"}, {"specials": [[]]}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(Refused, match="must be"):
        rules_for("paigow", options, 4)


def test_the_command_ranks_two_tiles_and_refuses_any_other_claim(paiju):
    hands = ["21 42", "66 25", "45 45", "66 11 44 13"]
    done = paiju(
        "score", "--json", stdin="\n".join(json.dumps({"game": "paigow", "hand": h}) for h in hands)
    )
    supreme, gaojiu, *refused = map(json.loads, done.out.splitlines())

    assert (supreme["class"], gaojiu["class"], "win" in supreme) == ("pair", "gaojiu", False)
    assert supreme["strength"] > gaojiu["strength"]
    assert ([each["error"] for each in refused], done.status) == (
        ["extra_copy", "impossible_claim"],
        1,
    )
    assert "7 with Bench" in paiju("score", "--game", "paigow", "22", "24").out
    assert paiju("score", "--game", "paigow", "66 45 12 24").out.count("High: ") == 3
