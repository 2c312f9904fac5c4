"""What every game promises, at every table size and under the options that change its play."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.events import read_event, tell
from gameplay.rules.record import write_record
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate, simulate_hands
from tests.gameplay.rules.careless import hand_after, with_slips
from tests.gameplay.rules.scripts import replayed

TABLES = [(game.id, {}, seats) for game in GAMES.values() for seats in game.seats] + [
    ("changpai", {"dang": "offered", "discarder_pays": True, "min_tuo": 20}, 4),
    ("changpai", {"dang": "forced", "foul": "forfeit_win"}, 4),
    ("gupai", {"style": "changde"}, 4),
    ("paigow", {"tiles": 2, "grouped": True, "specials": []}, 8),
]
HANDS = 5


@pytest.fixture(params=TABLES, ids=lambda table: "-".join(map(str, table)))
def rules(request):
    return rules_for(*request.param)


@pytest.fixture
def hands(rules):
    return list(simulate_hands(rules, HANDS, "contract"))


def moments(rules, events):
    """The hand after each of its events, with the events so far."""
    hand = hand_after(rules, events[:1])
    yield hand, events[:1]
    for line, event in enumerate(events[1:], 2):
        hand.apply(event, line)
        yield hand, events[:line]


def on_show(game, table):
    texts = [group.cards for group in table.middle]
    for seat in table.seats:
        texts += [seat.concealed or "", seat.dead, *(group.cards for group in seat.laid)]
    return Counter(card for text in texts for card in game.split(text) if card != "?")


def cards_in(game, events, *keys):
    texts = [event[key] for event in events for key in keys if key in event]
    texts = [part for text in texts for part in (text if isinstance(text, list) else [text])]
    return Counter(card for text in texts for card in game.split(text or ""))


def since_the_deal(events):
    return events[max(n for n, event in enumerate(events) if n == 0 or "hands" in event) :]


def test_pieces_are_conserved(rules, hands):
    for events in hands:
        for hand, so_far in moments(rules, events):
            so_far = since_the_deal(so_far)
            drawn = [event for event in so_far if event["type"] in ("draw", "flip", "steal")]
            due = cards_in(rules.game, so_far, "hands", "dice") + cards_in(
                rules.game, drawn, "card"
            )

            table = hand.view(range(rules.seats))
            if "shown" in so_far[0] and not any(e["type"] == "discard" for e in so_far):
                # Until the first discard, the middle repeats the card that the dealer showed.
                table = table._replace(middle=())

            assert on_show(rules.game, table) == due


@pytest.mark.parametrize("observed", [False, True])
def test_listed_moves_are_accepted_with_no_foul(rules, hands, observed):
    chance = Chance("moves")
    for events in hands[:2]:
        for hand, so_far in moments(rules, as_observed(rules, events) if observed else events):
            moves = hand.legal_moves()
            assert bool(moves) != hand.over or (observed and hand.due()[0] == "set")
            for move in chance.shuffled(moves)[:4]:
                assert read_event(rules, move) == move
                fouls = hand_after(rules, [*so_far, move]).verdict().fouls
                # With unseen hands, a move may prove that an earlier one was a foul.
                assert [f for f in fouls if not observed or f.line > len(so_far)] == []


def test_bots_finish_every_hand_and_the_points_sum_as_they_should(rules):
    verdicts = [
        hand.verdict() for hand in replayed(rules, simulate(rules, 25, "sums")).replay.hands
    ]
    total = 12 if rules.options.get("style") == "changde" else 0

    assert len(verdicts) == 25
    assert {verdict.outcome for verdict in verdicts} <= {"win", "exhausted", "settled"}
    assert {(sum(verdict.deltas), verdict.fouls) for verdict in verdicts} == {(total, ())}
    assert any(any(verdict.deltas) for verdict in verdicts)


def test_no_viewer_sees_another_seats_concealed_cards(rules, hands):
    """So a table whose hands are known looks the same as one of which only the play is."""
    for events in hands[:3]:
        seen = as_observed(rules, events)[: len(events)]
        for (known, so_far), (observed, _) in zip(
            moments(rules, events), moments(rules, seen), strict=True
        ):
            public, own = known.view(()), known.view([0])

            # A fourth card that joins a face-up set is seen, though a scorer may not have noted it.
            joined = cards_in(rules.game, [e for e in so_far if e["type"] == "hua"], "card")

            assert on_show(rules.game, public) <= on_show(rules.game, observed.view(())) + joined
            assert own.seats[1:] == public.seats[1:]
            assert not any(s.concealed or s.passed or s.waiting for s in public.seats)


def test_observed_and_revealed_equals_known(rules, hands):
    chance = Chance("slips")
    for events in [*hands, *(with_slips(rules, events[0], chance) for events in hands)]:
        known, seen = hand_after(rules, events), as_observed(rules, events)
        observed = hand_after(rules, seen)

        assert observed.verdict().as_json() == known.verdict().as_json()
        assert observed.succession() == known.succession()
        proven = hand_after(rules, seen[: len(events)]).verdict().fouls
        assert set(proven) <= set(known.verdict().fouls)


def test_hindsight_shows_an_observed_hand_as_it_was_dealt(rules, hands):
    for events in hands:
        seen = as_observed(rules, events)
        recalled = hand_after(rules, seen).hindsight(seen)
        middle = max(len(events) // 2, len(events) - len(since_the_deal(events)) + 1)
        tables = [
            hand_after(rules, e[:middle]).view(range(rules.seats)) for e in (events, recalled)
        ]

        assert on_show(rules.game, tables[0]) == on_show(rules.game, tables[1])
        assert hand_after(rules, recalled).verdict() == hand_after(rules, seen).verdict()


def test_a_record_survives_export_and_import(rules, hands):
    events = [
        event
        for n, hand in enumerate(hands)
        for event in (as_observed(rules, hand) if n % 2 else hand)
    ]
    record = replayed(rules, events)
    header = json.loads(next(write_record(record.rules, record.players, ())))

    assert list(record.events.values()) == events
    assert record.rules == rules
    assert list(header["options"]) == [option.key for option in rules.game.options]
    assert record.replay.as_json() == replay_events(rules, events).as_json()


def test_each_hand_stands_alone_with_its_carry(rules, hands):
    whole = replay_events(rules, [event for events in hands for event in events]).hands
    for hand, events in zip(whole, hands, strict=True):
        alone = replayed(rules, [hand.opening(), *events[1:]]).replay.hands[0]

        assert (alone.verdict(), alone.succession()) == (hand.verdict(), hand.succession())


def test_a_penalty_replaces_the_result_and_a_result_frees_the_deal(rules, hands):
    penalty = {"type": "penalty", "seat": hands[0][0]["dealer"], "foul": "other"}
    total = 12 if rules.options.get("style") == "changde" else 0
    result = {"type": "result", "deltas": [total] + [0] * (rules.seats - 1)}
    fouled = replayed(rules, [*hands[0], penalty]).replay.hands[-1].verdict()
    entered = replayed(rules, [*hands[0], result]).replay.hands[-1]

    assert (fouled.outcome, fouled.winner, sum(fouled.deltas)) == ("foul", None, 0)
    assert (entered.verdict().outcome, entered.succession().dealer) == ("entered", None)
    with pytest.raises(Refused, match=f"Line 2: The points must add up to {total},"):
        replayed(rules, [{**result, "deltas": [1] * rules.seats}])


def test_every_move_and_score_can_be_told(rules, hands):
    for events in hands:
        seen = as_observed(rules, events)
        score = hand_after(rules, seen).verdict().score
        told = [tell(rules.game, event) for event in seen] + list(
            score.explain().steps if score else ()
        )

        assert all(said and "%(" not in said for said in (each.say() for each in told))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_kind_has_its_own_picture(game):
    pictures = [game.picture(card) for card in (*game.kinds, None)]

    assert len(set(pictures)) == len(pictures)
    assert all(len(ElementTree.fromstring(f"<g>{picture}</g>")) for picture in pictures)
    assert set(game.split(game.emblem)) <= set(game.kinds)


ODD_VALUES = [None, True, -1, 9, 1.5, "", "?", "66", "66 ?", "7", [], [None], ["66"], {"run": []}]


def test_any_value_in_any_key_is_taken_or_refused_at_a_line(rules, hands):
    chance, events = Chance("odd"), as_observed(rules, hands[0])
    lines_after = []
    for _ in range(60):
        place = chance.below(len(events))
        key = chance.pick(
            ["type", *(k.name for k in rules.game.events[events[place]["type"]].keys)]
        )
        changed = [*events[:place], {**events[place], key: chance.pick(ODD_VALUES)}]
        try:
            replayed(rules, changed + events[place + 1 :]).replay.as_json()
        except Refused as refusal:
            lines_after.append(refusal.line - (place + 2))

    assert min(lines_after) == 0
