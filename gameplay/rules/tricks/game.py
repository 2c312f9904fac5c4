"""What the trick games have in common behind the protocol: their events and their bots."""

from collections.abc import Mapping

from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.game import DEAL, FOLD, PLAY, REVEAL, RULINGS, DominoGame
from gameplay.rules.options import Options
from gameplay.rules.protocol import Choice, Event, EventType, Lookahead, Observation
from gameplay.rules.tricks import order
from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.tricks.lookahead import TrickLookahead, guesser
from gameplay.rules.turn_order import TurnOrder

# Every tile is dealt, so none is left over.
_DEAL = DEAL._replace(keys=tuple(key for key in DEAL.keys if key.name != "stock"))


class TrickGame(DominoGame):
    events: Mapping[str, EventType] = {
        "deal": _DEAL,
        "play": PLAY,
        "fold": FOLD,
        "reveal": REVEAL,
        **RULINGS,
    }
    moves_from_hand = ("play", "fold")

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        dealt = self.deal(options, seats, {"type": "deal", "dealer": 0})
        assert isinstance(dealt, TrickHand)
        return order.turn_order(dealt)

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        """It leads as many tiles as it can, beats what it can, and folds its loose tiles."""
        hand = seen.hand
        assert isinstance(hand, TrickHand)
        if playable := hand.playable():
            most = max(len(each.tiles) for each in playable)
            chosen = chance.pick([each for each in playable if len(each.tiles) == most])
            return {"type": "play", "seat": hand.turn, "cards": " ".join(chosen.tiles)}
        worth = dict.fromkeys(self.kinds, 0)
        for each in hand.allowed.values():
            if hand.tiles.may_hold(hand.turn, each.tiles):
                for tile in each.tiles:
                    worth[tile] += each.rank + len(each.tiles)
        return min(
            hand.legal_moves(),
            key=lambda fold: sum(worth.get(tile, 0) for tile in fold["cards"].split()),
        )

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        assert isinstance(seen.hand, TrickHand)
        return guesser(seen.hand).record(seen.events, chance)

    def lookahead(self, seen: Observation) -> Lookahead:
        assert isinstance(seen.hand, TrickHand)
        return TrickLookahead(seen.hand)
