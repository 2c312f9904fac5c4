"""Scoring a hand of Changpai from the winner's cards."""

from collections.abc import Mapping, Sequence
from typing import Any

from frame.phrases import phrase
from gameplay.rules.changpai import claims, judging
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.table import SEATS
from gameplay.rules.changpai.winning import Win
from gameplay.rules.events import DEALER
from gameplay.rules.protocol import Event, Key, Rules, WinningHand
from gameplay.rules.shown import DISCARDER, WINNER_IF_ANY, check_claim, no_win, require
from gameplay.rules.verdicts import Verdict

_HAND, *_LAID = claims.CALCULATOR.boxes
_CARDS = (_HAND._replace(required=False, hint=phrase("With the winning card.")), *_LAID)
_DANG = Key("dang", "seat", phrase("Holds the dang marker"), required=False)
_KEYS = (DEALER, _DANG, WINNER_IF_ANY, *_CARDS, DISCARDER)


def _asks(rules: Rules) -> list[Key]:
    house, of_a_win = HouseRules(**rules.options), [*_CARDS]
    if house.dang != "off":
        of_a_win.append(_DANG._replace(required=True))
    if house.discarder_pays:
        of_a_win.append(DISCARDER._replace(required=True))
    asked = [key._replace(asked_after=("winner",)) for key in of_a_win]
    return [DEALER, WINNER_IF_ANY._replace(required=True), *asked]


def _check(rules: Rules, shown: Mapping[str, Any]) -> None:
    # If all four refuse the marker, the cards are dealt again.
    if "winner" in shown and rules.options["dang"] != "off":
        require(shown, _DANG)


def _known(moves: Sequence[Event]) -> Event:
    return next(({"dang": move["seat"]} for move in moves if move["type"] == "dang"), {})


def _judge(rules: Rules, shown: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    check_claim(shown)
    house, winner, dang = HouseRules(**rules.options), shown.get("winner"), shown.get("dang")
    if winner is None:
        return Verdict("exhausted", (0,) * SEATS)
    filled = {"hand": "", "eaten": [], "sets": "", **shown, "dang": dang == winner}
    claim = {
        **claims.CALCULATOR.from_form(filled),
        "small": (winner + 1) % SEATS == shown["dealer"],
    }
    answer = claims.answer(rules.game, house, {**claim, "waiting": False})
    if not isinstance(answer.score, Win):
        raise no_win(answer.reason)
    paid = judging.Paid(winner, dang, shown.get("discarder") if house.discarder_pays else None)
    return judging.for_win(answer.score, paid, carry.get("forfeits", []))


WINNING_HAND = WinningHand(_KEYS, _judge, _asks, _check, _known)
