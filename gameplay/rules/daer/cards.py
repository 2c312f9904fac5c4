"""The 80 cards, and piles of them packed into one integer with a byte for each kind.

Packing makes "does this hand hold those cards" a subtraction, which is most of a replay's work.
"""

import re
import unicodedata
from collections.abc import Iterator

from frame.phrases import phrase, quoted
from frame.refusals import Refused

Kind = int
Pile = int

NAMES = "一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾"
RANKS = 10
KINDS = range(2 * RANKS)
KIND = {name: kind for kind, name in enumerate(NAMES)}

ONE = tuple(1 << 8 * kind for kind in KINDS)
EACH = sum(ONE)
DECK = 4 * EACH

_ONE_NAMED = dict(zip(NAMES, ONE, strict=True))
GUARDS = 0x80 * EACH
_VARIANTS = str.maketrans("貳貮弍弐參叄参陸", "贰贰贰贰叁叁叁陆")
_CODE = re.compile(r"([xd])(10|[1-9])(?![0-9])", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,、\u200b\ufeff]+")


def is_big(kind: Kind) -> bool:
    return kind >= RANKS


def is_red(kind: Kind) -> bool:
    return kind % RANKS + 1 in (2, 7, 10)


def other_case(kind: Kind) -> Kind:
    return (kind + RANKS) % (2 * RANKS)


def spell(typed: str) -> str:
    """Typed cards in the twenty standard characters, in the order typed."""
    if not typed.strip(NAMES):
        return typed
    text = unicodedata.normalize("NFKC", typed).translate(_VARIANTS)
    text = _CODE.sub(lambda code: NAMES[int(code[2]) - 1 + RANKS * (code[1] in "dD")], text)
    text = _SEPARATORS.sub("", text)
    if stranger := re.search(f"[^{NAMES}]+", text):
        cause = phrase(
            "“%(text)s” is not a card. Write 一 to 十 and 壹 to 拾, or x1 to x10 and d1 to d10.",
            text=quoted(stranger[0]),
        )
        raise Refused("unknown_card", cause)
    return text


def pack(cards: str) -> Pile:
    """The caller has bounded the length, so that no byte overflows."""
    return sum(map(_ONE_NAMED.__getitem__, cards))


def unpack(pile: Pile) -> str:
    return "".join(NAMES[kind] * count(pile, kind) for kind in kinds_in(pile))


def count(pile: Pile, kind: Kind) -> int:
    return pile >> 8 * kind & 0xFF


def size(pile: Pile) -> int:
    return pile % 0xFF


def lowest(pile: Pile) -> Kind:
    return (pile & -pile).bit_length() - 1 >> 3


def kinds_in(pile: Pile) -> Iterator[Kind]:
    while pile:
        kind = lowest(pile)
        yield kind
        pile &= ~(0xFF * ONE[kind])


def holds(pile: Pile, part: Pile) -> bool:
    return (pile | GUARDS) - part & GUARDS == GUARDS


def sets_in(held: Pile) -> Pile:
    """One card of each kind that is held three or four times."""
    return held + EACH >> 2 & EACH


def pairs_in(held: Pile) -> Pile:
    """One card of each kind that is held twice or more."""
    return held + 2 * EACH >> 2 & EACH


def longs_in(held: Pile) -> Pile:
    """One card of each kind that is held four times."""
    return held >> 2 & EACH


def free_cards(held: Pile) -> Pile:
    return held & ~(0xFF * sets_in(held))


def check_copies(pile: Pile) -> None:
    if not holds(DECK, pile):
        kind = next(kind for kind in KINDS if count(pile, kind) > 4)
        cause = phrase("That makes a fifth %(card)s, and there are only four.", card=NAMES[kind])
        raise Refused("fifth_copy", cause)
