"""Changpai behind the protocol that every game follows."""

from collections.abc import Mapping, Sequence
from typing import Any

from frame.phrases import Phrase, phrase
from gameplay.rules.chance import Chance
from gameplay.rules.changpai import bots, cards, claims, dealing, guessing, judging, order, pictures
from gameplay.rules.changpai.fouls import FOULS
from gameplay.rules.changpai.hand import ChangpaiHand
from gameplay.rules.changpai.lookahead import ChangpaiLookahead
from gameplay.rules.changpai.options import OPTIONS, HouseRules
from gameplay.rules.changpai.shown import WINNING_HAND
from gameplay.rules.changpai.table import SEATS
from gameplay.rules.changpai.winning import pair_off
from gameplay.rules.events import CARD, CARDS, SEAT, SHARED_EVENTS, with_face_down
from gameplay.rules.options import Option, Options
from gameplay.rules.pips.game import PipGame
from gameplay.rules.protocol import (
    Answer,
    Choice,
    Dealing,
    DealtHand,
    Event,
    EventType,
    Key,
    Lookahead,
    Observation,
    Succession,
)
from gameplay.rules.turn_order import TurnOrder
from gameplay.rules.verdicts import FoulRule, Group, Payment

_COVERED = CARD._replace(shape="covered_card")
_SET = CARDS._replace(shape="covered_cards", label=phrase("The cards of a set"))
_WITH = Key("with", "card", phrase("The card that eats it"))
_FACE_DOWN = phrase(
    "Every card laid unseen, in the order in which they went down. "
    "If the stolen cards are known too, put each in its place among them."
)
_HELD = Key(
    "cards",
    "cards",
    phrase("Concealed cards"),
    hint=phrase("All that the player holds, with any stolen card. Not a card that is on offer."),
)
_REVEAL = SHARED_EVENTS["reveal"]._replace(keys=(SEAT, _HELD))

EVENTS = {
    "deal": SHARED_EVENTS["deal"],
    "dang": EventType(phrase("Take the marker"), phrase("%(seat)s takes the dang marker"), (SEAT,)),
    "redeal": EventType(
        phrase("Nobody takes it: deal again"),
        phrase("Nobody takes the marker, and the cards are dealt again"),
        SHARED_EVENTS["deal"].keys[1:3],
    ),
    "lay": EventType(phrase("Lay a set"), phrase("%(seat)s lays the set %(cards)s"), (SEAT, _SET)),
    "steal": EventType(phrase("Steal"), phrase("%(seat)s steals %(card)s"), (SEAT, _COVERED)),
    "hua": EventType(phrase("Hua"), phrase("%(seat)s adds %(card)s by hua"), (SEAT, _COVERED)),
    "zhao": EventType(
        phrase("Declare zhao"), phrase("%(seat)s declares zhao for %(card)s"), (SEAT, CARD)
    ),
    "discard": EventType(phrase("Discard"), phrase("%(seat)s discards %(card)s"), (SEAT, CARD)),
    "flip": EventType(phrase("Flip"), phrase("%(seat)s flips %(card)s"), (SEAT, CARD)),
    "che": EventType(
        phrase("Che"), phrase("%(seat)s takes %(card)s by che"), (SEAT, CARD), claims=True
    ),
    "chi": EventType(
        phrase("Chi"),
        phrase("%(seat)s eats %(card)s with %(with)s"),
        (SEAT, CARD, _WITH),
        claims=True,
    ),
    "win": EventType(phrase("Win"), phrase("%(seat)s calls a win"), (SEAT,)),
    "exhausted": EventType(phrase("Stock ran out"), phrase("The stock runs out"), ()),
    "reveal": with_face_down(_REVEAL, _FACE_DOWN),
    **{name: SHARED_EVENTS[name] for name in ("penalty", "result")},
}


class Changpai(PipGame):
    id = "changpai"
    name = phrase("Sichuan Changpai")
    revision = 1
    seats: tuple[int, ...] = (SEATS,)
    options: Sequence[Option] = OPTIONS
    events: Mapping[str, EventType] = EVENTS
    fouls: Mapping[str, FoulRule] = FOULS
    carries = (Key("forfeits", "seats", phrase("Seats whose next win scores nothing")),)
    carry_is_dealers = False
    kinds: Sequence[str] = cards.KINDS
    card_size = pictures.CARD_SIZE
    chance_moves = ("redeal", "steal", "flip", "exhausted")
    moves_from_hand = ("discard",)
    compulsory_moves = ("lay", "hua")
    emblem = "66 11 44 13"
    calculator = claims.CALCULATOR
    winning_hand = WINNING_HAND

    def picture(self, card: str | None) -> str:
        return pictures.picture(card)

    def card_name(self, card: str) -> Phrase:
        return cards.NAMES[card]

    def arrange(self, cards: str) -> Sequence[Group]:
        pairs, loose = pair_off(cards.split())
        groups = [Group(phrase("14 pips"), " ".join(pair)) for pair in pairs]
        return groups + [Group(phrase("loose cards"), card) for card in loose]

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return ChangpaiHand(HouseRules(**options), event)

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        return order.turn_order(HouseRules(**options))

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        return judging.for_foul(HouseRules(**options), offender)

    def after_result(self, options: Options, result: Event, offender: int | None) -> Succession:
        forfeits = result.get("carry", {}).get("forfeits", [])
        return judging.succession(HouseRules(**options), forfeits, result.get("winner"), offender)

    def score(self, options: Options, claim: Mapping[str, Any]) -> Answer:
        return claims.answer(self, HouseRules(**options), claim)

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        return dealing.dealing(dealer)

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event:
        return {"type": "deal", "dealer": dealer, **dealing.shuffled_cards(dealer, chance)}

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        assert isinstance(seen.hand, ChangpaiHand)
        return bots.simple_choice(seen.hand.as_played, seen.choices(), chance)

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        return guessing.guess(HouseRules(**seen.rules.options), seen.events, seen.seat, chance)

    def lookahead(self, seen: Observation) -> Lookahead:
        assert isinstance(seen.hand, ChangpaiHand)
        is_forfeit = seen.seat in seen.events[0].get("carry", {}).get("forfeits", [])
        return ChangpaiLookahead(seen.hand.as_played, seen.seat, seen.choices(), is_forfeit)
