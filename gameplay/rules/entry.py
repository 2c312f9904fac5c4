"""Entering hands at a table, where each takes from the one before what the match already knows.

In a record nothing passes on from a `result`. But one with a winning hand tells as much as its
moves would, so the next hand is written down with what it inherits, as its `carry`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from gameplay.rules.events import read_keys
from gameplay.rules.protocol import Event, Hand, Key, Rules, Succession
from gameplay.rules.replay import replay_events
from gameplay.rules.shown import judge_shown, require_all


def asked_keys(rules: Rules) -> Sequence[Key]:
    """What the form for a winning hand asks at this table."""
    form = rules.game.winning_hand
    return () if form is None else form.asks(rules) if form.asks else form.keys


def summary_keys(rules: Rules) -> Sequence[Key]:
    """What the short form asks. Nothing, in a game that has none."""
    form = rules.game.winning_hand
    return form.summary(rules) if form and form.summary else ()


def known_from(rules: Rules, moves: Sequence[Event]) -> Event:
    """What the moves of a hand in progress have settled of its winning hand."""
    form = rules.game.winning_hand
    return {"dealer": moves[0]["dealer"], **(form.known(moves) if form and form.known else {})}


def score_winning_hand(
    rules: Rules, last: Sequence[Event], given: Mapping[str, Any], is_summary: bool = False
) -> Event:
    """The `result` that ends the hand whose moves are `last`, or follows it if that is over."""
    form, played = rules.game.winning_hand, _played(rules, last)
    assert form
    if played and not played.over:
        given = {**given, **known_from(rules, last)}
    asked = {key.name: key for key in (summary_keys if is_summary else asked_keys)(rules)}
    keys = [key for key in form.keys if key.name in asked]
    require_all(given, keys)
    if is_summary and "winner" in given:
        require_all(given, [*asked.values()])
    shown = read_keys(rules, keys, given, "winning_hand")
    if form.check:
        form.check(rules, shown)
    result: Event = {"type": "result"}
    if played and played.over:
        carry = _inheritance(rules, last, played, shown.get("dealer"))
        result |= {} if carry == played.succession().carry else {"carry": carry}
    else:
        carry = played.opening().get("carry", {}) if played else {}
    verdict = judge_shown(rules, shown, carry)
    winner = {} if verdict.winner is None else {"winner": verdict.winner}
    return result | {"deltas": list(verdict.deltas), **winner, "winning_hand": shown}


def with_inheritance(rules: Rules, last: Sequence[Event], deal: Event) -> Event:
    """The deal after the hand whose moves are `last`. One that has a `carry` follows a new cut."""
    played = _played(rules, last)
    assert played
    if "carry" in deal:
        return deal | {"carry": _inheritance(rules, last, played, None)}
    if played.over and played.succession().dealer is None:
        carry = _inheritance(rules, last, played, deal["dealer"])
        return deal if carry == played.succession().carry else deal | {"carry": carry}
    return deal


def next_deal(rules: Rules, moves: Sequence[Event], played: Hand) -> Succession:
    """The hand's `succession`, but also going by a winning hand or a corrected winner."""
    shown: Event = next((move["winning_hand"] for move in moves if "winning_hand" in move), {})
    verdict = played.verdict()
    dealer, usual = shown.get("dealer", moves[0].get("dealer")), played.succession()
    if dealer is None or usual.dealer is not None or verdict.outcome == "entered":
        return usual
    typed = {key.name: shown[key.name] for key in rules.game.carries if key.name in shown}
    deal = {"dealer": dealer, "carry": played.opening().get("carry", {}) | typed}
    dealt = rules.game.deal(rules.options, rules.seats, deal)
    penalties = [move for move in moves if move["type"] == "penalty"]
    if not (penalties and verdict.outcome == "foul"):
        return dealt.next_deal(verdict)
    dealt.apply(penalties[-1], 0)
    return dealt.succession()


def _inheritance(rules: Rules, last: Sequence[Event], played: Hand, dealer: int | None) -> Event:
    due, carry = next_deal(rules, last, played)
    is_due = dealer is not None and due in (None, dealer)
    return carry if is_due or not rules.game.carry_is_dealers else {}


def _played(rules: Rules, moves: Sequence[Event]) -> Hand | None:
    return replay_events(rules, moves).hands[-1] if moves else None
