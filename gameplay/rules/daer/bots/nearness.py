"""How near a choice leaves the hand to winning. The rules themselves confirm each card named."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.estimating import Line
from gameplay.rules.daer.bots.outlook import Holding
from gameplay.rules.daer.bots.plans import PARTS, plans_for, unpacked
from gameplay.rules.daer.cards import KINDS, ONE, Kind, Pile
from gameplay.rules.daer.columns import PENG, ZHAO, Column, ways_to_eat
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.winning import Claim, best_win, raised_to_zhao

Columns = tuple[Column, ...]


class Nearness(NamedTuple):
    # The fewest claims before it waits. From 2, a lower bound.
    claims: int
    # The kinds that win or, one claim away, that would make it wait; and their copies unseen.
    kinds: tuple[Kind, ...] = ()
    copies: int = 0
    # What each kind that wins would score.
    wins: tuple[Win, ...] = ()


def kept_by(line: Line) -> Holding:
    holding, card = line.holding, line.discard
    if card is None:
        return holding
    return holding._replace(held=holding.held - ONE[card], passed=holding.passed | {card})


def nearness_of(rules: HouseRules, line: Line, unseen: Pile) -> Nearness:
    kept = kept_by(line)

    def copies_of(kinds: tuple[Kind, ...]) -> int:
        return sum(cards.count(unseen, kind) for kind in kinds)

    if not kept.locked and (wins := dict(_wins(rules, kept.held, kept.laid))):
        kinds = tuple(sorted(wins))
        return Nearness(0, kinds, copies_of(kinds), tuple(map(wins.__getitem__, kinds)))
    kinds = tuple(
        kind
        for kind in _lacked(rules, line.holding, kept.held)
        if cards.count(unseen, kind)
        and any(any(_wins(rules, *after)) for after in _claims(rules, kept, kind))
    )
    if kinds:
        return Nearness(1, kinds, copies_of(kinds))
    lengths = np.flatnonzero(line.outlook.chances).tolist()
    return Nearness(max(2, lengths[0] if lengths else line.outlook.depth))


def _wins(rules: HouseRules, held: Pile, laid: Columns) -> Iterator[tuple[Kind, Win]]:
    """The cards that would win, after the best discard if it has a card too many."""
    sets = held - cards.free_cards(held)
    own = held + sum(column.pile for column in laid)
    ways = [(used, kind) for used, (kind,) in _plans(rules, held, laid, 1)]
    for kind, raised in _upgrades(rules, laid).items():
        ways += [(used, kind) for used, _ in _plans(rules, held, raised, 0)]
    for used, kind in ways:
        claims = (Claim(used + sets, laid, kind, source, None) for source in ("draw", "discard"))
        wins = (best_win(rules, claim) for claim in claims)
        if cards.count(own, kind) < 4 and (win := next(filter(None, wins), None)):
            yield kind, win


def _lacked(rules: HouseRules, before: Holding, held: Pile) -> list[Kind]:
    """The kinds worth trying. The plans from before the discard have been sought already."""
    if rules.peng_upgrade:
        return [*KINDS]
    plans = _plans(rules, before.held, before.laid, 2)
    lacked = {kind for used, kinds in plans if cards.holds(held, used) for kind in kinds}
    # A second four makes no column, but its hu may be what the hand lacks.
    return sorted(lacked.union(cards.kinds_in(cards.sets_in(held))))


def _plans(
    rules: HouseRules, held: Pile, laid: Columns, lacking: int
) -> set[tuple[Pile, tuple[Kind, ...]]]:
    """The free cards that each uses, and the kinds that it lacks."""
    found = set()
    for plan in unpacked(plans_for(held, laid, lacking, rules.min_hu)).T.tolist():
        parts = [PARTS[each] for each in plan]
        lacks = tuple(part.lacks for part in parts if part.lacks is not None)
        found.add((sum(part.used for part in parts), lacks))
    return found


def _upgrades(rules: HouseRules, laid: Columns) -> dict[Kind, Columns]:
    """The laid columns after each card that would raise a peng to a zhao."""
    pengs = [column for column in laid if column in PENG] if rules.peng_upgrade else []
    return {cards.lowest(peng.pile): raised_to_zhao(laid, peng) for peng in pengs}


def _claims(rules: HouseRules, holding: Holding, kind: Kind) -> Iterator[tuple[Pile, Columns]]:
    """The hand after each way to claim that card, before any discard."""
    held, laid, copies = holding.held, holding.laid, cards.count(holding.held, kind)
    if raised := _upgrades(rules, laid).get(kind):
        yield held, raised
    if copies > 1:
        yield held - copies * ONE[kind], (*laid, (PENG if copies == 2 else ZHAO)[kind])
    elif kind not in holding.passed:
        for melds in ways_to_eat(cards.free_cards(held), kind):
            yield held + ONE[kind] - sum(column.pile for column in melds), laid + melds
