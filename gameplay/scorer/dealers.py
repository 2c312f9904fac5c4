"""Who sits out and who deals next, as tables that the page's script looks a summary up in."""

from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.rules.protocol import Rules
from gameplay.rules.verdicts import Verdict


class Deal(NamedTuple):
    """A hand with one dealer. Seats are text, as a form has them, and nobody is ""."""

    # What each seat that sits out is called.
    sitting_out: dict[str, Phrase | None]
    # By the winner.
    next_dealer: dict[str, int | None]


def deals_of(rules: Rules) -> list[Deal]:
    """By dealer."""
    return [_deal(rules, dealer) for dealer in range(rules.seats)]


def _deal(rules: Rules, dealer: int) -> Deal:
    game, options, seats = rules
    hand = game.deal(options, seats, {"type": "deal", "dealer": dealer, "carry": {}})
    endings = {str(seat): Verdict("win", (0,) * seats, seat) for seat in range(seats)}
    endings[""] = Verdict("exhausted", (0,) * seats)
    return Deal(
        {str(at): seat.role for at, seat in enumerate(hand.view(()).seats) if seat.sits_out},
        {winner: hand.next_deal(verdict).dealer for winner, verdict in endings.items()},
    )
