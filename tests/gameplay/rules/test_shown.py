"""A winning hand that is tapped in scores as the same hand does move by move."""

import pytest

from frame.refusals import Refused
from gameplay.rules.events import read_event, read_keys
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.shown import result_from
from gameplay.rules.simulation import simulate_hands
from tests.gameplay.rules.daer.scripts import WAITING


def daer(hand, verdict):
    table = hand.table
    if verdict.winner is None:
        return {"dealer": table.dealer}
    seat, offer = hand.view(range(8)).seats[verdict.winner], table.on_offer
    shown = {"dealer": table.dealer, "winner": verdict.winner, "hand": seat.concealed}
    for column in table.seats[verdict.winner].laid:
        if column.kind in ("peng", "zhao", "long"):
            shown[column.kind] = shown.get(column.kind, "") + column.cards[0]
        else:
            shown.setdefault("chi", []).append(column.cards)
    if offer is None:
        return shown
    shown["card"] = hand.view(()).middle[0].cards
    if offer.drawn:
        source = "own_draw" if offer.seat == verdict.winner else "draw"
        return shown | {"arrival": source + " haidi" * (not table.draws_left)}
    others = [each for each in table.offers if not each.drawn and each.seat != table.dealer]
    timing = " di" if offer is table.offers[0] else ""
    if not timing and verdict.winner == table.dealer and offer is others[0]:
        timing = " huilong"
    return shown | {"arrival": "discard" + timing, "discarder": offer.seat}


def changpai(hand, verdict):
    table = hand.table
    if verdict.winner is None:
        return {"dealer": table.dealer}
    seat, offer = table.seats[verdict.winner], table.offer
    return {
        "dealer": table.dealer,
        "dang": table.dang,
        "winner": verdict.winner,
        "hand": " ".join([*seat.sure, *([offer.card] if offer else [])]),
        "eaten": [" ".join(meld) for meld in seat.melds() if len(meld) == 2] or None,
        "sets": " ".join(card for meld in seat.melds() if len(meld) > 2 for card in meld),
        "discarder": offer.seat if offer and not offer.flipped else None,
    }


def jielong(hand, verdict):
    return {"dealer": hand.dealer, "folded": [" ".join(tiles) for tiles in verdict.score.tiles]}


def tricks(hand, verdict):
    *earlier, last = hand.taken
    supreme = [t.best.seat for t in earlier if t.best.combination.form == "supreme"]
    caught = (last.lead.combination.tiles, last.best.combination.tiles) == (("12",), ("24",))
    return {
        "dealer": hand.dealer,
        "winner": hand.winner,
        "last": " ".join(last.best.combination.tiles),
        "stacks": hand.stacks,
        "supreme": supreme[0] if supreme else None,
        "fours": [
            sum(t.size == 4 and t.best.seat == s for t in earlier) for s in range(hand.seats)
        ],
        "caught": last.lead.seat if caught else None,
    }


def scored(rules, shown, carry=None):
    read = read_keys(rules, rules.game.winning_hand.keys, shown, "")
    return read_event(rules, result_from(rules, read, carry or {}) | {"carry": carry})


@pytest.mark.parametrize(
    ("game", "seats", "options", "at_the_end"),
    [
        ("daer", 4, {}, daer),
        ("daer", 3, {"scoring": "mingtang", "discarder_pays": True}, daer),
        ("changpai", 4, {}, changpai),
        ("jielong", 3, {}, jielong),
        ("tiengow", 4, {}, tricks),
        ("tiengow", 3, {}, tricks),
        ("gupai", 4, {}, tricks),
        ("gupai", 4, {"style": "changde"}, tricks),
    ],
)
def test_it_scores_as_the_whole_record_does(game, seats, options, at_the_end):
    rules = rules_for(game, options, seats)
    events = [event for hand in simulate_hands(rules, 80, "shown") for event in hand]

    for hand in replay_events(rules, events).hands:
        verdict = hand.verdict()
        result = scored(rules, at_the_end(hand, verdict), hand.opening()["carry"])
        again = replay_events(rules, [result]).hands[0].verdict()

        assert (again.outcome, again.winner) == (verdict.outcome, verdict.winner)
        assert again.deltas == verdict.deltas
        assert again.as_json().get("patterns") == verdict.as_json().get("patterns")


DAER = {"dealer": 0, "winner": 1, "hand": WAITING, "card": "十", "discarder": 0}
TRICKS = {"dealer": 0, "winner": 1, "last": "66", "stacks": [2, 2, 2, 2]}


@pytest.mark.parametrize(
    ("game", "shown", "words"),
    [
        ("daer", DAER | {"winner": None}, "Choose the winner"),
        ("daer", DAER | {"winner": 2}, "is the sitter"),
        ("daer", DAER | {"discarder": 1}, "can't have discarded"),
        ("daer", DAER | {"card": "玖"}, "call the referee"),
        ("daer", DAER | {"arrival": "own_draw"}, "if, and only if"),
        ("daer", DAER | {"arrival": "discard huilong"}, "does not fit this dealer"),
        ("daer", DAER | {"arrival": "post"}, "must be one of"),
        ("changpai", {"dealer": 0, "winner": 1, "hand": "11 11"}, "call the referee"),
        ("jielong", {"dealer": 0, "folded": ["12", "12", None, None]}, "too many"),
        ("tiengow", TRICKS | {"stacks": [2, 2, 2, 1]}, "add up to 8, not 7"),
        ("tiengow", TRICKS | {"last": "66 12"}, "played together"),
        ("tiengow", TRICKS | {"fours": [10**9, 0, 0, 0]}, "too few stacks"),
        ("tiengow", TRICKS | {"caught": 0}, "catches the 12"),
        ("gupai", TRICKS | {"supreme": 0, "last": "12"}, "two tricks"),
    ],
)
def test_what_cannot_be_is_refused(game, shown, words):
    with pytest.raises(Refused, match=words):
        scored(rules_for(game, {}, 4), shown)


def test_the_recorded_points_stand_where_the_cards_say_otherwise():
    rules = rules_for("daer", {}, 4)
    result = scored(rules, DAER) | {"deltas": [-1, 1, 0, 0]}

    verdict = replay_events(rules, [result]).hands[0].verdict()

    assert (verdict.outcome, verdict.deltas, verdict.score) == ("entered", (-1, 1, 0, 0), None)


def test_it_ends_a_hand_in_progress_and_a_penalty_replaces_it():
    rules = rules_for("daer", {}, 4)
    events = [{"type": "deal", "dealer": 0}, scored(rules, DAER)]
    penalty = {"type": "penalty", "seat": 1, "foul": "false_win"}

    assert [hand.verdict().outcome for hand in replay_events(rules, events).hands] == ["win"]
    assert replay_events(rules, [*events, penalty]).hands[0].verdict().outcome == "foul"
