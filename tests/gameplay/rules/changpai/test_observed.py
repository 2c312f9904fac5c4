"""A scorer sees some cards and misses others. What is recorded truly must never be refused."""

import pytest

from gameplay.rules.chance import Chance
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import as_observed
from tests.gameplay.rules.careless import hand_after, with_slips

RULES = rules_for("changpai", {}, 4)


def partly_seen(events, chance):
    """Some hands, steals and sets are seen. The reveals name the sets, but no stolen card."""
    observed = as_observed(RULES, events)
    deal = {**observed[0], "hands": [chance.pick([hand, None]) for hand in events[0]["hands"]]}
    moves = [chance.pick(ways) for ways in zip(events[1:], observed[1:], strict=False)]
    laid = [[] for _ in range(4)]
    for move, true in zip(moves, events[1:], strict=True):
        if move != true and move["type"] != "steal":
            laid[move["seat"]].append(true.get("cards") or true["card"])
    reveals = [
        {**reveal, "face_down": " ".join(laid[reveal["seat"]])}
        for reveal in observed[len(events) :]
    ]
    return [deal, *moves], reveals


@pytest.mark.parametrize("seed", range(30))
def test_without_the_steals_a_win_scores_the_same_and_no_foul_is_invented(seed):
    chance = Chance(str(seed))
    events = with_slips(RULES, RULES.game.shuffle(RULES.options, 4, seed % 4, chance), chance)
    moves, reveals = partly_seen(events, chance)
    known, seen = hand_after(RULES, events).verdict(), hand_after(RULES, moves + reveals).verdict()

    # With a steal unknown, a set that was kept back may be proven only at a later turn.
    assert {foul[1:] for foul in seen.fouls} <= {foul[1:] for foul in known.fouls}
    assert seen.outcome != "pending"
    assert known.fouls or seen == known
