"""Tien Gow's points: bonuses for great tricks, and the stacks, multiplied by the last trick."""

from collections.abc import Iterator

from frame.phrases import Phrase, Who, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.protocol import UNSEEN
from gameplay.rules.tricks import settling
from gameplay.rules.tricks.hand import Trick, TrickHand
from gameplay.rules.tricks.settling import Doubling, by_code
from gameplay.rules.verdicts import Payment, Verdict

# The double six and the nines: nothing of their suits beats them.
_TOP_SINGLES = ("66", "45", "36")
DOUBLINGS = by_code(
    Doubling("supreme", phrase("Last trick with the supreme"), 2),
    Doubling("little_three", phrase("Last trick with the single Three"), 2),
    Doubling("four_tiles", phrase("Last trick with four tiles"), 4),
    Doubling("capture", phrase("The Six caught the Three in the last trick"), 4),
    Doubling("lesser_sweep", phrase("Every stack, ending on a lesser single"), 2),
    Doubling("sweep", phrase("Every stack"), 4),
)


def judge(hand: TrickHand, dealer_factor: int) -> Verdict:
    def factor(one: int, other: int) -> int:
        return dealer_factor if hand.dealer in (one, other) else 1

    last, winner = hand.taken[-1], hand.winner
    doublings = list(_doublings(hand))
    multiplier = settling.multiplier_of(doublings)
    steps = [
        settling.tell_par(hand),
        phrase("A seat with no stack is one more short."),
        tell_dealer_factor(dealer_factor),
    ]
    payments: list[Payment] = []
    for trick in hand.taken[:-1]:
        if bonus := _bonus(trick):
            taker = trick.best.seat
            others = (seat for seat in range(hand.seats) if seat != taker)
            payments += (Payment(seat, taker, bonus * factor(seat, taker)) for seat in others)
            steps.append(_tell_bonus(trick, bonus))

    def debt(seat: int, short: int) -> Payment:
        points = (short + (not hand.stacks[seat])) * multiplier * factor(seat, winner)
        return Payment(last.lead.seat if _is_capture(last) else seat, winner, points)

    if _is_capture(last):
        steps.append(
            phrase("%(seat)s led the Three, and gives every share.", seat=Who(last.lead.seat))
        )
    payments += settling.stack_payments(hand, debt)
    return settling.won(hand, settling.score_of(hand, doublings, steps), payments)


def tell_dealer_factor(factor: int) -> Phrase:
    return phrase("Shortfalls and bonuses with the dealer count ×%(factor)s.", factor=factor)


def _tell_bonus(trick: Trick, bonus: int) -> Phrase:
    taker, tiles = Who(trick.best.seat), trick.best.combination.tiles
    if UNSEEN in tiles:
        return phrase(
            "%(seat)s took a trick of four tiles: a bonus of %(bonus)s from each seat.",
            seat=taker,
            bonus=bonus,
        )
    return phrase(
        "%(seat)s took a trick with %(cards)s: a bonus of %(bonus)s from each seat.",
        seat=taker,
        cards=Cards(" ".join(tiles)),
        bonus=bonus,
    )


def _bonus(trick: Trick) -> int:
    if trick.best.combination.form == "supreme":
        return 2
    return 4 if trick.size == 4 else 0


def _is_capture(trick: Trick) -> bool:
    return trick.lead.combination.tiles == ("12",) and trick.best.combination.tiles == ("24",)


def _doublings(hand: TrickHand) -> Iterator[Doubling]:
    last = hand.taken[-1]
    best = last.best.combination
    if best.form == "supreme":
        yield DOUBLINGS["supreme"]
    elif best.tiles == ("12",):
        yield DOUBLINGS["little_three"]
    elif last.size == 4:
        yield DOUBLINGS["four_tiles"]
    elif _is_capture(last):
        yield DOUBLINGS["capture"]
    if settling.is_sweep(hand):
        if last.size == 1 and best.tiles[0] not in _TOP_SINGLES:
            yield DOUBLINGS["lesser_sweep"]
        else:
            yield DOUBLINGS["sweep"]
