"""Pai Gow behind the protocol that every game follows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frame.phrases import phrase
from gameplay.rules.chance import Chance
from gameplay.rules.dominoes.game import (
    DEAL,
    REVEAL_HELD,
    RULINGS,
    DominoGame,
    dealing_of,
    shuffled_deal,
)
from gameplay.rules.dominoes.guessing import Guesser
from gameplay.rules.events import SEAT
from gameplay.rules.options import Option, Options
from gameplay.rules.paigow import claims
from gameplay.rules.paigow.hand import PaiGowHand, first_taker
from gameplay.rules.paigow.ranking import SPECIALS
from gameplay.rules.pips.faces import PIPS
from gameplay.rules.protocol import (
    Answer,
    Choice,
    DealtHand,
    Event,
    EventType,
    Key,
    Observation,
)
from gameplay.rules.refereed import foul_points
from gameplay.rules.turn_order import Ending, Step, TurnOrder

OPTIONS = (
    Option(
        "tiles",
        phrase("Tiles in a hand"),
        phrase("Four tiles are set as a high half and a low half."),
        4,
        choices={4: phrase("Four (大牌九)"), 2: phrase("Two (小牌九)")},
    ),
    Option(
        "bank_hands",
        phrase("Hands for each dealer"),
        phrase("The next seat deals after this many."),
        2,
        span=(1, 1000),
    ),
    Option(
        "specials",
        phrase("Special hands in use"),
        phrase("One that is left out counts only its points."),
        SPECIALS,
        choices={
            "wong": phrase("Wong (王)"),
            "gong": phrase("Gong (杠)"),
            "gaojiu": phrase("High nine (高九)"),
        },
    ),
    Option(
        "grouped",
        phrase("The lesser tiles rank in three groups"),
        phrase(
            "Plum, Long Three and Bench rank alike, as do "
            "Axe, Red Head, Tall Seven and One-Five, and all the military tiles."
        ),
        False,
    ),
    foul_points(1),
)

_DICE_TOTAL = Key("dice_total", "number", phrase("The dice total"), required=False)
_HALVES = Key(
    "halves",
    "groups",
    phrase("The two halves"),
    hint=phrase("The two tiles of one half, then the two of the other."),
    group_size=2,
)


class PaiGow(DominoGame):
    id = "paigow"
    name = phrase("Pai Gow")
    seats: tuple[int, ...] = tuple(range(2, 9))
    minutes_a_hand = 2
    options: Sequence[Option] = OPTIONS
    events: Mapping[str, EventType] = {
        "deal": DEAL._replace(keys=(*DEAL.keys[:-1], _DICE_TOTAL, DEAL.keys[-1])),
        "set": EventType(
            phrase("Set the tiles"), phrase("%(seat)s sets %(halves)s"), (SEAT, _HALVES)
        ),
        "reveal": REVEAL_HELD,
        **RULINGS,
    }
    carries = (Key("banked", "number", phrase("Hands that the dealer has already dealt")),)
    secret_moves = ("set",)
    emblem = "24 12 66 11"
    calculator = claims.CALCULATOR

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return PaiGowHand(options, seats, event)

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        def steps(yet_to_set: tuple[int, ...]) -> Iterator[Step]:
            for seat in yet_to_set:
                others = tuple(each for each in yet_to_set if each != seat)
                yield Step("set", seat, others or Ending(), 4)

        everyone = tuple(range(seats))
        return TurnOrder(everyone if options["tiles"] == 4 else Ending(everyone, held=2), steps)

    def score(self, options: Options, claim: Mapping[str, Any]) -> Answer:
        return claims.answer(self, options, claim)

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event:
        total = 2 + chance.below(6) + chance.below(6)
        first = first_taker(seats, dealer, total)
        deal = shuffled_deal(dealing_of(seats, options["tiles"], first), dealer, chance)
        return {**deal, "dice_total": total}

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        """It sets for the greatest strength in both halves together."""
        hand = seen.hand
        assert isinstance(hand, PaiGowHand)
        return max(
            filter(None, seen.choices()),
            key=lambda move: sum(
                hand.ranks[half[:2], half[3:]].strength for half in move["halves"]
            ),
        )

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        assert isinstance(seen.hand, PaiGowHand)
        return Guesser(seen.hand.tiles, PIPS).record(seen.events, chance)
