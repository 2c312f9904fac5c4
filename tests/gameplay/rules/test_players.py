"""The seat's side of the protocol, for every game."""

import pytest

from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay, seen_by
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import next_event, play_out
from tests.gameplay.rules.test_contract import TABLES

OPTIONS = [
    ("daer", {"scoring": "mingtang", "peng_upgrade": True}, 3),
    ("daer", {"min_hu": 0, "win_claims_set": False, "dead_cards": 0}, 2),
]


@pytest.fixture(params=TABLES + OPTIONS, ids=lambda table: "-".join(map(str, table)))
def rules(request):
    return rules_for(*request.param)


def dealt(rules, chance):
    dealer = chance.below(rules.seats)
    return HandInPlay(rules, [rules.game.shuffle(rules.options, rules.seats, dealer, chance)])


def at_random(seen, chance):
    return chance.pick(seen.choices())


def test_any_choices_give_a_record_with_no_foul(rules):
    chance = Chance("players")
    for _ in range(6):
        play = play_out(dealt(rules, chance), chance, [at_random] * rules.seats)

        verdict = replay_events(rules, play.events).hands[0].verdict()
        assert verdict.outcome in ("win", "exhausted", "settled")
        assert not verdict.fouls


def test_a_seat_knows_its_choices_and_they_hold_every_legal_move(rules):
    chance = Chance("choices")
    for _ in range(2):
        play = dealt(rules, chance)
        while not play.hand.over:
            offered = [play.hand.resolve({}, Chance(""))] if not play.hand.to_act() else []
            for seat in play.hand.to_act():
                assert play.observe(seat).choices() == play.hand.choices(seat) != []
                offered += play.hand.choices(seat)
            decided = {move["type"] for move in offered if move} - {"roll", "redeal"}
            assert all(m in offered for m in play.hand.legal_moves() if m["type"] in decided)
            play.apply(next_event(play, chance, [at_random] * rules.seats))


def test_an_observation_holds_no_card_of_another_seat(rules):
    chance = Chance("hidden")
    play = dealt(rules, chance)
    everyone = range(rules.seats)
    while not play.hand.over:
        for seat in everyone:
            seen = play.observe(seat)
            assert all("stock" not in event for event in seen.events)
            for hands in (event["hands"] for event in seen.events if "hands" in event):
                assert [each for each, hand in enumerate(hands) if hand] in ([seat], [])
            assert seen.events == [e for each in play.events if (e := seen_by(rules, each, seat))]
            own = seen.hand.view([seat]).seats[seat]
            assert own.concealed == play.hand.view(everyone).seats[seat].concealed
        play.apply(next_event(play, chance))


@pytest.mark.parametrize(
    ("game", "move", "seen"),
    [
        ("tiengow", {"type": "fold", "seat": 1, "cards": "12 24"}, {"cards": "? ?"}),
        ("changpai", {"type": "steal", "seat": 1, "card": "12"}, {"card": "?"}),
        ("changpai", {"type": "lay", "seat": 1, "cards": "12 12 12"}, {"cards": "? ? ?"}),
        ("paigow", {"type": "set", "seat": 1, "halves": ["12 24", "66 66"]}, None),
    ],
)
def test_what_goes_face_down_is_seen_by_its_seat_alone(game, move, seen):
    rules = rules_for(game, {}, 4)

    assert seen_by(rules, move, 1) == move
    assert seen_by(rules, move, 0) == (seen and move | seen)
