"""Whether moves name cards that the other seats can't see."""

from gameplay.rules.events import event_type
from gameplay.rules.protocol import UNSEEN, Event, Hand, Rules


def names_concealed(rules: Rules, hand: Hand | None, move: Event) -> bool:
    """Whether `move`, played next in `hand`, names a card that the other seats can't see."""
    if "hands" in move or "stock" in move:
        return True
    if hand is None or hand.over:
        return False
    named = any(
        key.shape.startswith("covered") and set(move.get(key.name, "")) - {UNSEEN, " "}
        for key in event_type(rules.game, move["type"]).keys
    )
    # What the engine offers while it knows no concealed card is known to all.
    return move["type"] == "reveal" or (named and move not in hand.legal_moves())
