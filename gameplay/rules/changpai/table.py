"""The state of one hand: what lies on the table, and what is known of the concealed cards.

Cards enter a hand by stealing, often unseen. So a seat has the cards that it surely holds, and a
number of others. When one of those comes to light, it has been there since the seat last took or
laid cards unseen. The table notes that as a lesson, and playing the hand again with its lessons
judges the earlier moves by all that the record has shown since.
"""

from typing import Literal, NamedTuple

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.changpai.cards import COPIES, KINDS, fifth_copy
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.pips import faces
from gameplay.rules.protocol import UNSEEN, Event
from gameplay.rules.verdicts import Foul

SEATS = 4
# From the dealer on. The last is the small hand 小家.
HAND_SIZES = (18, 17, 17, 5)
STOCK = 27

Phase = Literal["marker", "opening", "turn", "offer"]
# By a seat and its `stretch`.
Lessons = dict[tuple[int, int], list[str]]


class Offer(NamedTuple):
    card: str
    seat: int
    flipped: bool


class LaidSet(NamedTuple):
    card: str
    size: int
    face_down: bool


class Seat:
    def __init__(self, number: int, size: int) -> None:
        self.number = number
        self.sure: list[str] = []
        self.blind = size
        # Cards that it had for sure, and may since have laid unseen.
        self.mislaid: list[str] = []
        # How often it has taken or laid cards unseen.
        self.stretch = 0
        self.last_stolen = UNSEEN
        self.sets: list[LaidSet] = []
        # Fourth cards of which nobody saw the set that they joined.
        self.loose_hua: list[str] = []
        # The claimed card first.
        self.eaten: list[tuple[str, str]] = []
        self.dead: list[str] = []
        self.passed: set[str] = set()
        # The kinds whose bar a zhao has lifted for their next appearance.
        self.may_chi: set[str] = set()
        self.may_che: set[str] = set()
        # Whether cards have come since it was last checked for a set or a hua.
        self.unchecked = True
        self.reported: set[tuple[str, str]] = set()

    @property
    def count(self) -> int:
        return len(self.sure) + self.blind

    @property
    def threes(self) -> list[str]:
        return [laid.card for laid in self.sets if laid.size == 3]

    @property
    def is_known(self) -> bool:
        return not self.blind and not self.loose_hua and all(s.card != UNSEEN for s in self.sets)

    def melds(self) -> list[tuple[str, ...]]:
        return [*((laid.card,) * laid.size for laid in self.sets), *self.eaten]

    def unlaid_sets(self) -> list[str]:
        return [card for card in dict.fromkeys(self.sure) if self.sure.count(card) >= 3]

    def fourth_cards(self) -> list[str]:
        return [card for card in self.threes if card in self.sure]


class TableState:
    def __init__(self, rules: HouseRules, deal: Event, taught: Lessons) -> None:
        self.rules = rules
        self.dealer: int = deal["dealer"]
        self.small = (self.dealer - 1) % SEATS
        self.seats = [Seat(n, HAND_SIZES[(n - self.dealer) % SEATS]) for n in range(SEATS)]
        # The copies whose place nobody knows.
        self.spare = dict.fromkeys(KINDS, COPIES)
        self.stock: list[str] | None = deal["stock"].split() if "stock" in deal else None
        self.drawn = 0
        self.phase: Phase = "opening" if rules.dang == "off" else "marker"
        self.dang: int | None = None
        # The seat that is stealing, or is to win or discard.
        self.turn = self.dealer
        self.steals_due = 0
        self.may_win = True
        self.offer: Offer | None = None
        # The card of a steal that nothing has followed yet, when a zhao may be declared.
        self.just_stolen: str | None = None
        # Each kind that was offered and not taken by che. That bars it to everyone for che.
        self.let_go: set[str] = set()
        self.fouls: list[Foul] = []
        # The event that ended play, and its line.
        self.ending: tuple[Event, int] | None = None
        self.penalties: list[Foul] = []
        self.lessons: Lessons = {}
        self._taught = taught
        self._lay_out(deal)

    @property
    def cards_left(self) -> int:
        return STOCK - self.drawn

    def from_seat(self, first: int) -> list[int]:
        return [(first + step) % SEATS for step in range(SEATS)]

    def eaters(self, offer: Offer) -> list[int]:
        order = self.from_seat(offer.seat)[0 if offer.flipped else 1 : 2]
        return [seat for seat in order if seat != self.small]

    def may_hold(self, seat: Seat, card: str, copies: int = 1) -> bool:
        missing = copies - seat.sure.count(card)
        return missing <= min(seat.blind, self.spare[card] + seat.mislaid.count(card))

    def place(self, card: str) -> None:
        if not self.spare[card]:
            raise fifth_copy(card)
        self.spare[card] -= 1

    def give(self, seat: Seat, card: str, copies: int = 1) -> None:
        missing = copies - seat.sure.count(card)
        if missing > seat.blind:
            raise faces.not_held(seat.number, [card] * copies)
        if missing > 0:
            self.learn(seat, [card] * missing)
        for _ in range(copies):
            seat.sure.remove(card)

    def learn(self, seat: Seat, cards: list[str]) -> None:
        """Some of the seat's unknown cards have come to light."""
        if not cards:
            return
        for card in cards:
            if card in seat.mislaid:
                seat.mislaid.remove(card)
            else:
                self.place(card)
        seat.sure += cards
        seat.blind -= len(cards)
        self.lessons.setdefault((seat.number, seat.stretch), []).extend(cards)

    def take_unseen(self, seat: Seat) -> None:
        seat.blind += 1
        self._next_stretch(seat)

    def give_unseen(self, seat: Seat, count: int) -> None:
        """Any of its cards may be the ones that went, so none is sure any longer."""
        seat.blind = seat.count - count
        seat.mislaid += seat.sure
        seat.sure = []
        self._next_stretch(seat)

    def _next_stretch(self, seat: Seat) -> None:
        seat.stretch += 1
        self.learn(seat, self._taught.get((seat.number, seat.stretch), []))

    def _lay_out(self, deal: Event) -> None:
        if self.stock is not None and len(self.stock) != STOCK:
            cause = phrase(
                "The stock has %(due)s cards, not %(given)s.", due=STOCK, given=len(self.stock)
            )
            raise Refused("wrong_count", cause)
        for card in self.stock or ():
            self.place(card)
        for seat, hand in zip(self.seats, deal.get("hands", [None] * SEATS), strict=True):
            if hand is None:
                self.learn(seat, self._taught.get((seat.number, 0), []))
                continue
            faces.check_dealt(seat.number, cards := hand.split(), seat.count)
            for card in cards:
                self.place(card)
            seat.sure, seat.blind = cards, 0
