"""A recorded hand, played again one move at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.rules.events import tell
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.replay import Replay, replay_events
from gameplay.rules.verdicts import Foul


class Step(NamedTuple):
    number: int
    event: Event
    told: Phrase
    fouls: list[Foul]


def step_through(rules: Rules, moves: Sequence[Event]) -> Iterator[tuple[Step, Hand]]:
    """Each step, with the hand as it stands until the next step is asked for."""
    whole = replay_events(rules, moves).hands[-1]
    fouls = whole.verdict().fouls
    replay = Replay(rules)
    # With what the reveals have taught, an observed hand shows its cards from the first move.
    for number, (written, known) in enumerate(zip(moves, whole.hindsight(moves), strict=True), 1):
        event = written if written["type"] == "reveal" else known
        found = [foul for foul in fouls if foul.line == number]
        yield Step(number, event, tell(rules.game, event), found), replay.play(known, number)
