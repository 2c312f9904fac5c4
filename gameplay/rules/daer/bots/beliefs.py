"""Where the unseen cards may be, as far as one seat can tell from the play.

A peng is compulsory, so a card that went by unclaimed shows that nobody holds two of it.
"""

from itertools import product
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import DECK, KINDS, Kind, Pile
from gameplay.rules.daer.table import TableState

Figures = NDArray[np.float64]

# Copies of a kind with the next seat, with the seat before, still to be drawn, and out of play.
_SPREADS = np.array([each for each in product(range(5), repeat=4) if sum(each) <= 4])
_ORDERS = np.array([1 / prod(map(factorial, each)) for each in _SPREADS])
_NEXT, _BEFORE, _STOCK, _ = _SPREADS.T
_ADDS_UP = np.array([(_SPREADS.sum(1) == unseen) * _ORDERS for unseen in range(5)])
_COPIES = np.eye(5)
# Not zero, since the other seat may have fouled.
_RULED_OUT = 1e-4
_KEPT_AFTER_DISCARD = 0.25
# The draws that a hand usually still lasts, and the chance that a lone card is discarded by then.
_HORIZON = 6
_DISCARDED = 0.2
# Of the draws, those that a seat is first to eat: its own, and most of the seat's before.
_EATABLE = {1: 0.85, 2: 0.58}


class Beliefs(NamedTuple):
    """Each figure is by kind."""

    unseen: NDArray[np.int64]
    # The other playing seats, from the next, and each one's chance of holding 0 to 4 copies.
    rivals: tuple[int, ...]
    holds: tuple[Figures, ...]
    # The chance that a copy comes in time, and that one comes which the seat could eat.
    arrives: Figures
    eatable: Figures

    def roughly(self) -> "Beliefs":
        """For a player who only notices that a kind has run out."""
        left = self.unseen > 0
        return self._replace(arrives=left * self.arrives.mean(), eatable=left * self.eatable.mean())


def counts_of(pile: Pile) -> NDArray[np.int64]:
    return np.frombuffer(pile.to_bytes(len(KINDS), "little"), np.uint8).astype(np.int64)


def beliefs_of(table: TableState, seat: int) -> Beliefs:
    place = table.playing.index(seat)
    rivals = table.playing[place + 1 :] + table.playing[:place]
    given = sum(table.seats[rival].given for rival in rivals)
    unseen = counts_of(DECK - table.surely_dealt(seat) - given - table.drawn)
    sizes = [table.seats[rival].concealed for rival in rivals] + [0] * (2 - len(rivals))
    room = np.array([*sizes, table.draws_left, unseen.sum() - sum(sizes) - table.draws_left])
    weights = _ADDS_UP[unseen]
    for rival, copies in zip(rivals, (_NEXT, _BEFORE), strict=False):
        weights = weights * _likelihoods(table, rival)[:, copies]
    chances = _fitted(weights, room)
    drawn = min(1.0, _HORIZON / max(table.draws_left, 1))
    kept = 1 - _DISCARDED * min(1.0, (table.draws_left + 1) / _HORIZON)
    before = _BEFORE if len(rivals) == 2 else _NEXT
    arrives = 1 - (1 - drawn) ** _STOCK * kept ** (1.0 * (_NEXT == 1) + (_BEFORE == 1))
    eatable = 1 - (1 - drawn * _EATABLE[len(rivals)]) ** _STOCK * kept ** (before == 1)
    return Beliefs(
        unseen,
        rivals,
        tuple(chances @ _COPIES[copies] for copies in (_NEXT, _BEFORE)[: len(rivals)]),
        chances @ arrives,
        chances @ (eatable * (_NEXT < 2) * (_BEFORE < 2)),
    )


def _likelihoods(table: TableState, rival: int) -> Figures:
    """By kind and copies held: how well that fits what the seat has done."""
    fits = np.ones((len(KINDS), 5))
    fits[:, 4] = _RULED_OUT if table.offers else 1
    for offer in table.offers:
        card: Kind = offer.card
        if offer.taker == rival:
            fits[card, 1:] = _RULED_OUT
        elif offer.seat == rival and not offer.drawn:
            fits[card, 1:] = _KEPT_AFTER_DISCARD, _RULED_OUT, _RULED_OUT, _RULED_OUT
        elif offer.closed is not None:
            fits[card, 2:] = _RULED_OUT
    shown = table.shown if rival == table.dealer else None
    if shown is not None and not cards.count(table.seats[rival].given, shown):
        fits[shown, 0] = _RULED_OUT
    return fits


def _fitted(weights: Figures, room: NDArray[np.int64]) -> Figures:
    """The chance of each spread of each kind, so that every place gets the cards that it has."""
    share = room + 1e-6
    for _ in range(4):
        chances: Figures = weights * np.exp(_SPREADS @ np.log(share))
        chances /= chances.sum(1, keepdims=True)
        share = share * (room + 1e-6) / (chances.sum(0) @ _SPREADS + 1e-6)
    return chances
