"""A hand of Pai Gow. With two tiles there is nothing to decide, so the deal is the whole hand."""

from collections.abc import Container, Iterator

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused
from gameplay.rules.dominoes.hand import DominoHand
from gameplay.rules.events import wrong_value
from gameplay.rules.options import Options
from gameplay.rules.paigow.ranking import Rank, high_first, ranks_under, ways_to_set
from gameplay.rules.paigow.showdown import settle
from gameplay.rules.protocol import UNSEEN, Event, SeatView, Succession, TableView
from gameplay.rules.verdicts import Group, Verdict


def first_taker(seats: int, banker: int, dice_total: int) -> int:
    return (banker + dice_total - 1) % seats


class PaiGowHand(DominoHand):
    def __init__(self, options: Options, seats: int, deal: Event) -> None:
        super().__init__(options, seats, deal, options["tiles"])
        if not 2 <= deal.get("dice_total", 2) <= 18:
            wanted = phrase("a whole number from %(low)s to %(high)s", low=2, high=18)
            raise wrong_value("dice_total", wanted, deal["dice_total"])
        self.ranks = ranks_under(options)
        self.set: dict[int, tuple[Rank, Rank]] = {}
        self.over = options["tiles"] == 2

    def apply(self, event: Event, line: int) -> None:
        if event["type"] == "set" and self.options["tiles"] == 2:
            raise Refused("no_setting", phrase("A hand of two tiles is not set."))
        super().apply(event, line)

    def move(self, event: Event, line: int) -> None:
        seat, halves = event["seat"], [half.split() for half in event["halves"]]
        if seat in self.set:
            raise Refused("already_set", phrase("%(seat)s has already set.", seat=Who(seat)))
        if [len(half) for half in halves] != [2, 2]:
            raise Refused("wrong_count", phrase("Four tiles are set as two halves of two."))
        (a, b), (c, d) = halves
        self.tiles.give(seat, [a, b, c, d])
        self.set[seat] = high_first(self.ranks[a, b], self.ranks[c, d])
        self.over = len(self.set) == self.seats

    def reveal(self, event: Event) -> None:
        # Halves lie face down until the showdown, so a reveal may show them again.
        if sorted(event["cards"].split()) == sorted(self.tiles.seats[event["seat"]].gone):
            event = {**event, "cards": ""}
        super().reveal(event)

    def judge(self) -> Verdict:
        if self.set:
            return settle([self.set[seat] for seat in range(self.seats)], self.dealer)
        # With two tiles none is ever played, so the last sighting is the hand.
        hands = [holding.pool for holding in self.tiles.seats]
        if None in hands:
            unseen = [Who(seat) for seat, held in enumerate(hands) if held is None]
            remark = phrase("It is scored once the tiles of %(seats)s are revealed.", seats=unseen)
            return Verdict("pending", (0,) * self.seats, remark=remark)
        return settle([(self.ranks[held[0], held[1]],) for held in hands if held], self.dealer)

    def next_deal(self, verdict: Verdict) -> Succession:
        banked = self.deal.get("carry", {}).get("banked", 0) + 1
        if banked < self.options["bank_hands"]:
            return Succession(self.dealer, {"banked": banked})
        return Succession((self.dealer + 1) % self.seats, {})

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else ("set", self._yet_to_set()[0])

    def to_act(self) -> list[int]:
        return [] if self.over else self._yet_to_set()

    def legal_moves(self) -> list[Event]:
        """Only for hands that are known: an unseen one could be set in thousands of ways."""
        return [
            {"type": "set", "seat": seat, "halves": [half.cards for half in way]}
            for seat in (() if self.over else self._yet_to_set())
            if (held := self.tiles.seats[seat].held)
            for way in ways_to_set(self.ranks, held)
        ]

    def view(self, open_seats: Container[int]) -> TableView:
        seats = [self._seat(seat, open_seats) for seat in range(self.seats)]
        return TableView(seats, (), list(self._status()))

    def _yet_to_set(self) -> list[int]:
        return [seat for seat in self.from_dealer() if seat not in self.set]

    def _seat(self, seat: int, open_seats: Container[int]) -> SeatView:
        face_up = seat in open_seats or len(self.set) == self.seats
        face_down = Group(phrase("Set face down"), f"{UNSEEN} {UNSEEN}")
        halves = [half.group() if face_up else face_down for half in self.set.get(seat, ())]
        return self.seat_view(seat, open_seats, halves)

    def _status(self) -> Iterator[Phrase]:
        if total := self.deal.get("dice_total"):
            first = Who(first_taker(self.seats, self.dealer, total))
            yield phrase("The dice show %(total)s: %(seat)s took first.", total=total, seat=first)
        if not self.over:
            yield phrase("Yet to set: %(seats)s.", seats=[*map(Who, self._yet_to_set())])
