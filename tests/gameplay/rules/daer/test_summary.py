"""A hand told by its winner, tier and patterns pays what the same hand does when it is played."""

import pytest

from frame.refusals import Refused
from gameplay.rules.entry import next_deal, score_winning_hand, summary_keys
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands

OPTIONS = [
    {},
    {"discarder_pays": True},
    {"scoring": "mingtang"},
    {"scoring": "mingtang", "cap": 12, "discarder_pays": True},
    {"scoring": "mingtang", "cap": None},
]


def told_by_the_table(rules, dealer, verdict):
    """Only what the form would ask."""
    told = {"dealer": dealer}
    if win := verdict.score:
        told |= {"winner": verdict.winner, "tier": win.figure, "kai": win.figure}
        told |= {"patterns": list(win.patterns), "discarder": verdict.arrival.discarder}
    asked = {key.name for key in summary_keys(rules)}
    return {name: value for name, value in told.items() if name in asked and value is not None}


def scored(seats=4, options=None, **told):
    return score_winning_hand(rules_for("daer", options, seats), [], {"dealer": 0, **told}, True)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_it_pays_and_passes_the_deal_as_the_played_hand_does(seats, options):
    rules, results, played = rules_for("daer", options, seats), [], []
    for moves in simulate_hands(rules, 30, "summaries"):
        hand = replay_events(rules, [{**moves[0], "carry": {}}, *moves[1:]]).hands[0]
        told = told_by_the_table(rules, moves[0]["dealer"], hand.verdict())
        results.append(score_winning_hand(rules, results[-1:], told, is_summary=True))
        played.append(hand)

    record = read_record("".join(write_record(rules, [""] * seats, results)).encode())

    assert {hand.verdict().outcome for hand in played} >= {"win"}
    for result, read, hand in zip(results, record.replay.hands, played, strict=True):
        short, full = read.verdict(), hand.verdict()
        assert short[:5] == full[:5]
        assert (short.score and short.score.value) == (full.score and full.score.value)
        assert next_deal(rules, [result], read).dealer == hand.succession().dealer


@pytest.mark.parametrize(
    ("seats", "options", "told", "deltas"),
    [
        (4, {}, {"winner": 0, "tier": 1, "patterns": ["hong"]}, [10, -6, 2, -6]),
        (4, {}, {}, [-1, -1, 3, -1]),
        (3, {}, {}, [0, 0, 0]),
        (3, {}, {"winner": 1, "tier": 5, "patterns": ["wu", "zimo", "haidi"]}, [-96, 192, -96]),
        (2, {}, {"winner": 0, "tier": 2, "patterns": ["tian"]}, [6, -6]),
        (3, {"discarder_pays": True}, {"winner": 2, "tier": 1, "patterns": ["di"]}, [-8, 0, 8]),
        (4, {"scoring": "mingtang"}, {"winner": 3, "kai": 1024}, [-32, -32, 1, 63]),
    ],
)
def test_rare_hands_pay_what_the_rules_say(seats, options, told, deltas):
    assert scored(seats, options, **told)["deltas"] == deltas


@pytest.mark.parametrize(
    ("options", "told", "cause"),
    [
        ({}, {"winner": 2, "tier": 1}, "is the sitter"),
        ({}, {"winner": 1}, "Fill in “Hu in the hand”"),
        ({}, {"tier": 1}, "Choose the winner"),
        ({}, {"winner": 1, "tier": 6}, "from 1 to 5"),
        ({}, {"winner": 1, "tier": 1, "patterns": ["hong", "wu"]}, "Only one of these"),
        ({}, {"winner": 1, "tier": 1, "patterns": ["zimo", "tian"]}, "Only one of these"),
        ({}, {"winner": 1, "tier": 1, "patterns": ["qing"]}, "must be one of"),
        ({}, {"winner": 1, "tier": 1, "patterns": "zimo"}, "must be a list"),
        ({}, {"winner": 0, "tier": 1, "patterns": ["di"]}, "does not fit this dealer"),
        (OPTIONS[1], {"winner": 1, "tier": 1, "patterns": ["zimo"], "discarder": 0}, "a discard"),
        (OPTIONS[1], {"winner": 1, "tier": 1, "discarder": 1}, "can't have discarded"),
        (OPTIONS[2], {"winner": 1, "kai": 6}, "2, 4, 8"),
        (OPTIONS[2], {"winner": 1, "kai": 1}, "2, 4, 8"),
    ],
)
def test_what_cannot_have_happened_is_refused(options, told, cause):
    with pytest.raises(Refused) as refusal:
        scored(4, options, **told)

    assert cause in refusal.value.say(lambda text: text)


@pytest.mark.parametrize(("cap", "offered"), [(32, "2 4 8 16 32"), (12, "2 4 8 12"), (1, "1")])
def test_the_buttons_for_kai_go_up_to_the_cap(cap, offered):
    kai = summary_keys(rules_for("daer", {"scoring": "mingtang", "cap": cap}, 3))[-1]

    assert list(kai.choices) == offered.split()


def test_the_points_stand_where_the_summary_gives_others():
    rules = rules_for("daer", {}, 4)
    result = scored(winner=0, tier=1) | {"deltas": [3, -1, -1, -1]}

    assert replay_events(rules, [result]).hands[0].verdict()[:2] == ("entered", (3, -1, -1, -1))
