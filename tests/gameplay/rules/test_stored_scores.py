"""What a stored score tells of a win, in terms that every game shares."""

import pytest

from gameplay.rules.registry import GAMES, rules_for, usual_seats
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands


def wins(game):
    rules = rules_for(game, {}, usual_seats(GAMES[game]))
    for events in simulate_hands(rules, 90, "stored"):
        verdict = replay_events(rules, events).hands[0].verdict()
        if verdict.outcome == "win":
            yield events, verdict.winner, verdict.stored_score()


@pytest.mark.parametrize("game", ["daer", "tiengow", "gupai"])
def test_every_pattern_that_a_score_lists_has_a_name(game):
    listed = {code for _, _, score in wins(game) for code in score["patterns"]}

    assert set() < listed <= set(GAMES[game].patterns)


@pytest.mark.parametrize(("game", "drawing"), [("daer", "draw"), ("changpai", "flip")])
def test_a_win_says_how_its_card_came(game, drawing):
    ways = set()
    for events, winner, score in wins(game):
        kind, seat = events[-2]["type"], events[-2].get("seat")
        if kind in ("discard", drawing):
            way = (kind == drawing and seat == winner, seat if kind == "discard" else None)
            assert (score["self_drawn"], score["discarder"]) == way
            ways.add((way[0], kind))

    assert ways == {(True, drawing), (False, drawing), (False, "discard")}
