"""Columns 列: every one that can exist, with its hu."""

from collections.abc import Iterator
from dataclasses import dataclass

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KINDS, NAMES, ONE, RANKS, Kind, Pile
from gameplay.rules.verdicts import Group

COLUMN_NAMES = {
    "long": phrase("long"),
    "zhao": phrase("zhao"),
    "kan": phrase("kan"),
    "peng": phrase("peng"),
    "chi": phrase("chi"),
    "pair": phrase("pair"),
}


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Each exists once, so columns compare by identity."""

    kind: str
    cards: str
    hu: int
    pile: Pile
    reds: int
    is_four: bool

    def group(self) -> Group:
        worth = phrase("%(hu)s hu", hu=self.hu)
        return Group(COLUMN_NAMES[self.kind], self.cards, worth, self.hu)


def _column(kind: str, kinds: list[Kind], hu: int) -> Column:
    text = "".join(NAMES[each] for each in sorted(kinds))
    reds = sum(map(cards.is_red, kinds))
    return Column(kind, text, hu, cards.pack(text), reds, len(kinds) == 4)


def _alike(kind: str, copies: int, hu: tuple[int, int, int, int]) -> tuple[Column, ...]:
    """`hu` is for big red, small red, big black and small black."""
    return tuple(
        _column(kind, [each] * copies, hu[2 * (not cards.is_red(each)) + (not cards.is_big(each))])
        for each in KINDS
    )


def _chi_columns() -> Iterator[Column]:
    for one, bonus in ((0, 0), (RANKS, 3)):
        for first in range(one, one + RANKS - 2):
            yield _column("chi", [first, first + 1, first + 2], 3 + bonus if first == one else 0)
        yield _column("chi", [one + 1, one + 6, one + 9], 6 + bonus)
    for kind in KINDS:
        yield _column("chi", [kind, kind, cards.other_case(kind)], 0)


LONG = _alike("long", 4, (18, 15, 15, 12))
ZHAO = _alike("zhao", 4, (15, 12, 12, 9))
KAN = _alike("kan", 3, (12, 9, 9, 6))
PENG = _alike("peng", 3, (9, 6, 3, 1))
PAIR = _alike("pair", 2, (0, 0, 0, 0))
CHI = {column.pile: column for column in _chi_columns()}

CHI_WITH = tuple(
    tuple(column for column in CHI.values() if cards.count(column.pile, kind)) for kind in KINDS
)
ONE_TWO_THREE = (CHI[cards.pack("一二三")], CHI[cards.pack("壹贰叁")])
TWO_SEVEN_TEN = (CHI[cards.pack("二七十")], CHI[cards.pack("贰柒拾")])

_BY_KIND = {
    (column.kind, column.pile): column for column in (*LONG, *ZHAO, *KAN, *PENG, *CHI.values())
}


def column_of(kind: str, text: str) -> Column:
    column = _BY_KIND.get((kind, cards.pack(text))) if len(text) <= 4 else None
    if column is None:
        cause = phrase(
            "“%(cards)s” is not a %(kind)s column.", cards=quoted(text), kind=COLUMN_NAMES[kind]
        )
        raise Refused("no_column", cause)
    return column


def concealed_sets(held: Pile) -> tuple[Column, ...]:
    """The `kan` and `long` in a hand. They follow the copies now held."""
    return tuple(
        (KAN if cards.count(held, kind) == 3 else LONG)[kind]
        for kind in cards.kinds_in(cards.sets_in(held))
    )


def ways_to_eat(free: Pile, card: Kind) -> Iterator[tuple[Column, ...]]:
    """Each way to lay `card` and every free copy of it (比) in `chi` columns."""
    return _eat(free + ONE[card], card, CHI_WITH[card])


def _eat(pile: Pile, card: Kind, columns: tuple[Column, ...]) -> Iterator[tuple[Column, ...]]:
    if not cards.count(pile, card):
        yield ()
        return
    for place, column in enumerate(columns):
        if cards.holds(pile, column.pile):
            for rest in _eat(pile - column.pile, card, columns[place:]):
                yield (column, *rest)
