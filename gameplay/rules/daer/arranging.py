"""A hand sorted into columns 列, as a player holds it. No rule reads this."""

from functools import lru_cache
from itertools import combinations

from frame.phrases import phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KIND, ONE, RANKS, Pile
from gameplay.rules.daer.columns import CHI, CHI_WITH, PAIR, Column, concealed_sets
from gameplay.rules.verdicts import Group

_LOOSE = phrase("loose cards")
# Two cards that one more would make a `chi` column, those with the most hu first.
_ALMOST = tuple(
    dict.fromkeys(
        cards.pack("".join(two))
        for column in sorted(CHI.values(), key=lambda column: -column.hu)
        for two in combinations(column.cards, 2)
    )
)
# Beside its hu. So a column is kept before two pairs, and a pair before nothing.
_WORTH = {"chi": 5, "pair": 2}


@lru_cache(maxsize=2048)
def arrange(held: Pile) -> tuple[Group, ...]:
    """Sets on the left, then columns and near columns by rank, then what is left over."""
    free = cards.free_cards(held)
    _, columns = _best(free)
    free -= sum(column.pile for column in columns)
    groups = [column.group() for column in columns]
    for two in _ALMOST:
        if cards.holds(free, two):
            groups.append(Group(_LOOSE, cards.unpack(two)))
            free -= two
    groups.sort(key=lambda group: min(KIND[card] % RANKS for card in group.cards))
    left = cards.unpack(free)
    return (
        *(column.group() for column in concealed_sets(held)),
        *groups,
        *(Group(_LOOSE, left[at : at + 3]) for at in range(0, len(left), 3)),
    )


@lru_cache(maxsize=4096)
def _best(free: Pile) -> tuple[int, tuple[Column, ...]]:
    if not free:
        return 0, ()
    kind = cards.lowest(free)
    best = _best(free - ONE[kind])
    for column in (*CHI_WITH[kind], PAIR[kind]):
        if cards.holds(free, column.pile):
            worth, rest = _best(free - column.pile)
            worth += _WORTH[column.kind] + column.hu
            if worth > best[0]:
                best = worth, (column, *rest)
    return best
