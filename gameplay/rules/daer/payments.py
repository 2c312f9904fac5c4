"""Who gives points to whom."""

from collections.abc import Sequence

from frame.phrases import Phrase, phrase
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.summary import CalledWin
from gameplay.rules.verdicts import Payment


def for_win(
    win: Win | CalledWin,
    winner: int,
    playing: Sequence[int],
    sitter: int | None,
    discarder: int | None,
) -> tuple[Payment, ...]:
    if win.overcalled:
        return ()
    tiers = win.rules.scoring == "tiers"
    share = win.value + (win.multiplier if tiers and sitter is not None else 0)
    losers = [seat for seat in sorted(playing) if seat != winner]
    if win.rules.discarder_pays and discarder is not None:
        payments = [Payment(discarder, winner, share * len(losers))]
    else:
        payments = [Payment(loser, winner, share) for loser in losers]
    if sitter is not None:
        payments.append(Payment(winner, sitter, win.multiplier if tiers else 1))
    return tuple(payments)


def explain_shares(
    win: Win | CalledWin, sitter: int | None, discarder: int | None
) -> Phrase | None:
    if win.overcalled:
        return None
    if sitter is None:
        told = phrase("Each loser gives the winner the value.")
    elif win.rules.scoring == "tiers":
        told = phrase(
            "Each loser gives the value and %(extra)s more, and the sitter gets %(extra)s.",
            extra=win.multiplier,
        )
    else:
        told = phrase("Each loser gives the winner the value, and the sitter gets 1.")
    if win.rules.discarder_pays and discarder is not None:
        return phrase("%(shares)s The discarder gives every share.", shares=told)
    return told


def for_exhaustion(playing: Sequence[int], sitter: int | None) -> tuple[Payment, ...]:
    if sitter is None:
        return ()
    return tuple(Payment(seat, sitter, 1) for seat in sorted(playing))


def for_foul(
    rules: HouseRules, offender: int, playing: Sequence[int], sitter: int | None
) -> tuple[Payment, ...]:
    payments = [
        Payment(offender, seat, rules.foul_points) for seat in sorted(playing) if seat != offender
    ]
    if sitter is not None and sitter != offender:
        payments.append(Payment(offender, sitter, 1))
    return tuple(payments)
