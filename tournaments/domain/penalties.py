"""Tournament penalties, and what each costs."""

from frame.phrases import phrase
from frame.refusals import Refused
from scoring.official import Deduction

PENALTY_KINDS = {
    "lateness": phrase("Lateness"),
    "conduct": phrase("Conduct"),
    "forfeit": phrase("Forfeit"),
    "disqualification": phrase("Disqualification"),
}
# The boxes of the form that each kind uses.
PENALTY_BOXES = dict.fromkeys(PENALTY_KINDS, ("round", "reason")) | {
    "lateness": ("round", "reason", "minutes"),
    "conduct": ("round", "reason", "hand_points", "match_points"),
}
MOST_DEDUCTED = 100_000

# Up to so many minutes late costs so many hand points. Later than that is a forfeit.
_LATENESS = ((10, 10), (15, 20))


def deduction_for(kind: str, minutes: int | None, hand_points: int, match_points: int) -> Deduction:
    """For any kind but a disqualification, whose cost the stage's format gives."""
    if kind == "conduct":
        if not hand_points and not match_points:
            raise Refused("no_points", phrase("Give the hand points or match points to take off."))
        return Deduction(hand_points, match_points)
    if kind == "lateness":
        if not minutes:
            raise Refused("no_minutes", phrase("Give the minutes that the player was late."))
        for limit, points in _LATENESS:
            if minutes <= limit:
                return Deduction(points)
    return Deduction(forfeit=True)
