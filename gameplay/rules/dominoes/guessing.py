"""Guessing who has the tiles that one seat hasn't seen."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.holdings import Holdings
from gameplay.rules.dominoes.tiles import in_order
from gameplay.rules.protocol import Event

_NONE: frozenset[str] = frozenset()


class Guesser:
    """A seat's places are those of its `gone`, and then those of the tiles that it holds.

    `barred` gives the tiles that can't be in a place. A seat is taken to have folded the tiles of
    least `worth` that it could.
    """

    def __init__(
        self,
        tiles: Holdings,
        worth: Mapping[str, int],
        barred: Callable[[int, int], frozenset[str]] = lambda seat, place: _NONE,
    ) -> None:
        self._worth = worth
        self._holdings = tiles.seats
        self._spare = [tile for tile, copies in tiles.spare.items() for _ in range(copies)]
        self._open = {
            seat: [*holding.covered, *range(len(holding.gone), holding.size)]
            for seat, holding in enumerate(tiles.seats)
            if holding.pool is None
        }
        bars = {(seat, p): barred(seat, p) for seat, places in self._open.items() for p in places}
        self._bars = dict(sorted(bars.items(), key=lambda each: -len(each[1])))

    def tiles(self, chance: Chance) -> list[list[str]]:
        """Each seat's tiles, by their places."""
        pile = _arranged(chance.shuffled(self._spare), list(self._bars.values()), chance)
        seats = [[*each.gone, *(each.pool or [""] * each.count)] for each in self._holdings]
        for (seat, place), tile in zip(self._bars, pile, strict=False):
            seats[seat][place] = tile
        for seat in self._open:
            self._fold_the_least(seat, seats[seat])
        return seats

    def record(self, events: Sequence[Event], chance: Chance) -> list[Event]:
        seats = self.tiles(chance)
        deal, *moves = events
        given = deal.get("hands", [None] * len(seats))
        hands = [hand or in_order(tiles) for hand, tiles in zip(given, seats, strict=True)]
        record, gone = [{**deal, "hands": hands}], [*map(iter, seats)]
        for move in moves:
            if "cards" in move:
                tiles = islice(gone[move["seat"]], len(move["cards"].split()))
                move = {**move, "cards": " ".join(tiles)}
            record.append(move)
        return record

    def _fold_the_least(self, seat: int, tiles: list[str]) -> None:
        places, worth = self._open[seat], self._worth
        for number, fold in enumerate(self._holdings[seat].covered, 1):
            for later in places[number:]:
                tile, other = tiles[fold], tiles[later]
                if worth[other] < worth[tile] and tile not in self._bars[seat, later]:
                    tiles[fold], tiles[later] = other, tile


def _arranged(pile: list[str], bars: Sequence[frozenset[str]], chance: Chance) -> list[str]:
    """No tile is left where it is barred, unless a seat has fouled and there is no other way."""

    def exchange(place: int, settled: int, tried: set[int]) -> bool:
        fitting = [other for other, tile in enumerate(pile) if tile not in bars[place]]
        free = [other for other in fitting if other > settled]
        for other in [chance.pick(free)] if free else fitting:
            if other not in tried:
                tried.add(other)
                pile[place], pile[other] = pile[other], pile[place]
                if free or pile[other] not in bars[other] or exchange(other, settled, tried):
                    return True
                pile[place], pile[other] = pile[other], pile[place]
        return False

    for place, bar in enumerate(bars):
        if pile[place] in bar:
            exchange(place, place, {place})
    return pile
