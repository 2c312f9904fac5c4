"""The verdict on a hand, who gives points to whom, and what the next hand inherits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from frame.phrases import Phrase, Who, phrase
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.table import SEATS, TableState
from gameplay.rules.changpai.winning import Claim, Win, judge_claim
from gameplay.rules.protocol import Succession
from gameplay.rules.verdicts import (
    Arrival,
    Foul,
    Payment,
    Verdict,
    deltas_of,
    to_each_other_seat,
    with_penalties,
)

_NOTHING = (0,) * SEATS
_FAN_OF_A_FOUL = {"two_fan": 2, "four_fan": 4}


class Paid(NamedTuple):
    """The seats that the shares of a win depend on."""

    winner: int
    dang: int | None
    # Only where the discarder gives every share.
    discarder: int | None


def judge(table: TableState, forfeits: Sequence[int]) -> Verdict:
    event, line = table.ending or ({"type": None}, 0)
    found, judged = list(table.fouls), None
    if event["type"] == "win" and table.seats[event["seat"]].is_known:
        judged = judge_win(table, event["seat"])
    remark = judged if isinstance(judged, Phrase) else None
    if remark:
        found.append(Foul(line, event["seat"], "false_win"))
    fouls = with_penalties(found, table.penalties)
    if table.penalties or remark:
        offender = table.penalties[-1].seat if table.penalties else event["seat"]
        payments = for_foul(table.rules, offender)
        if not payments:
            loss = phrase("The next win of %(seat)s will score nothing.", seat=Who(offender))
            remark = phrase("%(what)s %(due)s", what=remark, due=loss) if remark else loss
        return Verdict("foul", deltas_of(payments, SEATS), None, fouls, payments, None, remark)
    if isinstance(judged, Win):
        arrival = _arrival(table, event["seat"])
        gives_all = arrival.discarder if table.rules.discarder_pays else None
        verdict = for_win(judged, Paid(event["seat"], table.dang, gives_all), forfeits)
        return verdict._replace(fouls=fouls, arrival=arrival)
    if event["type"] == "win":
        remark = phrase("It is scored once the winner's hand and face-down sets are recorded.")
        return Verdict("pending", _NOTHING, event["seat"], fouls, remark=remark)
    if event["type"] == "result":
        return Verdict("entered", tuple(event["deltas"]), event.get("winner"), fouls)
    return Verdict("exhausted" if table.ending else "unfinished", _NOTHING, None, fouls)


def claim_of(table: TableState, number: int) -> Claim:
    seat = table.seats[number]
    return Claim(seat.sure, seat.melds(), number == table.small, number == table.dang)


def judge_win(table: TableState, seat: int) -> Win | Phrase:
    """The seat's win as the table stands, or why it would be false."""
    claim = claim_of(table, seat)
    if table.offer:
        claim = claim._replace(hand=[*claim.hand, table.offer.card])
    judged = judge_claim(table.rules, claim)
    if isinstance(judged, Win) and has_fouled(table, seat):
        return phrase("%(seat)s had fouled in this hand, and so could not win.", seat=Who(seat))
    return judged


def has_fouled(table: TableState, seat: int) -> bool:
    return any(foul.seat == seat for foul in table.fouls)


def for_win(win: Win, paid: Paid, forfeits: Sequence[int]) -> Verdict:
    if paid.winner in forfeits:
        remark = phrase("This win scores nothing, because of an earlier foul.")
        return Verdict("win", _NOTHING, paid.winner, score=win, remark=remark)
    payments = tuple(_shares(paid, win.value))
    deltas = deltas_of(payments, SEATS)
    return Verdict("win", deltas, paid.winner, (), payments, win, _tell_shares(paid))


def for_foul(rules: HouseRules, offender: int) -> tuple[Payment, ...]:
    if rules.foul == "forfeit_win":
        return ()
    return to_each_other_seat(offender, SEATS, rules.ladder[_FAN_OF_A_FOUL[rules.foul]])


def succession(
    rules: HouseRules, forfeits: Sequence[int], winner: int | None, offender: int | None
) -> Succession:
    """An offender deals. A forfeit stays with its seat until that seat wins."""
    owing = set(forfeits)
    if offender is None:
        owing -= {winner}
    elif rules.foul == "forfeit_win":
        owing.add(offender)
    return Succession(offender, {"forfeits": sorted(owing)} if owing else {})


def _arrival(table: TableState, winner: int) -> Arrival:
    """With no card on offer, the winner stole or was dealt the last one."""
    offer = table.offer
    discarder = offer.seat if offer and not offer.flipped else None
    return Arrival(offer is None or (offer.flipped and offer.seat == winner), discarder)


def _shares(paid: Paid, value: int) -> Iterator[Payment]:
    shares = {
        seat: value * (2 if paid.dang in (seat, paid.winner) else 1)
        for seat in range(SEATS)
        if seat != paid.winner
    }
    if paid.discarder is not None:
        shares = {paid.discarder: sum(shares.values())}
    return (Payment(seat, paid.winner, share) for seat, share in shares.items())


def _tell_shares(paid: Paid) -> Phrase:
    if paid.dang is None:
        told = phrase("Each loser gives the winner the value.")
    elif paid.dang == paid.winner:
        told = phrase("The winner holds the dang marker, so each loser gives twice the value.")
    else:
        told = phrase(
            "Each loser gives the value, and the share of %(seat)s is doubled by the dang marker.",
            seat=Who(paid.dang),
        )
    if paid.discarder is None:
        return told
    return phrase("%(shares)s The discarder gives every share.", shares=told)
