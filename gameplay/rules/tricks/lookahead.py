"""Quick play-outs of tricks. Every seat leads as many tiles as it can, and beats what it can."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import NamedTuple

from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.guessing import Guesser
from gameplay.rules.protocol import Choice, Lookahead, PlayedOut, PlayOut
from gameplay.rules.tricks.combinations import Combination
from gameplay.rules.tricks.hand import Play, Trick, TrickHand

# What a tile gains in worth as part of a larger combination.
_COMBINED = 3


class _Held(NamedTuple):
    # From the first to be folded.
    tiles: list[str]
    # From the first to be played.
    combinations: list[Combination]


def guesser(hand: TrickHand) -> Guesser:
    """A seat may always fold, so the play rules nothing out."""
    return Guesser(hand.tiles, _worth(hand))


class TrickLookahead(Lookahead):
    play_outs = 400

    def __init__(self, hand: TrickHand) -> None:
        self._hand = hand
        # Each play-out's tricks are put into this one, so that the game itself scores them.
        self._ended = copy(hand)
        self._worth = _worth(hand)
        self._guesser = Guesser(hand.tiles, self._worth)
        self._singles = {tiles[0]: each for tiles, each in hand.allowed.items() if len(tiles) == 1}
        self._larger: dict[str, list[Combination]] = {tile: [] for tile in self._singles}
        for each in sorted(hand.allowed.values(), key=lambda each: -len(each.tiles)):
            if len(each.tiles) > 1:
                self._larger[each.tiles[-1]].append(each)
        # The seat itself spends its low tiles first, and so keeps a high one for the last trick.
        own = hand.tiles.seats[hand.turn].held or ()
        self._own = self._sorted(sorted(own, key=self._worth.__getitem__))

    def favourite(self) -> Choice:
        hand, playable = self._hand, self._hand.playable()
        if first := next((each for each in self._own.combinations if each in playable), None):
            return {"type": "play", "seat": hand.turn, "cards": " ".join(first.tiles)}
        least = sorted(self._own.tiles[: Trick(hand.plays).size])
        return next(move for move in hand.legal_moves() if sorted(move["cards"].split()) == least)

    def guess(self, chance: Chance) -> PlayOut:
        hand = self._hand
        held = [
            self._own
            if seat == hand.turn
            else self._sorted(chance.shuffled(tiles[len(hand.tiles.seats[seat].gone) :]))
            for seat, tiles in enumerate(self._guesser.tiles(chance))
        ]
        return partial(self._play_out, held)

    def _sorted(self, tiles: list[str]) -> _Held:
        """Combinations of one size keep the order of `tiles`."""
        kinds = dict.fromkeys(tiles)
        larger = [each for tile in kinds for each in self._larger[tile] if _has(tiles, each.tiles)]
        larger.sort(key=lambda each: -len(each.tiles))
        worth, combined = self._worth, {tile for each in larger for tile in each.tiles}
        return _Held(
            sorted(tiles, key=lambda tile: worth[tile] + _COMBINED * (tile in combined)),
            larger + [self._singles[tile] for tile in kinds],
        )

    def _play_out(self, held: Sequence[_Held], move: Choice) -> PlayedOut:
        assert move
        hand, left = self._hand, [each.tiles.copy() for each in held]
        plays, taken, stacks = hand.plays.copy(), hand.taken.copy(), hand.stacks.copy()
        turn, given = hand.turn, move["cards"].split()
        if move["type"] == "play":
            plays.append(Play(turn, hand.combination_of(given)))
        while True:
            for tile in given:
                left[turn].remove(tile)
            turn = (turn + 1) % hand.seats
            if turn == plays[0].seat:
                taken.append(Trick(plays))
                turn, plays = plays[-1].seat, []
                stacks[turn] += len(given)
                if not left[turn]:
                    break
            tiles, best = left[turn], plays[-1].combination if plays else None
            given = tiles[: len(given)]
            if best and hand.must_fold(stacks[turn], len(tiles)):
                continue
            for each in held[turn].combinations:
                if (not best or each.beats(best)) and _has(tiles, each.tiles):
                    plays.append(Play(turn, each))
                    given = each.tiles
                    break
        self._ended.taken, self._ended.stacks = taken, stacks
        return PlayedOut(self._ended.judge().deltas[hand.turn], turn == hand.turn)


def _has(tiles: list[str], wanted: Sequence[str]) -> bool:
    for tile in wanted:  # noqa: SIM110 (`all` is slower, in the innermost loop)
        if tiles.count(tile) < wanted.count(tile):
            return False
    return True


def _worth(hand: TrickHand) -> dict[str, int]:
    """The fewer tiles beat a tile, the more it is worth."""
    singles = [each for each in hand.allowed.values() if len(each.tiles) == 1]
    return {each.tiles[0]: -sum(other.beats(each) for other in singles) for each in singles}
