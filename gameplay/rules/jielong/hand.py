"""A hand of Jielong."""

from collections.abc import Container
from typing import NamedTuple

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.dominoes.hand import DominoHand
from gameplay.rules.dominoes.tiles import KINDS
from gameplay.rules.jielong.scoring import judge_folds
from gameplay.rules.options import Options
from gameplay.rules.protocol import UNSEEN, Event, Succession, TableView
from gameplay.rules.refereed import out_of_turn
from gameplay.rules.verdicts import Foul, Group, Verdict

HAND_SIZES = {2: 16, 3: 10, 4: 8}

SHOWING = {number: frozenset(tile for tile in KINDS if number in tile) for number in "123456"}


class Fold(NamedTuple):
    line: int
    # Among the tiles that have gone from the seat.
    place: int
    open: str


class JielongHand(DominoHand):
    def __init__(self, options: Options, seats: int, deal: Event) -> None:
        super().__init__(options, seats, deal, HAND_SIZES[seats])
        self.turn = self.dealer
        self.chain: list[str] = []
        self.foot_first: list[bool] = []
        self.open = ""
        self.folds: list[list[Fold]] = [[] for _ in range(seats)]

    def move(self, event: Event, line: int) -> None:
        seat, tile = event["seat"], event["cards"]
        if seat != self.turn:
            raise out_of_turn(seat, self.turn)
        if not tile or " " in tile:
            raise Refused("wrong_count", phrase("A turn plays or folds exactly one tile."))
        if event["type"] == "play":
            now_open = self._other_end(tile) if self.chain else _named_end(tile, event.get("open"))
            self.tiles.give(seat, [tile])
            self.chain.append(tile)
            self.foot_first.append(now_open != tile[1])
            self.open = now_open
        elif self.chain:
            self.tiles.give(seat, [tile])
            self.folds[seat].append(Fold(line, len(self.tiles.seats[seat].gone) - 1, self.open))
        else:
            raise Refused("must_lead", phrase("%(seat)s leads, and can't fold.", seat=Who(seat)))
        self.turn = (seat + 1) % self.seats
        self.over = not self.tiles.seats[self.turn].count

    def find_fouls(self) -> list[Foul]:
        return [
            Foul(fold.line, seat, "withheld_tile")
            for seat, folds in enumerate(self.folds)
            for fold in folds
            if self.tiles.seats[seat].held_any(SHOWING[fold.open], fold.place)
        ]

    def judge(self) -> Verdict:
        folded = [
            [holding.gone[fold.place] for fold in folds]
            for holding, folds in zip(self.tiles.seats, self.folds, strict=True)
        ]
        return judge_folds(folded, self.from_dealer())

    def next_deal(self, verdict: Verdict) -> Succession:
        return Succession(verdict.winner, {})

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else (self.legal_moves()[0]["type"], self.turn)

    def to_act(self) -> list[int]:
        return [] if self.over else [self.turn]

    def legal_moves(self) -> list[Event]:
        if self.over:
            return []
        seat, holding = self.turn, self.tiles.seats[self.turn]
        tiles = [tile for tile in KINDS if self.tiles.may_hold(seat, [tile])]
        play, fold = {"type": "play", "seat": seat}, {"type": "fold", "seat": seat}
        if not self.chain:
            ends = [(tile, end) for end in "123456" for tile in tiles if end in tile]
            return [{**play, "cards": tile, "open": int(end)} for tile, end in ends]
        plays = [{**play, "cards": tile} for tile in tiles if self.open in tile]
        if holding.held_any(SHOWING[self.open], len(holding.gone)):
            return plays
        return plays + [{**fold, "cards": t} for t in ([UNSEEN] if holding.held is None else tiles)]

    def view(self, open_seats: Container[int]) -> TableView:
        seats = []
        for seat, folds in enumerate(self.folds):
            folded = self.folded(seat, [fold.place for fold in folds], open_seats)
            seats.append(self.seat_view(seat, open_seats, [Group(phrase("Folded"), folded)]))
        middle = [Group(phrase("The chain"), " ".join(self.chain))] if self.chain else []
        chain = list(zip(self.chain, self.foot_first, strict=True))
        if self.over:
            return TableView(seats, middle, (), chain)
        if not self.chain:
            return TableView(seats, middle, [phrase("%(seat)s is to lead.", seat=Who(self.turn))])
        due = phrase("%(seat)s must match a %(open)s.", seat=Who(self.turn), open=self.open)
        return TableView(seats, middle, [due], chain)

    def _other_end(self, tile: str) -> str:
        if self.open not in tile:
            cause = phrase(
                "The open number is %(open)s, and %(tile)s does not show it.",
                open=self.open,
                tile=Cards(tile),
            )
            raise Refused("no_match", cause)
        return other_end(tile, self.open)


def other_end(tile: str, end: str) -> str:
    return tile[1] if tile[0] == end else tile[0]


def _named_end(tile: str, end: int | None) -> str:
    if str(end) not in (tile[0], tile[1]):
        cause = phrase("The first play must name an end of %(tile)s as “open”.", tile=Cards(tile))
        raise Refused("no_open_end", cause)
    return str(end)
