"""Fouls 罚牌, and the bars on passed cards. Only what a seat surely holds counts against it."""

from frame.phrases import phrase
from gameplay.rules.changpai.cards import PARTNERS
from gameplay.rules.changpai.table import Offer, Seat, TableState
from gameplay.rules.protocol import UNSEEN
from gameplay.rules.refereed import OTHER_FOUL
from gameplay.rules.verdicts import Foul, FoulRule

FOULS = {
    "hidden_set": FoulRule(
        phrase("Hidden set"), phrase("Three alike in the hand must be laid as a set.")
    ),
    "missed_hua": FoulRule(
        phrase("Missed hua"), phrase("A stolen card that matches a laid set of three must join it.")
    ),
    "missed_zhao": FoulRule(
        phrase("Zhao not declared"),
        phrase("Stealing a kind that the seat has eaten, or its set's fourth card, needs a zhao."),
    ),
    "stale_chi": FoulRule(
        phrase("Chi of a passed card"),
        phrase("A seat may not eat a kind that it has passed or discarded, unless after a zhao."),
    ),
    "stale_che": FoulRule(
        phrase("Che of a passed card"),
        phrase("A seat may not che a kind that has gone by before, unless after a zhao."),
    ),
    "false_win": FoulRule(
        phrase("False win"),
        phrase("The hand was no win, or the seat had fouled in this hand."),
        needs_referee=False,
    ),
    "miscount": FoulRule(
        phrase("Miscounted deal"), phrase("Too many or too few cards were counted out or taken.")
    ),
    "other": OTHER_FOUL,
}


def check_hand(table: TableState, seat: Seat, line: int) -> None:
    """Play is leaving the seat, which must have laid every set and every fourth card by now."""
    if not seat.unchecked:
        return
    seat.unchecked = False
    for code, cards in (("hidden_set", seat.unlaid_sets()), ("missed_hua", seat.fourth_cards())):
        for card in cards:
            if (code, card) not in seat.reported:
                seat.reported.add((code, card))
                table.fouls.append(Foul(line, seat.number, code))


def zhao_owed(table: TableState) -> str | None:
    card, seat = table.just_stolen, table.seats[table.turn]
    if card is None or card == UNSEEN:
        return None
    return card if card in seat.threes or any(card == pair[0] for pair in seat.eaten) else None


def barred_from_chi(seat: Seat, card: str) -> bool:
    return card in seat.passed and card not in seat.may_chi


def barred_from_che(table: TableState, seat: Seat, card: str) -> bool:
    return card in table.let_go and card not in seat.may_che


def close_offer(
    table: TableState, offer: Offer, taker: int | None = None, by_che: bool = False
) -> None:
    """Note who has passed the card, now that it is claimed or dead."""
    card = offer.card
    if not offer.flipped:
        table.seats[offer.seat].passed.add(card)
    if not by_che:
        table.let_go.add(card)
        for eater in table.eaters(offer):
            if eater == taker:
                break
            seat = table.seats[eater]
            if seat.count > 1 and any(partner in seat.sure for partner in PARTNERS[card]):
                seat.passed.add(card)
    if taker is None:
        table.seats[offer.seat].dead.append(card)
    for seat in table.seats:
        seat.may_chi.discard(card)
        seat.may_che.discard(card)
    table.offer = None
