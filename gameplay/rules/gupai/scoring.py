"""Gupai's points, in each of its two styles."""

from frame.phrases import Who, phrase
from gameplay.rules.tricks import settling
from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.tricks.settling import Doubling, by_code
from gameplay.rules.verdicts import Payment, Verdict

_LAST_TRICK = 4
CHANGDE_TOTAL = 8 + _LAST_TRICK
DOUBLINGS = by_code(
    Doubling("supreme", phrase("Last trick with the supreme"), 2),
    Doubling("sweep", phrase("Every stack"), 2),
)


def guandianyao(hand: TrickHand) -> Verdict:
    doublings = []
    if hand.taken[-1].best.combination.form == "supreme":
        doublings = [DOUBLINGS["supreme"]]
    elif settling.is_sweep(hand):
        doublings = [DOUBLINGS["sweep"]]
    steps = [settling.tell_par(hand)]
    payments: list[Payment] = []
    for trick in hand.taken[:-1]:
        leader, lead = trick.lead
        if lead.form == "supreme":
            payments += (Payment(seat, leader, 1) for seat in range(hand.seats) if seat != leader)
            steps.append(phrase("%(seat)s led the supreme: 1 from each seat.", seat=Who(leader)))
    multiplier = settling.multiplier_of(doublings)
    payments += settling.stack_payments(
        hand, lambda seat, short: Payment(seat, hand.winner, short * multiplier)
    )
    return settling.won(hand, settling.score_of(hand, doublings, steps), payments)


def changde(hand: TrickHand) -> Verdict:
    deltas = [count + _LAST_TRICK * (seat == hand.winner) for seat, count in enumerate(hand.stacks)]
    step = phrase("Each stack scores 1, and the last trick %(points)s more.", points=_LAST_TRICK)
    return Verdict("win", tuple(deltas), hand.winner, score=settling.score_of(hand, (), [step]))
