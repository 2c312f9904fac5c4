"""A hand of tricks. The game says what beats what, and what the stacks are worth."""

from collections.abc import Container, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.dominoes.hand import DominoHand
from gameplay.rules.dominoes.tiles import COPIES, in_order
from gameplay.rules.options import Options
from gameplay.rules.protocol import UNSEEN, Event, SeatView, TableView
from gameplay.rules.refereed import out_of_turn
from gameplay.rules.tricks.combinations import Combination, Combinations
from gameplay.rules.verdicts import Group


class Play(NamedTuple):
    seat: int
    combination: Combination


class Trick(NamedTuple):
    """Each play beats the one before it."""

    plays: list[Play]

    @property
    def lead(self) -> Play:
        return self.plays[0]

    @property
    def best(self) -> Play:
        return self.plays[-1]

    @property
    def size(self) -> int:
        return len(self.lead.combination.tiles)


class TrickHand(DominoHand):
    def __init__(
        self,
        options: Options,
        seats: int,
        deal: Event,
        allowed: Combinations,
        copies: Mapping[str, int] = COPIES,
    ) -> None:
        super().__init__(options, seats, deal, sum(copies.values()) // seats, copies)
        self.allowed = allowed
        self.turn = self.dealer
        self.taken: list[Trick] = []
        self.plays: list[Play] = []
        self.stacks = [0] * seats
        self._folds: list[list[int]] = [[] for _ in range(seats)]

    @property
    def winner(self) -> int:
        return self.taken[-1].best.seat

    def must_fold(self, stacks: int, held: int) -> bool:
        """Whether a seat with so many stacks and tiles is barred from a trick that another led."""
        return False

    def move(self, event: Event, line: int) -> None:
        seat, tiles = event["seat"], event["cards"].split()
        if seat != self.turn:
            raise out_of_turn(seat, self.turn)
        if event["type"] == "play":
            combination = self._playable(seat, tiles)
            self.tiles.give(seat, tiles)
            self.plays.append(Play(seat, combination))
        else:
            self._fold(seat, tiles)
        self.turn = (seat + 1) % self.seats
        if self.turn == self.plays[0].seat:
            trick = Trick(self.plays)
            self.taken.append(trick)
            self.plays, self.turn = [], trick.best.seat
            self.stacks[self.turn] += len(tiles)
            self.over = not self.tiles.seats[seat].count

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else ("play" if self.playable() else "fold", self.turn)

    def to_act(self) -> list[int]:
        return [] if self.over else [self.turn]

    def legal_moves(self) -> list[Event]:
        if self.over:
            return []
        plays = [("play", " ".join(each.tiles)) for each in self.playable()]
        return [
            {"type": kind, "seat": self.turn, "cards": cards}
            for kind, cards in (*plays, *(("fold", tiles) for tiles in self._ways_to_fold()))
        ]

    def playable(self) -> list[Combination]:
        if self.plays and self._is_barred(self.turn):
            return []
        return [
            each
            for each in self.allowed.values()
            if (not self.plays or each.beats(self.plays[-1].combination))
            and self.tiles.may_hold(self.turn, each.tiles)
        ]

    def view(self, open_seats: Container[int]) -> TableView:
        middle = [
            Group(phrase("Played by %(seat)s", seat=Who(seat)), " ".join(combination.tiles))
            for seat, combination in self.plays
        ]
        seats = [self._seat(seat, open_seats) for seat in range(self.seats)]
        return TableView(seats, middle, list(self.status()))

    def status(self) -> Iterator[Phrase]:
        if self.taken and not self.plays:
            seat, best = self.taken[-1].best
            cards = " ".join(best.tiles)
            yield phrase(
                "%(seat)s took the trick with %(cards)s.", seat=Who(seat), cards=Cards(cards)
            )
        if self.plays and not self.over:
            yield phrase("%(seat)s is to beat it or fold.", seat=Who(self.turn))
        elif not self.over:
            yield phrase("%(seat)s is to lead.", seat=Who(self.turn))

    def combination_of(self, tiles: list[str]) -> Combination:
        combination = self.allowed.get(tuple(sorted(tiles)))
        if combination is None:
            cause = phrase(
                "“%(cards)s” can't be played together here.", cards=Cards(" ".join(tiles))
            )
            raise Refused("no_combination", cause)
        return combination

    def _is_barred(self, seat: int) -> bool:
        return self.must_fold(self.stacks[seat], self.tiles.seats[seat].count)

    def _playable(self, seat: int, tiles: list[str]) -> Combination:
        combination = self.combination_of(tiles)
        if not self.plays:
            return combination
        if self._is_barred(seat):
            cause = phrase(
                "%(seat)s has no stack, and so must fold to a last trick of one tile.",
                seat=Who(seat),
            )
            raise Refused("must_fold", cause)
        best = self.plays[-1].combination
        if not combination.beats(best):
            cause = phrase(
                "%(cards)s does not beat %(best)s. Play higher of the same kind, or fold.",
                cards=Cards(" ".join(tiles)),
                best=Cards(" ".join(best.tiles)),
            )
            raise Refused("too_low", cause)
        return combination

    def _fold(self, seat: int, tiles: list[str]) -> None:
        if not self.plays:
            raise Refused("must_lead", phrase("%(seat)s leads, and can't fold.", seat=Who(seat)))
        if len(tiles) != (due := len(self.plays[0].combination.tiles)):
            cause = phrase(
                "A fold has as many tiles as the lead: %(due)s, not %(given)s.",
                due=due,
                given=len(tiles),
            )
            raise Refused("wrong_count", cause)
        first = len(self.tiles.seats[seat].gone)
        self.tiles.give(seat, tiles)
        self._folds[seat] += range(first, first + due)

    def _ways_to_fold(self) -> list[str]:
        if not self.plays:
            return []
        size, held = len(self.plays[0].combination.tiles), self.tiles.seats[self.turn].held
        if held is None:
            return [" ".join(UNSEEN * size)]
        return list(dict.fromkeys(map(" ".join, combinations(in_order(held).split(), size))))

    def _seat(self, seat: int, open_seats: Container[int]) -> SeatView:
        took = [trick.best for trick in self.taken]
        beaten = [play for trick in self.taken for play in trick.plays[:-1]]
        groups = [
            Group(phrase("Stacks: %(count)s", count=self.stacks[seat]), _tiles_of(seat, took)),
            Group(phrase("Beaten"), _tiles_of(seat, beaten)),
            Group(phrase("Folded"), self.folded(seat, self._folds[seat], open_seats)),
        ]
        return self.seat_view(seat, open_seats, groups)


def _tiles_of(seat: int, plays: list[Play]) -> str:
    return " ".join(tile for play in plays if play.seat == seat for tile in play.combination.tiles)
