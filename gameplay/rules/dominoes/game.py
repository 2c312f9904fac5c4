"""What the domino games have in common behind the protocol."""

from collections.abc import Mapping, Sequence

from frame.phrases import Phrase, phrase
from gameplay.rules.chance import Chance
from gameplay.rules.dominoes import pictures, tiles
from gameplay.rules.events import CARDS, SEAT, SHARED_EVENTS, with_face_down
from gameplay.rules.options import Options
from gameplay.rules.pips.game import PipGame
from gameplay.rules.protocol import Dealing, Event, EventType, Key
from gameplay.rules.refereed import OTHER_FOUL, OUTCOMES_WITHOUT_HU
from gameplay.rules.verdicts import FoulRule, Payment, to_each_other_seat

_DEALER, _HANDS, _STOCK, _CARRY = SHARED_EVENTS["deal"].keys
_LEFT_OVER = _STOCK._replace(label=phrase("Tiles left over"))

DEAL = SHARED_EVENTS["deal"]._replace(keys=(_DEALER, _HANDS, _LEFT_OVER, _CARRY))
PLAY = EventType(phrase("Play"), phrase("%(seat)s plays %(cards)s"), (SEAT, CARDS))
FOLD = EventType(
    phrase("Fold"),
    phrase("%(seat)s folds %(cards)s"),
    (SEAT, Key("cards", "covered_cards", CARDS.label)),
)
_HELD = Key(
    "cards",
    "cards",
    phrase("Concealed cards"),
    hint=phrase("The tiles that the player still holds."),
)
REVEAL_HELD = SHARED_EVENTS["reveal"]._replace(keys=(SEAT, _HELD))
REVEAL = with_face_down(
    REVEAL_HELD, phrase("The tiles folded unseen, in the order in which they went.")
)
RULINGS = {name: SHARED_EVENTS[name] for name in ("penalty", "result")}


class DominoGame(PipGame):
    revision = 1
    fouls: Mapping[str, FoulRule] = {"other": OTHER_FOUL}
    outcomes = OUTCOMES_WITHOUT_HU
    kinds: Sequence[str] = tiles.KINDS
    card_size = pictures.TILE_SIZE

    def picture(self, card: str | None) -> str:
        return pictures.picture(card)

    def card_name(self, card: str) -> Phrase:
        return tiles.NAMES[card]

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        return to_each_other_seat(offender, seats, options["foul_points"])

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event:
        return shuffled_deal(self.dealing(options, seats, dealer), dealer, chance)


def dealing_of(
    seats: int, size: int, first: int, copies: Mapping[str, int] = tiles.COPIES
) -> Dealing:
    pile = [tile for tile, count in copies.items() for _ in range(count)]
    return Dealing.in_turn(pile, [size] * seats, first=first)


def shuffled_deal(plan: Dealing, dealer: int, chance: Chance) -> Event:
    hands = [*map(tiles.in_order, plan.hands(chance.shuffled(plan.pack)))]
    return {"type": "deal", "dealer": dealer, "hands": hands}
