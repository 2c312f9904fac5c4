from uuid import uuid4

import pytest

from gameplay.online.seen_hands import seen_in_play
from gameplay.play.seen_hand import SeenHand
from gameplay.rules.observation import NO_SEAT
from gameplay.rules.registry import PLAYABLE, rules_for
from gameplay.rules.simulation import simulate_hands


@pytest.mark.parametrize("game", PLAYABLE.values(), ids=PLAYABLE)
@pytest.mark.parametrize("seat", [1, NO_SEAT])
def test_a_hand_that_is_followed_looks_as_if_it_were_played_from_its_deal(game, seat):
    rules, match = rules_for(game.id, None, game.seats[-1]), uuid4()
    moments = [
        hand[:length]
        for hand in simulate_hands(rules, 2, "followed")
        for length in (1, 1, *range(2, len(hand), 3), 2)
    ]

    followed = [seen_in_play(match, rules, events, seat) for events in moments]

    assert followed == [SeenHand.in_play(rules, events, seat) for events in moments]
