"""What is known of each seat's tiles.

No tile enters a hand after the deal. So a seat is the tiles that have gone from it, some of them
unseen, and the sightings of its whole hand: the deal if that was recorded, and each reveal.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.dominoes.tiles import in_order, without
from gameplay.rules.pips import faces
from gameplay.rules.protocol import UNSEEN, Event


class Sighting(NamedTuple):
    # How many tiles had gone by then.
    after: int
    tiles: Sequence[str]


# A long record keeps very many of these. They hold only text and numbers, so can be in no cycle.
class Holding(Struct, gc=False):
    size: int
    dealt: tuple[str, ...] | None
    # The last sighting, less the tiles that were seen to go since.
    pool: tuple[str, ...] | None
    gone: tuple[str, ...] = ()
    # The places in `gone` that the record wrote as unseen.
    covered: tuple[int, ...] = ()
    reveals: tuple[Sighting, ...] = ()

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return self.reveals if self.dealt is None else (Sighting(0, self.dealt), *self.reveals)

    @property
    def count(self) -> int:
        return self.size - len(self.gone)

    @property
    def held(self) -> tuple[str, ...] | None:
        count = self.size - len(self.gone)
        if self.pool is not None and len(self.pool) == count:
            return self.pool
        return None if count else ()

    def surely_dealt(self) -> list[str]:
        after, tiles = self.sightings[0] if self.sightings else (None, ())
        return [*_named(self.gone[:after]), *tiles]

    def held_any(self, wanted: frozenset[str], place: int) -> bool:
        """Whether the record proves that it held one of `wanted` just before `gone[place]` went."""
        if not wanted.isdisjoint(self.gone[place:]):
            return True
        for after, tiles in self.sightings:
            between = self.gone[after:place]
            left = sum(tile in wanted for tile in tiles)
            if left > sum(tile in wanted or tile == UNSEEN for tile in between):
                return True
        return False


class Holdings:
    def __init__(self, copies: Mapping[str, int], seats: int, size: int, deal: Event) -> None:
        hands = [
            None if hand is None else tuple(hand.split())
            for hand in deal.get("hands", [None] * seats)
        ]
        placed = deal.get("stock", "").split()
        left_over = sum(copies.values()) - seats * size
        if "stock" in deal and len(placed) != left_over:
            cause = phrase(
                "The deal leaves %(due)s tiles over, not %(given)s.",
                due=left_over,
                given=len(placed),
            )
            raise Refused("wrong_count", cause)
        for seat, hand in enumerate(hands):
            if hand is not None:
                faces.check_dealt(seat, hand, size)
                placed += hand
        # The copies whose place nobody knows.
        self.spare = without(copies, placed)
        self.seats = [Holding(size, hand, hand) for hand in hands]

    def give(self, seat: int, tiles: list[str]) -> None:
        holding = self.seats[seat]
        if len(tiles) > holding.count:
            raise faces.not_held(seat, tiles)
        seen = _named(tiles) if UNSEEN in tiles else tiles
        if holding.pool is None:
            self.spare = without(self.spare, seen)
        else:
            pool = list(holding.pool)
            try:
                for tile in seen:
                    pool.remove(tile)
            except ValueError:
                raise faces.not_held(seat, seen) from None
            holding.pool = tuple(pool)
        if seen is not tiles:
            places = enumerate(tiles, len(holding.gone))
            holding.covered += tuple(place for place, tile in places if tile == UNSEEN)
        holding.gone += tuple(tiles)

    def may_hold(self, seat: int, tiles: Sequence[str]) -> bool:
        holding = self.seats[seat]
        pool = holding.pool
        return len(tiles) <= holding.count and all(
            tiles.count(tile) <= (self.spare.get(tile, 0) if pool is None else pool.count(tile))
            for tile in tiles
        )

    def reveal(self, seat: int, tiles: list[str], face_down: list[str]) -> None:
        old = self.seats[seat]
        faces.check_revealed(seat, tiles, old.count)
        gone = tuple(_filled(seat, old, face_down))
        reveals = (*old.reveals, Sighting(len(gone), tiles))
        new = Holding(old.size, old.dealt, tuple(tiles), gone, old.covered, reveals)
        for earlier, later in pairwise(new.sightings):
            since = Counter([*_named(new.gone[earlier.after : later.after]), *later.tiles])
            if strangers := since - Counter(earlier.tiles):
                cause = phrase(
                    "The reveal contradicts the play: %(seat)s can't have had %(cards)s.",
                    seat=Who(seat),
                    cards=Cards(in_order(strangers.elements())),
                )
                raise Refused("contradiction", cause)
        spare = dict(self.spare)
        for tile in old.surely_dealt():
            spare[tile] += 1
        self.spare = without(spare, new.surely_dealt())
        self.seats[seat] = new

    def dealt(self) -> Iterator[str | None]:
        for holding in self.seats:
            tiles = holding.surely_dealt()
            yield in_order(tiles) if len(tiles) == holding.size else None


def _named(tiles: Sequence[str]) -> list[str]:
    return [tile for tile in tiles if tile != UNSEEN]


def _filled(seat: int, holding: Holding, face_down: list[str]) -> list[str]:
    """A second reveal may name all the unseen tiles again, or only those since the first."""
    gone = list(holding.gone)
    if not face_down:
        return gone
    unnamed = [place for place in holding.covered if gone[place] == UNSEEN]
    places: Sequence[int] = unnamed if len(face_down) == len(unnamed) else holding.covered
    if len(face_down) != len(places):
        raise faces.wrong_face_down(seat, len(places), len(face_down))
    for place, tile in zip(places, face_down, strict=True):
        if gone[place] == UNSEEN:
            gone[place] = tile
        elif tile not in (gone[place], UNSEEN):
            raise faces.named_otherwise(gone[place], tile)
    return gone
