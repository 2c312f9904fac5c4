from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.events import read_event
from gameplay.rules.observation import HandInPlay
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay, replay_events
from gameplay.rules.simulation import as_observed, next_event, simulate, simulate_hands
from tests.gameplay.rules.daer.scripts import CARDS

SEEDS = st.integers(0, 10**9).map(str)
RULES = st.builds(
    rules_for,
    st.just("daer"),
    st.fixed_dictionaries(
        {
            "scoring": st.sampled_from(["tiers", "mingtang"]),
            "min_hu": st.sampled_from([10, 0, 15]),
            "dead_cards": st.integers(0, 2),
            "win_claims_set": st.booleans(),
            "peng_upgrade": st.booleans(),
            "discarder_pays": st.booleans(),
        }
    ),
    st.sampled_from([2, 3, 4]),
)


def any_move(rules, chance, offered):
    card = chance.pick(CARDS)
    start = (
        min(max(CARDS.index(offered) % 10 - chance.below(3), 0), 7)
        + CARDS.index(offered) // 10 * 10
    )
    kind = chance.pick(["discard", "draw", "long", "peng", "zhao", "chi"])
    return {
        "type": kind,
        "seat": chance.below(rules.seats),
        "card": card if kind in ("discard", "draw", "long") else offered,
        "melds": [CARDS[start : start + 3]],
    }


def careless_hand(rules, seed):
    """A known hand whose players do whatever is possible, fouls and all."""
    chance, replay = Chance(seed), Replay(rules)
    events = [rules.game.shuffle(rules.options, rules.seats, 0, chance)]
    hand = replay.play(events[0], 1)
    while not hand.over:
        offered = next((e["card"] for e in reversed(events) if "card" in e), "一")
        tries = [any_move(rules, chance, offered) for _ in range(12)]
        for event in [*tries, next_event(HandInPlay(rules, events), chance)]:
            try:
                replay.play(event := read_event(rules, event), len(events) + 1)
            except Refused:
                continue
            events.append(event)
            break
    return events


@given(RULES, SEEDS)
def test_cards_are_conserved(rules, seed):
    events, replay = careless_hand(rules, seed), Replay(rules)
    dealt = Counter("".join(filter(None, events[0]["hands"])) + events[0]["stock"])
    stock = events[0]["stock"]
    for line, event in enumerate(events, 1):
        table = replay.play(event, line).view(range(rules.seats))
        stock = stock[event["type"] == "draw" :]
        groups = [*table.middle] if offered(events[:line]) else []
        groups += [group for seat in table.seats for group in seat.laid]
        loose = "".join((seat.concealed or "") + seat.dead for seat in table.seats)

        assert Counter(stock + loose + "".join(group.cards for group in groups)) == dealt
    assert dealt.total() == (60 if rules.seats == 2 else 80)
    assert max(dealt.values()) <= 4


def offered(events):
    """Before the first discard, the middle of the table holds only the dealer's shown card."""
    return any(event["type"] == "discard" for event in events)


@given(RULES, SEEDS)
def test_deltas_sum_to_zero(rules, seed):
    for events in [careless_hand(rules, seed), *simulate_hands(rules, 2, seed)]:
        verdict = replay_events(rules, events).hands[0].verdict()

        assert verdict.outcome != "unfinished"
        assert sum(verdict.deltas) == 0


@settings(max_examples=20)
@given(RULES, SEEDS)
def test_every_listed_move_is_accepted_with_no_foul(rules, seed):
    chance = Chance(seed)
    events = [rules.game.shuffle(rules.options, rules.seats, 0, chance)]
    while not (hand := replay_events(rules, events).hands[0]).over:
        listed = hand.legal_moves()
        for move in listed:
            assert replay_events(rules, [*events, move]).hands[0].verdict().fouls == ()
        events.append(chance.pick(listed))


@settings(max_examples=8)
@given(RULES, SEEDS)
def test_an_observed_hand_lists_every_move_that_the_known_one_does(rules, seed):
    events = next(simulate_hands(rules, 1, seed))
    seen = as_observed(rules, events)

    def listed(moves):
        hand = replay_events(rules, moves).hands[0]
        return {
            repr(move | {"melds": sorted(move.get("melds", ()))}) for move in hand.legal_moves()
        }

    for length in range(1, len(events)):
        assert listed(events[:length]) <= listed(seen[:length])


@settings(max_examples=120)
@given(RULES, SEEDS)
def test_an_observed_hand_once_revealed_equals_the_known_one(rules, seed):
    events = careless_hand(rules, seed)
    expected = replay_events(rules, events).hands[0]

    replay = Replay(rules)
    for line, event in enumerate(as_observed(rules, events), 1):
        hand = replay.play(event, line)
        assert set(hand.verdict().fouls) <= set(expected.verdict().fouls)

    assert hand.verdict() == expected.verdict()
    assert hand.opening()["hands"] == events[0]["hands"]


@given(RULES, SEEDS)
def test_no_viewer_sees_another_seats_cards(rules, seed):
    hand = replay_events(rules, careless_hand(rules, seed)[:12]).hands[0]

    for seat, view in enumerate(hand.view([0]).seats):
        assert (view.concealed is not None) == (seat == 0)
        assert seat == 0 or not (view.waiting or view.passed)


@settings(max_examples=15)
@given(RULES, SEEDS)
def test_export_import_export_is_the_same_record(rules, seed):
    exported = "".join(write_record(rules, "甲乙丙丁"[: rules.seats], simulate(rules, 3, seed)))

    read = read_record(exported.encode())

    assert "".join(write_record(read.rules, read.players, read.events.values())) == exported
