"""How the tables of an event are run."""

from frame.phrases import phrase
from gameplay.rules.protocol import Game

# Lightest first. A table may fall back to any that is lighter, except paper.
DEPTHS = {
    "paper": phrase("Paper sheets"),
    "points": phrase("Points only"),
    "summary": phrase("Quick scoring"),
    "winning_hand": phrase("The winning hand"),
    "moves": phrase("Every move"),
}
USUAL_APPEAL_MINUTES = 30


def depths_of(game: Game) -> list[str]:
    """Those at which a phone can record the game, lightest first."""
    form = game.winning_hand
    has = {"paper": False, "summary": form and form.summary, "winning_hand": form}
    return [depth for depth in DEPTHS if has.get(depth, True)]
