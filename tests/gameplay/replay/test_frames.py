"""The frames that the server draws for the viewer."""

import math
from itertools import pairwise

import pytest
from django.utils import translation

from gameplay.catalogue.chain import wind
from gameplay.catalogue.table_drawing import Seating
from gameplay.replay.frames import ALL_OPEN, Frames, HandToShow
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.gameplay.catalogue.drawn import drawn


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def film_of(rules, moves):
    nothing = [0] * rules.seats
    return Frames(HandToShow(rules, "ABCDEFGH"[: rules.seats], moves, nothing, nothing))


def bots_hand(game, **options):
    rules = rules_for(game, options, max(GAMES[game].seats))
    return rules, next(simulate_hands(rules, 1, "film"))


@pytest.mark.parametrize("game", GAMES)
def test_each_frame_shows_the_cards_that_the_engine_shows_that_viewpoint(game):
    rules, moves = bots_hand(game)
    film = film_of(rules, moves)

    for move in range(1, len(moves) + 1):
        hand = replay_events(rules, moves[:move]).hands[0]
        for viewpoint, sees in ((ALL_OPEN, range(rules.seats)), (2, [1])):
            slots = film.slots(viewpoint, move)
            table, split = hand.view(sees), rules.game.split
            seating = Seating.of(table, viewpoint - 1 if viewpoint else None)
            assert sorted(seating.seats) == list(range(rules.seats))
            for place, seat in enumerate(seating.seats):
                view = table.seats[seat]
                due = [*(split(view.concealed) if view.concealed else "?" * view.held)]
                due += [card for group in view.laid for card in split(group.cards)]
                due += [*split(view.dead), *(wait.card for wait in view.waiting)]
                assert sorted(drawn(rules.game, slots[f"place{place}"])) == sorted(due)
            due = [card for view in table.seats for card in split(view.passed)]
            due += [wait.card for view in table.seats for wait in view.waiting]
            assert sorted(drawn(rules.game, slots["outlook"])) == sorted(due)
            assert bool(slots["verdict"]) == hand.over
    assert film.ending == len(moves)


@pytest.mark.parametrize("game", GAMES)
def test_an_observed_hand_ends_as_the_known_one_does(game):
    rules, moves = bots_hand(game)
    observed = as_observed(rules, moves)

    ending = film_of(rules, observed).slots(ALL_OPEN, len(observed))["verdict"]
    assert ending == film_of(rules, moves).slots(ALL_OPEN, len(moves))["verdict"]


@pytest.mark.parametrize("game", GAMES)
def test_after_a_late_penalty_the_ending_is_the_penalty(game):
    rules, moves = bots_hand(game)
    penalty = {"type": "penalty", "seat": 0, "foul": list(rules.game.fouls)[-1]}

    film = film_of(rules, [*moves, penalty])

    assert film.ending == len(moves) + 1
    assert "Ended by a foul" in film.slots(ALL_OPEN, film.ending)["verdict"]
    assert "later replaced" in film.slots(ALL_OPEN, len(moves))["verdict"]


@pytest.mark.parametrize(
    ("game", "options", "kind"),
    [("tiengow", {}, "fold"), ("changpai", {}, "steal"), ("paigow", {"tiles": 4}, "set")],
)
def test_a_move_made_face_down_is_told_only_to_its_own_seat(game, options, kind):
    rules, moves = bots_hand(game, **options)
    move, event = next((n, each) for n, each in enumerate(moves, 1) if each["type"] == kind)
    film = film_of(rules, moves)
    own, next_seat = event["seat"] + 1, (event["seat"] + 1) % rules.seats + 1

    def told(viewpoint):
        return set(drawn(rules.game, film.slots(viewpoint, move)["told"]))

    assert told(next_seat) == {"?"}
    assert set() < told(own) == told(ALL_OPEN) <= set(rules.game.kinds)


def test_tiles_of_a_chain_touch_at_ends_that_match():
    rules, moves = bots_hand("jielong")
    chain = replay_events(rules, moves).hands[0].view(()).chain

    def halves(laid):
        across, down = -math.sin(math.radians(laid.angle)), math.cos(math.radians(laid.angle))
        for pips, reach in zip(laid.tile, (-1, 1), strict=True):
            yield pips, (laid.x + reach * across, laid.y + reach * down)

    assert len(chain) > 15
    for one, other in pairwise(wind(chain, width=2, length=4)):
        touching = [
            (a, b)
            for a, here in halves(one)
            for b, there in halves(other)
            if math.isclose(math.dist(here, there), 2)
        ]
        assert [a == b for a, b in touching] == [True]
