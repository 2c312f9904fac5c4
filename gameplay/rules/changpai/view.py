"""The table as one viewer may see it."""

from collections.abc import Container, Iterator, Sequence

from frame.phrases import Phrase, Who, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.changpai.cards import KINDS, in_order
from gameplay.rules.changpai.fouls import barred_from_chi
from gameplay.rules.changpai.judging import claim_of, has_fouled
from gameplay.rules.changpai.table import Seat, TableState
from gameplay.rules.changpai.turns import tell_due
from gameplay.rules.changpai.winning import waits
from gameplay.rules.protocol import UNSEEN, SeatView, TableView
from gameplay.rules.verdicts import Group


def view(table: TableState, open_seats: Container[int], forfeits: Sequence[int]) -> TableView:
    middle = []
    if offer := table.offer:
        if offer.flipped:
            name = phrase("Flipped by %(seat)s", seat=Who(offer.seat))
        else:
            name = phrase("Discarded by %(seat)s", seat=Who(offer.seat))
        middle.append(Group(name, offer.card))
    seats = [_seat_view(table, seat, seat.number in open_seats) for seat in table.seats]
    return TableView(seats, middle, list(_status(table, forfeits)), stock=table.cards_left)


def _status(table: TableState, forfeits: Sequence[int]) -> Iterator[Phrase]:
    yield phrase("Cards in the stock: %(count)s.", count=table.cards_left)
    if table.dang is not None:
        yield phrase("%(seat)s holds the dang marker.", seat=Who(table.dang))
    for number in forfeits:
        yield phrase("The next win of %(seat)s will score nothing.", seat=Who(number))
    for seat in table.seats:
        if called := " ".join(in_order(seat.may_chi | seat.may_che)):
            yield phrase("Zhao of %(seat)s: %(cards)s.", seat=Who(seat.number), cards=Cards(called))
    if not table.ending:
        yield tell_due(table)


def _seat_view(table: TableState, seat: Seat, is_open: bool) -> SeatView:
    roles = {table.dealer: phrase("First seat"), table.small: phrase("Small hand")}
    may_wait = is_open and seat.is_known and seat.count % 2 and not has_fouled(table, seat.number)
    return SeatView(
        role=roles.get(seat.number),
        held=seat.count,
        concealed=" ".join(in_order(seat.sure)) if is_open and not seat.blind else None,
        laid=list(_laid(seat, is_open)),
        dead=" ".join(seat.dead),
        # What a seat could have eaten tells what it holds.
        passed=" ".join(card for card in KINDS if is_open and barred_from_chi(seat, card)),
        waiting=list(waits(table.rules, claim_of(table, seat.number))) if may_wait else (),
    )


def _laid(seat: Seat, is_open: bool) -> Iterator[Group]:
    for card, size, face_down in seat.sets:
        shown = card if is_open or not face_down else UNSEEN
        yield Group(phrase("laid set") if face_down else phrase("che"), " ".join([shown] * size))
    for card in seat.loose_hua:
        yield Group(phrase("hua"), card if is_open else UNSEEN)
    for pair in seat.eaten:
        yield Group(phrase("chi"), " ".join(pair))
