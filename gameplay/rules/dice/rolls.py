"""The dice: how they are written, how they look, and how a roll ranks."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from gameplay.rules.pips.drawing import ON_A_DIE, ink_of
from gameplay.rules.protocol import CardSize

FACES = "123456"
DIE_SIZE = CardSize(width=44, height=44, head=44, detailed=True)


class Rank(NamedTuple):
    strength: int
    name: Phrase


NO_COUNT = Rank(0, phrase("No count"))


def _rank(roll: str) -> Rank | None:
    low, middle, high = sorted(map(int, roll))
    if (low, middle, high) == (4, 5, 6):
        return Rank(13, phrase("Four-five-six"))
    if (low, middle, high) == (1, 2, 3):
        return Rank(NO_COUNT.strength, phrase("One-two-three"))
    if low == high:
        return Rank(6 + high, phrase("Triple %(number)s", number=high))
    if middle in (low, high):
        odd = low + high - middle
        return Rank(odd, phrase("A pair and a %(number)s", number=odd))
    return None


# None for a roll that doesn't count.
RANKS = {roll: _rank(roll) for roll in map("".join, product(FACES, repeat=3))}


def spell(typed: str) -> str:
    if not typed.strip(FACES):
        return typed
    dice = re.sub(r"[\s,、]+", "", unicodedata.normalize("NFKC", typed))
    if dice.strip(FACES):
        cause = phrase(
            "“%(text)s” is not a roll. Write each die as a number from 1 to 6: 456.",
            text=quoted(typed),
        )
        raise Refused("unknown_card", cause)
    return dice


def picture(die: str | None) -> str:
    body = '<rect x="1" y="1" width="42" height="42" rx="9" fill="#fffdf4" stroke="#5c5142"/>'
    if die is None:
        return body
    number = int(die)
    return body + "".join(
        f'<circle cx="{22 + 10 * x:g}" cy="{22 + 11 * y:g}" r="{9.5 if number == 1 else 4.7}" '
        f'fill="{ink_of(number)}"/>'
        for x, y in ON_A_DIE[number]
    )
