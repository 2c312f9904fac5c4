"""The bots that search, and choices that any good player would make."""

import pytest

from gameplay.bots.levels import advise
from gameplay.bots.reviewing import decisions_of
from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import next_event, play_out
from tests.gameplay.rules.careless import with_slips
from tests.gameplay.rules.test_contract import TABLES
from tests.gameplay.rules.test_players import at_random, dealt

SEARCHED = ("changpai", "tiengow", "gupai", "jielong")
both_levels = pytest.mark.parametrize("level", ["steady", "strong"])


@pytest.fixture(
    params=[table for table in TABLES if table[0] != "daer" and table[2] <= 4],
    ids=lambda table: "-".join(map(str, table)),
)
def rules(request):
    return rules_for(*request.param)


def advice(game, hand, *moves, level, seat=0, dealer=0, seats=4):
    hands = [hand if each == seat else None for each in range(seats)]
    events = [{"type": "deal", "dealer": dealer, "hands": hands}, *moves]
    return advise(HandInPlay(rules_for(game, {}, seats), events).observe(seat), level, Chance(""))


def test_every_level_ranks_exactly_its_choices_and_plays_with_no_foul(rules):
    def bot(seen, chance):
        level = ("strong", "steady", "simple", "steady")[seen.seat]
        found = advise(seen, level, chance)
        assert sorted(str(each.move) for each in found) == sorted(map(str, seen.choices()))
        if level != "simple" and rules.game.id in SEARCHED:
            points = [each.points for each in found]
            assert points == sorted(points, reverse=True)
            assert all(0 <= each.win <= 1 and each.error >= 0 for each in found)
        return found[0].move

    chance = Chance("levels")
    play = play_out(dealt(rules, chance), chance, [bot] * rules.seats)

    verdict = replay_events(rules, play.events).hands[0].verdict()
    assert verdict.outcome in ("win", "exhausted", "settled")
    assert not verdict.fouls


@pytest.mark.parametrize("table", [each for each in TABLES if each[0] in SEARCHED], ids=str)
def test_a_play_out_of_the_last_move_scores_as_the_referee_does(table):
    rules, chance, compared = rules_for(*table), Chance("last"), 0
    while compared < 3:
        play = dealt(rules, chance)
        bots = () if rules.game.id == "changpai" else [at_random] * rules.seats
        while not play.hand.over:
            before = play.copy()
            play.apply(last := next_event(play, chance, bots))
        if "seat" in last:
            seat, verdict = last["seat"], play.hand.verdict()
            seen = before.observe(seat)
            if rules.game.id == "jielong":
                # Its score rests on the folded tiles, which the seat can only guess.
                seen = seen._replace(hand=before.hand)
            result = rules.game.lookahead(seen).guess(chance)(last)
            assert result == (verdict.deltas[seat], verdict.winner == seat)
            compared += 1


@both_levels
def test_the_small_hand_keeps_to_one_colour(level):
    moves = [
        {"type": "discard", "seat": 2, "card": "25"},
        {"type": "steal", "seat": 3, "card": "46"},
    ]
    before = [
        {"type": "discard", "seat": 0, "card": "33"},
        {"type": "chi", "seat": 1, "card": "33", "with": "26"},
        {"type": "discard", "seat": 1, "card": "15"},
        {"type": "chi", "seat": 2, "card": "15", "with": "35"},
    ]

    best = advice("changpai", "22 55 23 36 35", *before, *moves, level=level, seat=3)[0]

    assert best.move == {"type": "discard", "seat": 3, "card": "46"}


@both_levels
def test_the_small_hand_takes_a_set_of_fan_cards(level):
    offer = {"type": "discard", "seat": 0, "card": "66"}

    che, passing = advice("changpai", "66 66 22 55 34", offer, level=level, seat=3)

    assert (che.move["type"], passing.move) == ("che", None)
    assert che.points > passing.points + 10


@both_levels
def test_a_hand_that_nothing_beats_is_sure_to_win(level):
    best = advice("tiengow", "66 66 11 11 45 36 35 26", level=level)[0]

    # A sweep is ×4 and so are four tiles, of 5 from each seat, doubled for the dealer; and a bonus.
    assert (len(best.move["cards"].split()), best.points, best.win) == (4, 504, 1)


def test_jielong_leaves_open_the_number_that_the_other_seat_lacks():
    sixes = "66 66 56 56 46 46 16 16 36 26"

    best = advice("jielong", f"{sixes} 11 11 22 22 12 13", level="strong", seats=2)[0]

    assert best.move["open"] == 6


@pytest.mark.parametrize("game", SEARCHED)
def test_a_hand_with_fouls_is_reviewed(game, monkeypatch):
    rules, chance = rules_for(game, {}, 4), Chance("slips")
    monkeypatch.setattr(type(rules.game.lookahead(dealt(rules, chance).observe(0))), "play_outs", 1)
    decisions = []
    for _ in range(4):
        events = with_slips(rules, dealt(rules, chance).events[0], chance)
        decisions += decisions_of(rules, list(enumerate(events, 2)))

    assert decisions
    assert all(each.loss >= 0 for each in decisions)
