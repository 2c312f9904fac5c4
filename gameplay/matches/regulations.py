"""How the tables of an event are run."""

from frame.phrases import phrase

# Lightest first. A table may fall back to any that is lighter, except paper.
DEPTHS = {
    "paper": phrase("Paper sheets"),
    "points": phrase("Points only"),
    "winning_hand": phrase("The winning hand"),
    "moves": phrase("Every move"),
}
USUAL_APPEAL_MINUTES = 30
