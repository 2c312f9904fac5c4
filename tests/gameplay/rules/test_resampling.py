"""Whole hands guessed from one seat's observation, for every game."""

import pytest

from gameplay.bots.levels import LEVELS, advise
from gameplay.rules.chance import Chance
from gameplay.rules.events import read_event
from gameplay.rules.observation import HandInPlay, resample
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import next_event, play_out
from tests.gameplay.rules.test_contract import TABLES
from tests.gameplay.rules.test_players import OPTIONS, at_random, dealt


@pytest.fixture(params=TABLES + OPTIONS, ids=lambda table: "-".join(map(str, table)))
def rules(request):
    return rules_for(*request.param)


def moments(rules, chance, bots=()):
    play = dealt(rules, chance)
    while not play.hand.over:
        yield play
        play.apply(next_event(play, chance, bots))


@pytest.mark.parametrize("bot", [None, at_random], ids=["simple", "random"])
def test_a_guessed_hand_replays_with_no_foul_and_looks_the_same(rules, bot):
    chance = Chance("resample")
    for play in moments(rules, chance, [bot] * rules.seats if bot else ()):
        if chance.below(3):
            continue
        seen = play.observe(chance.below(rules.seats))

        guessed = resample(seen, chance)

        again = guessed.observe(seen.seat)
        assert (again.events, again.choices()) == (seen.events, seen.choices())
        record = [read_event(rules, event) for event in play_out(guessed, chance).events]
        verdict = replay_events(rules, record).hands[0].verdict()
        assert verdict.outcome in ("win", "exhausted", "settled")
        assert not verdict.fouls


def test_exchanging_the_unseen_cards_changes_no_advice(rules):
    chance = Chance("exchange")
    decisions = [
        (play.copy(), seat)
        for play in moments(rules, chance)
        for seat in play.hand.to_act()
        if len(play.hand.choices(seat)) > 1
    ]
    for level, (play, seat) in zip(LEVELS, chance.shuffled(decisions), strict=False):
        other = resample(play.observe(seat), chance)

        first, second = (advise(each.observe(seat), level, Chance("")) for each in (play, other))

        assert first == second


@pytest.mark.parametrize("game", ["daer", "changpai", "tiengow", "gupai", "jielong", "paigow"])
def test_guesses_differ_from_the_truth_and_from_each_other(game):
    chance = Chance("differ")
    play = dealt(rules_for(game, {}, 4), chance)

    deals = [resample(play.observe(0), chance).events[0] for _ in range(3)]

    assert len({str(deal["hands"]) for deal in [play.events[0], *deals]}) == 4


def test_a_jielong_fold_shows_that_a_number_is_missing():
    moves = [
        {"type": "deal", "dealer": 0, "hands": ["66 11 44 13 55 33 22 12", None, None, None]},
        {"type": "play", "seat": 0, "cards": "66", "open": 6},
        {"type": "fold", "seat": 1, "cards": "?"},
    ]
    seen, chance = HandInPlay(rules_for("jielong", {}, 4), moves).observe(0), Chance("fold")

    guesses = [resample(seen, chance).events[0]["hands"] for _ in range(20)]

    assert all("6" not in hands[1] and "6" in hands[2] + hands[3] for hands in guesses)


def test_a_seat_that_must_have_fouled_is_still_given_tiles():
    own = "66 11 11 44 44 13 13 55 55 33 33 22 22 12 14 23"
    moves = [
        {"type": "deal", "dealer": 0, "hands": [own, None]},
        {"type": "play", "seat": 0, "cards": "66", "open": 6},
        {"type": "fold", "seat": 1, "cards": "?"},
    ]
    seen = HandInPlay(rules_for("jielong", {}, 2), moves).observe(0)

    guessed = resample(seen, Chance(""))

    assert guessed.observe(0).events == seen.events
    assert [foul.code for foul in guessed.hand.verdict().fouls] == ["withheld_tile"]


def test_playing_on_in_a_copy_leaves_the_hand_and_its_observations(rules):
    chance = Chance("copy")
    play = dealt(rules, chance)
    seen, table = list(play.observe(0).events), play.hand.view(range(rules.seats))

    assert play_out(play.copy(), chance).hand.over

    assert (play.observe(0).events, play.hand.view(range(rules.seats))) == (seen, table)
