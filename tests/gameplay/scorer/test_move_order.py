"""The order of turns that each game declares is the one that its engine plays."""

import pytest

from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import Replay
from gameplay.rules.simulation import as_observed, simulate_hands
from gameplay.scorer.move_order import move_order_of

TABLES = [
    *((game.id, seats, {}) for game in GAMES.values() for seats in {game.seats[0], game.seats[-1]}),
    ("daer", 3, {"dead_cards": 2, "peng_upgrade": True}),
    ("changpai", 4, {"dang": "offered"}),
    ("gupai", 4, {"style": "changde"}),
    ("paigow", 3, {"tiles": 2}),
]


def step_of(rules, state, move, dealer):
    """As the page's script looks it up."""
    keys = [key.name for key in rules.game.events[move["type"]].keys if key.shape != "seat"]
    texts = [move[key] for key in keys if isinstance(move.get(key), str | list)]
    groups = [group for text in texts for group in ([text] if isinstance(text, str) else text)]
    cards = sorted(card for group in groups for card in rules.game.split(group))
    seat = (move["seat"] - dealer) % rules.seats if "seat" in move else ""
    names = [f"{move['type']},{seat},{each}" for each in ("".join(cards), f"#{len(cards)}", "")]
    return next(name for name in names if name in state["to"])


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_it_has_each_move_and_knows_who_is_due_and_whose_cards_are_needed(game, seats, options):
    rules = rules_for(game, options, seats)
    order = move_order_of(rules)
    stock = order["stock"] or {"takers": (), "size": 1, "ending": None}

    for known in simulate_hands(rules, 25, "order"):
        observed, replay, state = as_observed(rules, known), Replay(rules), order["states"][0]
        hand, dealer, taken = replay.play(observed[0], 1), known[0]["dealer"], 0
        for move in observed[1 : len(known)]:
            kind, place, _ = next(iter(state["to"])).split(",")
            if move["type"] == stock["ending"]:
                assert (kind in stock["takers"], taken) == (True, stock["size"])
                state = {"reveals": ()}
            else:
                due, seat = hand.due()
                if taken < stock["size"] and seat is not None:
                    assert (int(place) + dealer) % seats == seat
                    # Whether a seat can play, or must fold, depends on the tiles.
                    assert kind == due or due == "fold"
                state = order["states"][state["to"][step_of(rules, state, move, dealer)]]
            taken += move["type"] in stock["takers"]
            replay.play(move, 0)

        needed = [(place + dealer) % seats for place in state["reveals"]]
        assert (hand.verdict().outcome == "pending") == bool(needed)
        for reveal in (each for each in observed[len(known) :] if each["seat"] in needed):
            replay.play(reveal, 0)
        assert hand.verdict().outcome not in ("pending", "unfinished")
