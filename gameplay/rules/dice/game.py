"""Three dice behind the protocol that every game follows."""

from collections.abc import Iterator, Mapping, Sequence

from frame.phrases import phrase
from gameplay.rules.chance import Chance
from gameplay.rules.dice import rolls
from gameplay.rules.dice.hand import MOST_ROLLS, DiceHand
from gameplay.rules.events import CARRY, SEAT, SHARED_EVENTS
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import (
    Choice,
    DealtHand,
    Event,
    EventType,
    Game,
    Key,
    Observation,
)
from gameplay.rules.refereed import OTHER_FOUL, OUTCOMES_WITHOUT_HU, foul_points
from gameplay.rules.turn_order import Ending, Step, TurnOrder
from gameplay.rules.verdicts import FoulRule, Payment, to_each_other_seat

_DEAL = SHARED_EVENTS["deal"]
_DICE = Key("dice", "cards", phrase("The three dice"))


class Dice(Game):
    id = "dice"
    name = phrase("Three dice")
    revision = 1
    seats: tuple[int, ...] = tuple(range(2, 9))
    minutes_a_hand = 1
    options: Sequence[Option] = (foul_points(1),)
    events: Mapping[str, EventType] = {
        **SHARED_EVENTS,
        "deal": _DEAL._replace(keys=(_DEAL.keys[0], CARRY)),
        "roll": EventType(phrase("Roll"), phrase("%(seat)s rolls %(dice)s"), (SEAT, _DICE)),
    }
    fouls: Mapping[str, FoulRule] = {"other": OTHER_FOUL}
    outcomes = OUTCOMES_WITHOUT_HU
    kinds: Sequence[str] = tuple(rolls.FACES)
    card_size = rolls.DIE_SIZE
    chance_moves = ("roll",)
    emblem = "456"

    def spell(self, typed: str) -> str:
        return rolls.spell(typed)

    def split(self, cards: str) -> Sequence[str]:
        return cards

    def picture(self, card: str | None) -> str:
        return rolls.picture(card)

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return DiceHand(options, seats, event)

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        uncounted = {"".join(sorted(roll)) for roll, rank in rolls.RANKS.items() if not rank}

        def steps(state: tuple[int, int]) -> Iterator[Step]:
            seat, roll = state
            yield Step("roll", seat, (seat + 1, 1) if seat + 1 < seats else Ending(), 3)
            if roll < MOST_ROLLS:
                for dice in sorted(uncounted):
                    yield Step("roll", seat, (seat, roll + 1), dice)

        return TurnOrder((0, 1), steps)

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        return to_each_other_seat(offender, seats, options["foul_points"])

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event:
        return {"type": "deal", "dealer": dealer}

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        """Dice leave nothing to decide."""
        return None

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        """Nothing is concealed."""
        return list(seen.events)
