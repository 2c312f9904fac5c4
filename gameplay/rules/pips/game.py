"""A game whose cards or tiles are faces of two dice, written with spaces between them."""

from collections.abc import Sequence

from gameplay.rules.pips import faces
from gameplay.rules.protocol import Game


class PipGame(Game):
    def spell(self, typed: str) -> str:
        return faces.spell(typed)

    def split(self, cards: str) -> Sequence[str]:
        return cards.split()
