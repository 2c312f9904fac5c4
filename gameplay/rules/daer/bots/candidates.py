"""A choice that goes on with the hand, and what a player would notice about its cards."""

from functools import cached_property

from frame.phrases import Phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.arranging import arrange
from gameplay.rules.daer.bots.estimating import Estimate, Line
from gameplay.rules.daer.bots.nearness import Nearness, kept_by, nearness_of
from gameplay.rules.daer.cards import DECK, KINDS, ONE, Kind, Pile
from gameplay.rules.daer.columns import CHI_WITH, COLUMN_NAMES, PENG
from gameplay.rules.daer.table import TableState


class Candidate:
    def __init__(self, table: TableState, seat: int, estimate: Estimate, name: Phrase) -> None:
        assert estimate.line
        self.table, self.seat, self.estimate, self.name = table, seat, estimate, name
        self.line: Line = estimate.line
        self.discard = self.line.discard
        self.unseen = DECK - table.placed()

    @cached_property
    def nearness(self) -> Nearness:
        return nearness_of(self.table.rules, self.line, self.unseen)

    @cached_property
    def runs(self) -> list[str]:
        """The whole `chi` columns among the cards that it keeps, as the table shows them."""
        groups = arrange(kept_by(self.line).held)
        return [group.cards for group in groups if group.name == COLUMN_NAMES["chi"]]

    @property
    def if_won(self) -> float:
        return self.estimate.gain * (1 - self.estimate.risk) / self.estimate.win

    @property
    def lets_go(self) -> Kind | None:
        """Its discard, or its own draw if it passes that."""
        offer = self.table.on_offer
        passes_own = self.line.choice is None and offer and offer.seat == self.seat
        return offer.card if offer and passes_own else self.discard

    @property
    def is_lone(self) -> bool:
        """孤牌: its discard could share a column with no other free card."""
        free = cards.free_cards(self.line.holding.held)
        return self.discard is not None and not completing(free, self.discard)

    def gives(self, figure: int) -> float:
        return float(self.estimate.inputs[figure])


def is_fresh(table: TableState, kind: Kind) -> bool:
    """生张: no copy has been discarded, drawn or laid."""
    laid = sum(column.pile for seat in table.seats for column in seat.laid)
    return not cards.count(laid, kind) and all(offer.card != kind for offer in table.offers)


def went_by(table: TableState, kind: Kind) -> bool:
    """熟张: a copy lay on offer, and nobody took it."""
    return any(
        offer.card == kind and offer.closed is not None and offer.taker is None
        for offer in table.offers
    )


def may_give_set(candidate: Candidate) -> bool:
    """A peng is compulsory, so nobody holds two of a kind that has been on offer."""
    kind = candidate.discard or 0
    offered = any(offer.card == kind for offer in candidate.table.offers)
    return not offered and cards.count(candidate.unseen, kind) > 1


def completing(free: Pile, card: Kind) -> list[Kind]:
    """The kinds that make a column with `card` and one more of the free cards."""
    others = free - ONE[card]
    columns = [column.pile - ONE[card] for column in (*CHI_WITH[card], PENG[card])]
    return [
        kind
        for kind in KINDS
        if any(cards.count(two, kind) and cards.holds(others, two - ONE[kind]) for two in columns)
    ]
