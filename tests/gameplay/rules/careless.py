"""Bots that now and then make a move at random, and so foul."""

import pytest

from frame.refusals import Refused
from gameplay.rules.events import read_event
from gameplay.rules.observation import HandInPlay
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import next_event


def hand_after(rules, events):
    return replay_events(rules, events).hands[-1]


def with_slips(rules, deal, chance):
    """A hand in which players also try moves at random. What is refused must change nothing."""
    game, events = rules.game, [deal]
    hand = hand_after(rules, events)
    kinds = [name for name in game.events if name not in ("deal", "reveal", "penalty", "result")]
    while not hand.over:
        move = next_event(HandInPlay(rules, events), chance)
        card = chance.pick(game.kinds)
        slips = [
            {**move, "seat": chance.below(rules.seats)},
            {"card": card, "cards": card, **move, "type": chance.pick(kinds)},
            {**move, "type": (hand.due() or ["win"])[0], "card": card, "with": card},
        ]
        if offered := hand.view(()).middle:
            claim = {"card": offered[0].cards, "with": card, "seat": chance.below(rules.seats)}
            slips += [{**claim, "type": kind} for kind in ("che", "chi") if kind in kinds]
        before = hand.view(range(rules.seats)), hand.verdict()
        for raw in [*(slips if chance.below(3) == 0 else ()), move]:
            try:
                event = read_event(rules, raw)
                hand.apply(event, len(events) + 1)
            except Refused:
                assert (hand.view(range(rules.seats)), hand.verdict()) == before
            else:
                events.append(event)
                break
        else:
            pytest.fail(f"the bot's move was refused: {move}")
    return events
