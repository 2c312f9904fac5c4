"""Tien Gow behind the protocol that every game follows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frame.phrases import Phrase, phrase
from gameplay.rules.dominoes.game import dealing_of
from gameplay.rules.dominoes.tiles import COPIES, SUPREME
from gameplay.rules.events import DEALER
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import Dealing, DealtHand, Event, Key, Rules, Succession, WinningHand
from gameplay.rules.refereed import foul_points
from gameplay.rules.tiengow import scoring
from gameplay.rules.tricks import shown
from gameplay.rules.tricks.combinations import Combination, every_combination, index
from gameplay.rules.tricks.game import TrickGame
from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.verdicts import Verdict


def _suited(combination: Combination) -> Combination:
    # Counting civil tiles parts civil from military, and the two kinds of three-tile family.
    return combination._replace(suit=f"{combination.form} {combination.civil_tiles}")


_COMBINATIONS = index(map(_suited, every_combination()))
_COPIES: dict[int, Mapping[str, int]] = {
    3: {tile: count for tile, count in COPIES.items() if tile not in SUPREME},
    4: COPIES,
}


class TienGowHand(TrickHand):
    def __init__(self, options: Options, seats: int, deal: Event) -> None:
        super().__init__(options, seats, deal, _COMBINATIONS, _COPIES[seats])
        self.run: int = deal.get("carry", {}).get("run", 0)
        self.dealer_factor = self.run + 2

    def must_fold(self, stacks: int, held: int) -> bool:
        return not stacks and held == 1

    def judge(self) -> Verdict:
        return scoring.judge(self, self.dealer_factor)

    def next_deal(self, verdict: Verdict) -> Succession:
        carry = {"run": self.run + 1} if verdict.winner == self.dealer else {}
        return Succession(verdict.winner, carry)

    def status(self) -> Iterator[Phrase]:
        yield scoring.tell_dealer_factor(self.dealer_factor)
        yield from super().status()


_RUN = Key("run", "number", phrase("Hands that the dealer has dealt and won in a row"))
_KEYS = (
    DEALER,
    _RUN._replace(required=False),
    shown.TAKER,
    shown.LAST,
    shown.STACKS,
    shown.SUPREME_TAKER,
    shown.FOURS,
    shown.CAUGHT,
)


def _asks(rules: Rules) -> list[Key]:
    # With three seats the supreme's two tiles are out of play.
    unused = () if rules.seats == 4 else (shown.SUPREME_TAKER, shown.CAUGHT)
    caught = shown.CAUGHT._replace(asked_after=("last", "24"))
    return [caught if key == shown.CAUGHT else key for key in _KEYS if key not in unused]


def _judge_shown(rules: Rules, given: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    deal = {"dealer": given["dealer"], "carry": {"run": given.get("run", carry.get("run", 0))}}
    return shown.lay_out(TienGowHand(rules.options, rules.seats, deal), given).judge()


class TienGow(TrickGame):
    id = "tiengow"
    name = phrase("Tien Gow")
    seats: tuple[int, ...] = (3, 4)
    minutes_a_hand = 4
    options: Sequence[Option] = (foul_points(4),)
    carries = (_RUN,)
    winning_hand = WinningHand(_KEYS, _judge_shown, _asks)
    emblem = "66 66 45 36"
    patterns = {code: doubling.name for code, doubling in scoring.DOUBLINGS.items()}

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return TienGowHand(options, seats, event)

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        return dealing_of(seats, 32 // seats, dealer, _COPIES[seats])
