"""Gupai behind the protocol that every game follows."""

from collections.abc import Mapping, Sequence
from typing import Any

from frame.phrases import phrase
from gameplay.rules.dominoes.game import dealing_of
from gameplay.rules.gupai import scoring
from gameplay.rules.gupai.suits import COMBINATIONS
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import Dealing, DealtHand, Event, Key, Rules, Succession, WinningHand
from gameplay.rules.refereed import foul_points
from gameplay.rules.shown import require
from gameplay.rules.tricks import shown
from gameplay.rules.tricks.game import TrickGame
from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.verdicts import Verdict

_STYLE = Option(
    "style",
    phrase("Style of play"),
    phrase("In Changde only singles and pairs are led, and a hand's points add up to 12."),
    "guandianyao",
    choices={"guandianyao": phrase("Guandianyao (关点幺)"), "changde": phrase("Changde (常德)")},
    names_the_game=True,
)


class GupaiHand(TrickHand):
    def judge(self) -> Verdict:
        if self.options["style"] == "changde":
            return scoring.changde(self)
        return scoring.guandianyao(self)

    def next_deal(self, verdict: Verdict) -> Succession:
        return Succession(verdict.winner, {})


_KEYS = (shown.TAKER, shown.LAST._replace(required=False), shown.STACKS, shown.SUPREME_TAKER)


def _asks(rules: Rules) -> list[Key]:
    if rules.options["style"] == "changde":
        return [shown.TAKER, shown.STACKS]
    return [shown.TAKER, shown.LAST, shown.STACKS, shown.SUPREME_TAKER]


def _judge_shown(rules: Rules, given: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    if rules.options["style"] != "changde":
        require(given, shown.LAST)
    # Who dealt makes no difference to the points.
    hand = GupaiHand(
        rules.options, rules.seats, {"dealer": 0}, COMBINATIONS[rules.options["style"]]
    )
    return shown.lay_out(hand, given).judge()


class Gupai(TrickGame):
    id = "gupai"
    name = phrase("Gupai (Guandianyao or Changde)")
    seats: tuple[int, ...] = (4,)
    minutes_a_hand = 4
    options: Sequence[Option] = (_STYLE, foul_points(4))
    emblem = "11 44 13 56"
    winning_hand = WinningHand(_KEYS, _judge_shown, _asks)
    patterns = {code: doubling.name for code, doubling in scoring.DOUBLINGS.items()}

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand:
        return GupaiHand(options, seats, event, COMBINATIONS[options["style"]])

    def hand_sum(self, options: Options) -> int:
        return scoring.CHANGDE_TOTAL if options["style"] == "changde" else 0

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        return dealing_of(seats, 8, dealer)
