"""A table's link is on the table, for any player to scan, so it handles face-up cards alone.

Legal moves and refusals would tell of concealed cards as surely as showing them. So a hand in
progress that holds any is closed to the link, and the link can't put any in.
"""

from collections.abc import Sequence

from frame.phrases import phrase
from gameplay.rules.protocol import UNSEEN, Event, Hand, Rules
from gameplay.rules.replay import Replay

CLOSED = phrase("A referee is recording this hand with its concealed cards. Wait for its end.")


def is_closed(rules: Rules, moves: Sequence[Event]) -> bool:
    replay, tells, hand = Replay(rules), False, None
    for line, move in enumerate(moves, 1):
        tells = tells or names_concealed(rules, hand, move)
        hand = replay.play(move, line)
    return tells and hand is not None and not hand.over


def names_concealed(rules: Rules, hand: Hand | None, move: Event) -> bool:
    """Whether `move`, played next in `hand`, names a card that the other seats can't see."""
    if "hands" in move or "stock" in move:
        return True
    if hand is None or hand.over:
        return False
    named = any(
        key.shape.startswith("covered") and set(move.get(key.name, "")) - {UNSEEN, " "}
        for key in rules.game.events[move["type"]].keys
    )
    # What the engine offers while it knows no concealed card is known to all.
    return move["type"] == "reveal" or (named and move not in hand.legal_moves())
