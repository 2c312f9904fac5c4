"""A hand of three dice: from the dealer on, each seat rolls until a roll counts."""

from collections.abc import Container, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.dice.rolls import FACES, NO_COUNT, RANKS
from gameplay.rules.options import Options
from gameplay.rules.protocol import Choice, Event, SeatView, Succession, TableView
from gameplay.rules.refereed import RefereedHand, out_of_turn
from gameplay.rules.verdicts import Explanation, Group, Payment, Verdict, deltas_of

MOST_ROLLS = 3


class LastRolls(NamedTuple):
    rolls: Sequence[str]

    def as_json(self) -> dict[str, Any]:
        return {"rolls": list(self.rolls)}

    def explain(self) -> Explanation:
        groups = [
            Group(phrase("%(seat)s:", seat=Who(seat)), roll, (RANKS[roll] or NO_COUNT).name)
            for seat, roll in enumerate(self.rolls)
        ]
        rule = phrase("Above the dealer gains 1, below loses 1, and level scores nothing.")
        return Explanation(groups, (), [rule])


class DiceHand(RefereedHand):
    def __init__(self, options: Options, seats: int, deal: Event) -> None:
        super().__init__(options, seats, deal)
        self.turn = self.dealer
        self.rolls: list[list[str]] = [[] for _ in range(seats)]

    def move(self, event: Event, line: int) -> None:
        seat, roll = event["seat"], event["dice"]
        if seat != self.turn:
            raise out_of_turn(seat, self.turn)
        if roll not in RANKS:
            cause = phrase("A roll has three dice, not %(given)s.", given=len(roll))
            raise Refused("wrong_count", cause)
        self.rolls[seat].append(roll)
        if RANKS[roll] or len(self.rolls[seat]) == MOST_ROLLS:
            self.turn = (seat + 1) % self.seats
            self.over = self.turn == self.dealer

    def reveal(self, event: Event) -> None:
        if event["cards"]:
            raise Refused("wrong_count", phrase("Dice are rolled in the open: none is concealed."))

    def judge(self) -> Verdict:
        last = [rolls[-1] for rolls in self.rolls]
        strengths = [(RANKS[roll] or NO_COUNT).strength for roll in last]
        dealer, mark = self.dealer, strengths[self.dealer]
        payments = tuple(
            Payment(dealer, seat, 1) if strength > mark else Payment(seat, dealer, 1)
            for seat, strength in enumerate(strengths)
            if strength != mark
        )
        deltas = deltas_of(payments, self.seats)
        return Verdict("settled", deltas, None, (), payments, LastRolls(last))

    def next_deal(self, verdict: Verdict) -> Succession:
        return Succession((self.dealer + 1) % self.seats, {})

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else ("roll", self.turn)

    def to_act(self) -> list[int]:
        return []

    def resolve(self, answers: Mapping[int, Choice], chance: Chance) -> Event:
        roll = "".join(chance.pick(FACES) for _ in range(3))
        return {"type": "roll", "seat": self.turn, "dice": roll}

    def legal_moves(self) -> list[Event]:
        rolls = () if self.over else combinations_with_replacement(FACES, 3)
        return [{"type": "roll", "seat": self.turn, "dice": "".join(roll)} for roll in rolls]

    def view(self, open_seats: Container[int]) -> TableView:
        seats = [
            SeatView(
                role=phrase("Dealer") if seat == self.dealer else None,
                held=0,
                concealed=None,
                laid=[Group((RANKS[roll] or NO_COUNT).name, roll) for roll in rolls],
                dead="",
                passed="",
                waiting=(),
            )
            for seat, rolls in enumerate(self.rolls)
        ]
        status = [] if self.over else [phrase("%(seat)s is to roll.", seat=Who(self.turn))]
        return TableView(seats, (), status)
