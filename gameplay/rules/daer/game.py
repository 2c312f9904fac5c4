"""Da'er behind the protocol that every game follows."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from frame.phrases import phrase
from gameplay.rules.chance import Chance
from gameplay.rules.daer import (
    cards,
    choices,
    claims,
    dealing,
    guessing,
    judging,
    moves,
    order,
    payments,
    play,
)
from gameplay.rules.daer.arranging import arrange
from gameplay.rules.daer.bots import simple
from gameplay.rules.daer.bots.mistakes import MISTAKES
from gameplay.rules.daer.calculator import CALCULATOR
from gameplay.rules.daer.cards import pack
from gameplay.rules.daer.columns import CHI, KAN, LONG, PENG, ZHAO, column_of
from gameplay.rules.daer.course.syllabus import COURSE
from gameplay.rules.daer.fouls import FOULS
from gameplay.rules.daer.options import OPTIONS, HouseRules
from gameplay.rules.daer.patterns import MINGTANG, TIERS
from gameplay.rules.daer.pictures import CARD_SIZE, corner_index, picture
from gameplay.rules.daer.shown import DECLARED, WINNING_HAND
from gameplay.rules.daer.view import view
from gameplay.rules.events import CARD, SEAT, SHARED_EVENTS
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import (
    Advice,
    Answer,
    Choice,
    Coach,
    Dealing,
    DealtHand,
    Event,
    EventType,
    Game,
    Key,
    Observation,
    Succession,
    TableView,
)
from gameplay.rules.turn_order import TurnOrder
from gameplay.rules.verdicts import FoulRule, Group, Payment, Verdict

_DEAL = SHARED_EVENTS["deal"]
_SHOWN = Key("shown", "card", phrase("The shown card"), required=False)
_MELDS = Key("melds", "groups", phrase("Columns laid"), group_size=3)

EVENTS = {
    "deal": _DEAL._replace(keys=(*_DEAL.keys[:-1], _SHOWN, _DEAL.keys[-1])),
    "long": EventType(
        phrase("Lay a long"), phrase("%(seat)s lays a long of %(card)s"), (SEAT, CARD)
    ),
    "discard": EventType(phrase("Discard"), phrase("%(seat)s discards %(card)s"), (SEAT, CARD)),
    "draw": EventType(phrase("Draw a card"), phrase("%(seat)s draws %(card)s"), (SEAT, CARD)),
    "peng": EventType(
        phrase("Peng"), phrase("%(seat)s takes %(card)s by peng"), (SEAT, CARD), claims=True
    ),
    "zhao": EventType(
        phrase("Zhao"), phrase("%(seat)s takes %(card)s by zhao"), (SEAT, CARD), claims=True
    ),
    "chi": EventType(
        phrase("Chi"),
        phrase("%(seat)s takes %(card)s by chi: %(melds)s"),
        (SEAT, CARD, _MELDS),
        claims=True,
    ),
    "win": EventType(phrase("Win"), phrase("%(seat)s calls a win"), (SEAT, DECLARED)),
    "exhausted": EventType(phrase("Stock ran out"), phrase("The stock runs out"), ()),
    **{name: SHARED_EVENTS[name] for name in ("reveal", "penalty", "result")},
}


class DaerHand:
    def __init__(self, rules: HouseRules, seats: int, deal: Event) -> None:
        self.table = dealing.lay_table(rules, seats, deal)
        self._deal = deal
        self._verdict: Verdict | None = None

    @property
    def over(self) -> bool:
        return self.table.ending is not None

    def apply(self, event: Event, line: int) -> None:
        play.apply(self.table, event, line)
        self._verdict = None

    def verdict(self) -> Verdict:
        if self._verdict is None:
            self._verdict = judging.judge(self.table)
        return self._verdict

    def succession(self) -> Succession:
        return self.next_deal(self.verdict())

    def next_deal(self, verdict: Verdict) -> Succession:
        return Succession(judging.next_dealer(self.table, verdict), {})

    def due(self) -> tuple[str, int | None] | None:
        return None if self.over else play.what_is_due(self.table)

    def legal_moves(self) -> list[Event]:
        return moves.legal_moves(self.table)

    def to_act(self) -> list[int]:
        return choices.to_act(self.table)

    def choices(self, seat: int) -> list[Choice]:
        return choices.choices(self.table, seat)

    def resolve(self, answers: Mapping[int, Choice], chance: Chance) -> Event:
        return choices.resolve(self.table, answers)

    def view(self, open_seats: Container[int]) -> TableView:
        return view(self.table, open_seats)

    def opening(self) -> Event:
        hands = [cards.unpack(dealt) if dealt else None for dealt in self.table.dealt]
        return {**self._deal, "hands": hands} if any(hands) else self._deal

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        return [self.opening(), *events[1:]]


def _explain(seen: Observation, strong: bool) -> Sequence[Advice]:
    # As in `estimate`, numpy is imported only when it is needed.
    from gameplay.rules.daer.bots.advice import explain

    assert isinstance(seen.hand, DaerHand)
    return explain(seen.hand.table, seen.seat, seen.choices(), strong)


class Daer(Game):
    id = "daer"
    name = phrase("Luzhou Da'er")
    revision = 1
    seats: tuple[int, ...] = (2, 3, 4)
    options: Sequence[Option] = OPTIONS
    events: Mapping[str, EventType] = EVENTS
    fouls: Mapping[str, FoulRule] = FOULS
    kinds: Sequence[str] = tuple(cards.NAMES)
    card_size = CARD_SIZE
    chance_moves = ("draw", "exhausted")
    moves_from_hand = ("discard",)
    compulsory_moves = ("long",)
    emblem = "一二三贰柒拾"
    patterns = {code: pattern.name for code, pattern in (TIERS | MINGTANG).items()}
    figure_unit = phrase("hu")
    calculator = CALCULATOR
    coach = Coach(_explain, MISTAKES)
    course = COURSE
    winning_hand = WINNING_HAND

    def spell(self, typed: str) -> str:
        return cards.spell(typed)

    def split(self, cards: str) -> Sequence[str]:
        return cards

    def picture(self, card: str | None) -> str:
        return picture(card)

    def corner_index(self, card: str) -> str:
        return corner_index(card)

    def arrange(self, cards: str) -> Sequence[Group]:
        return arrange(pack(cards))

    def group_figures(self) -> Mapping[str, int]:
        return {each.cards: each.hu for each in (*LONG, *KAN, *CHI.values()) if each.hu}

    def laid_by(self, move: Event) -> Sequence[Group]:
        if move["type"] in ("peng", "zhao"):
            return [(PENG if move["type"] == "peng" else ZHAO)[cards.KIND[move["card"]]].group()]
        groups = [column_of("chi", meld).group() for meld in move.get("melds", ())]
        return [*groups[:1], *(group._replace(name=phrase("bi")) for group in groups[1:])]

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return DaerHand(HouseRules(**options), seats, event)

    def turn_order(self, options: Options, seats: int) -> TurnOrder:
        return order.turn_order(HouseRules(**options), seats)

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        return payments.for_foul(HouseRules(**options), offender, range(seats), None)

    def score(self, options: Options, claim: Mapping[str, Any]) -> Answer:
        return claims.answer(self, HouseRules(**options), claim)

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        return dealing.dealing(seats, dealer)

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event:
        return dealing.shuffle(seats, dealer, chance)

    def guess(self, seen: Observation, chance: Chance) -> list[Event]:
        assert isinstance(seen.hand, DaerHand)
        return guessing.guess(seen.hand.table, seen.events, chance)

    def simple_choice(self, seen: Observation, chance: Chance) -> Choice:
        assert isinstance(seen.hand, DaerHand)
        return simple.simple_choice(seen.hand.table, seen.choices(), chance)

    def estimate(self, seen: Observation, strong: bool) -> Sequence[Advice]:
        # numpy takes longer to import than most commands take to run.
        from gameplay.rules.daer.bots.advice import advise

        assert isinstance(seen.hand, DaerHand)
        return advise(seen.hand.table, seen.seat, seen.choices(), strong)
