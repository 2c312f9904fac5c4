"""Scoring a hand of Da'er from the winner's cards, or from a summary of them."""

from collections.abc import Mapping
from typing import Any

from frame.phrases import phrase
from gameplay.rules.daer import claims, dealing, payments, summary
from gameplay.rules.daer.calculator import ARRIVAL, BOXES, claim_from
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.patterns import PATTERNS
from gameplay.rules.daer.score import Win
from gameplay.rules.events import DEALER
from gameplay.rules.protocol import Key, Rules, WinningHand
from gameplay.rules.shown import DISCARDER, WINNER_IF_ANY, check_claim, impossible, no_win, require
from gameplay.rules.verdicts import Arrival, Verdict, deltas_of

DECLARED = Key("declared", "number", phrase("Tier or kai called"), required=False)

_HAND, _CARD, *_LAID = BOXES
_CARDS = (
    _HAND._replace(required=False),
    _CARD._replace(hint=phrase("None, for a win on the deal.")),
    *_LAID,
)
_ARRIVAL = Key("arrival", "choice", ARRIVAL.label, required=False, choices=ARRIVAL.choices)
_KEYS = (DEALER, WINNER_IF_ANY, *_CARDS, _ARRIVAL, DISCARDER, DECLARED, *summary.KEYS)


def _asks(rules: Rules) -> list[Key]:
    arrivals = dict(ARRIVAL.choices)
    if "huilong" not in PATTERNS[rules.options["scoring"]]:
        del arrivals["discard huilong"]
    discards = [arrival for arrival in arrivals if arrival.startswith("discard")]
    return [
        DEALER,
        WINNER_IF_ANY._replace(required=True),
        *(key._replace(asked_after=("winner",)) for key in _CARDS),
        _ARRIVAL._replace(required=True, choices=arrivals, asked_after=("card",)),
        DISCARDER._replace(
            required=True, nobody=None, hint=None, asked_after=("arrival", *discards)
        ),
        DECLARED._replace(asked_after=("winner",)),
    ]


def _check(rules: Rules, shown: Mapping[str, Any]) -> None:
    if "card" in shown and "discarder" not in shown:
        require(shown, _ARRIVAL)


def _judge(rules: Rules, shown: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    check_claim(shown)
    sitter = dealing.sitter_of(rules.seats, shown["dealer"])
    playing = [seat for seat in range(rules.seats) if seat != sitter]
    winner, discarder = shown.get("winner"), shown.get("discarder")
    if winner is None:
        if summary.is_summary(shown):
            raise impossible(phrase("Choose the winner."))
        paid = payments.for_exhaustion(playing, sitter)
        return Verdict("exhausted", deltas_of(paid, rules.seats), payments=paid)
    if sitter is not None and sitter in (winner, discarder):
        raise dealing.sits_out(sitter)
    house = HouseRules(**rules.options)
    win: Win | summary.CalledWin
    if summary.is_summary(shown):
        win, discarder = summary.called_win(house, shown)
        # Only these tables are asked both whether it was self-drawn and who discarded.
        is_told = house.discarder_pays and house.scoring == "tiers"
        arrival = Arrival("zimo" in win.patterns, discarder) if is_told else None
    else:
        win, arrival = _win_of_cards(rules, house, shown)
    paid = payments.for_win(win, winner, playing, sitter, discarder)
    remark = payments.explain_shares(win, sitter, discarder)
    return Verdict("win", deltas_of(paid, rules.seats), winner, (), paid, win, remark, arrival)


def _win_of_cards(rules: Rules, house: HouseRules, shown: Mapping[str, Any]) -> tuple[Win, Arrival]:
    filled = {key.name: shown.get(key.name, "") for key in BOXES}
    claim = claim_from({**filled, "arrival": _arrival(shown)})
    answer = claims.answer(rules.game, house, {**claim, "waiting": False})
    if not isinstance(answer.score, Win):
        raise no_win(answer.reason)
    arrival = Arrival(claim["source"] == "own_draw", shown.get("discarder"))
    return answer.score._replace(declared=shown.get("declared")), arrival


def _arrival(shown: Mapping[str, Any]) -> str:
    discarder = shown.get("discarder")
    arrival: str = shown.get("arrival") or ("draw" if discarder is None else "discard")
    if arrival.startswith("discard") != (discarder is not None):
        raise impossible(
            phrase("Name who discarded the winning card if, and only if, it was a discard.")
        )
    if (arrival == "discard di" and discarder != shown["dealer"]) or (
        arrival == "discard huilong" and shown["winner"] != shown["dealer"]
    ):
        raise impossible(
            phrase("“%(how)s” does not fit this dealer.", how=ARRIVAL.choices[arrival])
        )
    return arrival


WINNING_HAND = WinningHand(_KEYS, _judge, _asks, _check, summary=summary.asks)
