"""One moment of a recorded hand, for the replay viewer."""

from collections.abc import Container
from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.fold import RecordedHand
from gameplay.rules.events import tell
from gameplay.rules.protocol import Rules, TableView
from gameplay.rules.replay import replay_events
from gameplay.rules.verdicts import Foul, Verdict


class Step(NamedTuple):
    number: int
    told: Phrase
    fouls: list[Foul]


class Moment(NamedTuple):
    table: TableView
    step: Step
    steps: list[Step]
    # Once play has ended.
    verdict: Verdict | None


def moment_of(rules: Rules, hand: RecordedHand, move: int, open_seats: Container[int]) -> Moment:
    whole = replay_events(rules, hand.moves).hands[-1]
    fouls = whole.verdict().fouls
    # With what the reveals have taught, an observed hand shows its cards from the first move.
    known = whole.hindsight(hand.moves)
    steps = [
        Step(
            number,
            tell(rules.game, written if event["type"] == "reveal" else event),
            [foul for foul in fouls if foul.line == number],
        )
        for number, (written, event) in enumerate(zip(hand.moves, known, strict=True), 1)
    ]
    so_far = replay_events(rules, known[:move]).hands[-1]
    verdict = so_far.verdict() if so_far.over else None
    return Moment(so_far.view(open_seats), steps[move - 1], steps, verdict)
