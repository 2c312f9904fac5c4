"""Whose turn it is, and to do what."""

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused
from gameplay.rules.changpai.fouls import check_hand
from gameplay.rules.changpai.table import SEATS, TableState


def what_is_due(table: TableState) -> tuple[str, int | None]:
    """From the face-up cards alone, so it tells nothing of any hand."""
    if table.phase == "marker":
        return "dang", None
    if table.offer is None and not table.steals_due:
        return "discard", table.dealer if table.phase == "opening" else table.turn
    if not table.cards_left:
        return "exhausted", None
    if table.offer is None:
        return "steal", table.turn
    seat = (table.offer.seat + 1) % SEATS
    return "steal" if seat == table.small else "flip", seat


def tell_due(table: TableState) -> Phrase:
    kind, seat = what_is_due(table)
    if kind == "dang":
        return phrase("The dang marker is on offer.")
    if seat is None:
        return phrase("The stock is empty.")
    if kind == "steal":
        return phrase("%(seat)s is to steal.", seat=Who(seat))
    if kind == "flip":
        return phrase("%(seat)s is to flip.", seat=Who(seat))
    return phrase("%(seat)s is to discard.", seat=Who(seat))


def not_now(table: TableState) -> Refused:
    return Refused("out_of_turn", phrase("That can't be done now. %(due)s", due=tell_due(table)))


def require_due(table: TableState, kind: str, seat: int | None) -> None:
    if what_is_due(table) != (kind, seat):
        raise not_now(table)


def yet_to_open(table: TableState) -> list[int]:
    """The seats that may still lay the sets that they were dealt."""
    order = table.from_seat(table.dealer)
    return order[order.index(table.turn) :]


def begin_laying(table: TableState, seat: int, line: int) -> None:
    """A seat lays in its own turn. In the opening, doing so ends the turns of those before it."""
    if table.phase in ("opening", "turn") and seat == table.turn:
        return
    if table.phase != "opening" or table.steals_due or seat not in (order := yet_to_open(table)):
        raise not_now(table)
    for earlier in order[: order.index(seat)]:
        check_hand(table, table.seats[earlier], line)
    table.turn = seat


def end_turn(table: TableState, seat: int, line: int) -> None:
    """The seat is about to discard or to win."""
    require_due(table, "discard", seat)
    for each in yet_to_open(table) if table.phase == "opening" else [seat]:
        check_hand(table, table.seats[each], line)
