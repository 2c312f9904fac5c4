"""Jielong behind the protocol that every game follows."""

from collections.abc import Iterator, Mapping, Sequence

from frame.phrases import phrase
from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.game import (
    DEAL,
    FOLD,
    PLAY,
    REVEAL,
    RULINGS,
    DominoGame,
    dealing_of,
)
from gameplay.rules.jielong.hand import HAND_SIZES, JielongHand
from gameplay.rules.jielong.lookahead import JielongLookahead, guesser, weight
from gameplay.rules.jielong.shown import WINNING_HAND
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import (
    Choice,
    Dealing,
    DealtHand,
    Event,
    EventType,
    Key,
    Lookahead,
    Observation,
)
from gameplay.rules.refereed import OTHER_FOUL, foul_points
from gameplay.rules.turn_order import Ending, Step, TurnOrder
from gameplay.rules.verdicts import FoulRule

_OPEN = Key(
    "open",
    "number",
    phrase("The open end, for the first tile"),
    required=False,
    aside=phrase("open: %(value)s"),
)


class Jielong(DominoGame):
    id = "jielong"
    name = phrase("Jielong")
    seats: tuple[int, ...] = tuple(HAND_SIZES)
    minutes_a_hand = 4
    options: Sequence[Option] = (foul_points(20),)
    events: Mapping[str, EventType] = {
        "deal": DEAL,
        "play": PLAY._replace(keys=(*PLAY.keys, _OPEN)),
        "fold": FOLD,
        "reveal": REVEAL,
        **RULINGS,
    }
    fouls: Mapping[str, FoulRule] = {
        "withheld_tile": FoulRule(
            phrase("Withheld tile"), phrase("A seat that can match the open number may not fold.")
        ),
        "other": OTHER_FOUL,
    }
    moves_from_hand = ("play", "fold")
    emblem = "13 33 35 55"
    winning_hand = WINNING_HAND

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return JielongHand(options, seats, event)

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        def after(moves: int, folders: frozenset[int]) -> tuple[int, frozenset[int]] | Ending:
            is_over = moves == seats * HAND_SIZES[seats]
            return Ending(tuple(sorted(folders)), held=0) if is_over else (moves, folders)

        def steps(state: tuple[int, frozenset[int]]) -> Iterator[Step]:
            moves, folders = state
            seat = moves % seats
            yield Step("play", seat, after(moves + 1, folders), 1, () if moves else (_OPEN.name,))
            if moves:
                yield Step("fold", seat, after(moves + 1, folders | {seat}), 1)

        return TurnOrder(after(0, frozenset()), steps)

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        return dealing_of(seats, HAND_SIZES[seats], dealer)

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        """It plays its heaviest tile, and folds its lightest."""
        return max(chance.shuffled(filter(None, seen.choices())), key=weight)

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        assert isinstance(seen.hand, JielongHand)
        return guesser(seen.hand).record(seen.events, chance)

    def lookahead(self, seen: Observation) -> Lookahead:
        assert isinstance(seen.hand, JielongHand)
        return JielongLookahead(seen.hand)
