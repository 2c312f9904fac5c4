"""A copy of a hand plays on as the hand would, and leaves it alone."""

import pytest

from gameplay.rules.registry import GAMES, rules_for, usual_seats
from gameplay.rules.replay import Replay
from gameplay.rules.simulation import as_observed, simulate_hands


def looks(replay):
    hand = replay.hands[-1]
    seen = hand.view(range(replay.rules.seats))
    return repr((hand.verdict(), seen, hand.due(), hand.legal_moves(), hand.opening()))


@pytest.mark.parametrize("observed", [False, True])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_move_on_a_copy(game, observed):
    rules = rules_for(game.id, {}, usual_seats(game))
    moves = next(simulate_hands(rules, 1, "copies"))
    moves = as_observed(rules, moves) if observed else moves
    rulings = [
        {"type": "correction", "deltas": [0] * rules.seats},
        {"type": "penalty", "seat": 0, "foul": "other"},
    ]
    straight, copies, expected = Replay(rules), [Replay(rules)], []

    for line, move in enumerate([*moves, *rulings], 1):
        straight.play(move, line)
        expected.append(looks(straight))
        copies.append(copies[-1].copy())
        copies[-1].play(move, line)

    assert [*map(looks, copies[1:])] == expected
