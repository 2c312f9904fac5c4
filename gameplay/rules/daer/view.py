"""The table as one viewer may see it."""

from collections.abc import Container
from functools import lru_cache

from frame.phrases import Who, phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import NAMES
from gameplay.rules.daer.fouls import Conduct
from gameplay.rules.daer.judging import declined_win
from gameplay.rules.daer.play import tell_due
from gameplay.rules.daer.table import TableState
from gameplay.rules.daer.winning import waits
from gameplay.rules.protocol import SeatView, TableView
from gameplay.rules.verdicts import Group

# A seat is shown at every move, and most moves leave its cards as they were.
_waits = lru_cache(maxsize=2048)(waits)


def view(table: TableState, open_seats: Container[int]) -> TableView:
    middle = []
    if offer := table.on_offer:
        if offer.drawn:
            name = phrase("Drawn by %(seat)s", seat=Who(offer.seat))
        else:
            name = phrase("Discarded by %(seat)s", seat=Who(offer.seat))
        middle.append(Group(name, NAMES[offer.card]))
    elif not table.offers and table.shown is not None:
        middle.append(Group(phrase("The shown card"), NAMES[table.shown]))
    status = [phrase("Cards left to draw: %(count)s.", count=table.draws_left)]
    # Whether a claimer owes a discard can depend on its concealed cards.
    if not table.ending and (table.claimer is None or table.claimer in open_seats):
        status.append(tell_due(table))
    seats = [_seat_view(table, seat, seat in open_seats) for seat in range(len(table.seats))]
    return TableView(seats, middle, status, stock=table.draws_left)


def _seat_view(table: TableState, seat: int, is_open: bool) -> SeatView:
    if seat == table.sitter:
        return SeatView(phrase("Sitter"), 0, None, (), "", "", (), sits_out=True)
    state = table.seats[seat]
    held = table.held(seat) if is_open else None
    conduct = Conduct(table, seat)
    offered = sorted({offer.card for offer in table.offers}) if is_open else []
    waiting = () if held is None else _waits(table.rules, held, state.laid)
    if waiting and (any(conduct.fouls()) or declined_win(table, seat, held or 0)):
        waiting = ()
    return SeatView(
        role=phrase("Dealer") if seat == table.dealer else None,
        held=state.concealed,
        concealed=None if held is None else cards.unpack(held),
        laid=[column.group() for column in state.laid],
        dead="".join(
            NAMES[offer.card]
            for offer in table.offers
            if offer.seat == seat and offer.closed is not None and offer.taker is None
        ),
        # What a seat could have eaten tells what it holds.
        passed="".join(NAMES[kind] for kind in offered if conduct.has_passed(kind)),
        waiting=waiting,
    )
