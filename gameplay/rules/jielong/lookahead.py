"""Quick play-outs of Jielong, in which every seat plays a heavy tile and folds a light one."""

from functools import partial

from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.guessing import Guesser
from gameplay.rules.jielong.hand import SHOWING, JielongHand, other_end
from gameplay.rules.jielong.scoring import judge_folds
from gameplay.rules.pips.faces import PIPS
from gameplay.rules.protocol import Choice, Event, Lookahead, PlayedOut, PlayOut

# Nobody goes by weight alone, so in each guess a tile counts for up to so many pips more.
_WHIM = 4


def guesser(hand: JielongHand) -> Guesser:
    def barred(seat: int, place: int) -> frozenset[str]:
        """A fold shows that no tile then in the hand had the open number."""
        lacked = (SHOWING[fold.open] for fold in hand.folds[seat] if fold.place <= place)
        return frozenset().union(*lacked)

    return Guesser(hand.tiles, PIPS, barred)


def weight(move: Event) -> int:
    return PIPS.get(move["cards"], 0) * (1 if move["type"] == "play" else -1)


class JielongLookahead(Lookahead):
    play_outs = 600

    def __init__(self, hand: JielongHand) -> None:
        self._hand = hand
        self._guesser = guesser(hand)
        self._from_dealer = hand.from_dealer()

    def favourite(self) -> Choice:
        return max(self._hand.legal_moves(), key=weight)

    def guess(self, chance: Chance) -> PlayOut:
        hand, held, folded = self._hand, [], []
        for seat, tiles in enumerate(self._guesser.tiles(chance)):
            rest = tiles[len(hand.tiles.seats[seat].gone) :]
            held.append(sorted(rest, key=lambda tile: -PIPS[tile] - chance.below(_WHIM)))
            folded.append([tiles[fold.place] for fold in hand.folds[seat]])
        return partial(self._play_out, held, folded)

    def _play_out(self, held: list[list[str]], folded: list[list[str]], move: Choice) -> PlayedOut:
        assert move
        held, folded = [*map(list.copy, held)], [*map(list.copy, folded)]
        seat, end = self._hand.turn, self._hand.open
        held[seat].remove(tile := move["cards"])
        if move["type"] == "fold":
            folded[seat].append(tile)
        else:
            end = other_end(tile, end) if end else str(move["open"])
        turn = seat
        while tiles := held[turn := (turn + 1) % len(held)]:
            for tile in tiles:
                if end in tile:
                    tiles.remove(tile)
                    end = other_end(tile, end)
                    break
            else:
                folded[turn].append(tiles.pop())
        verdict = judge_folds(folded, self._from_dealer)
        return PlayedOut(verdict.deltas[seat], verdict.winner == seat)
