"""The moves. Each refuses what is impossible, and takes a foul as it was played.

A move checks everything before it changes the table.
"""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused
from gameplay.rules.daer import cards, dealing
from gameplay.rules.daer.cards import KIND, NAMES, ONE, Pile
from gameplay.rules.daer.columns import LONG, PENG, ZHAO, Column, column_of
from gameplay.rules.daer.table import Offer, Seat, TableState
from gameplay.rules.daer.winning import raised_to_zhao
from gameplay.rules.protocol import Event
from gameplay.rules.refereed import hand_over
from gameplay.rules.verdicts import Foul


def apply(table: TableState, event: Event, line: int) -> None:
    kind = event["type"]
    if kind == "reveal":
        dealing.reveal(table, event)
    elif kind == "penalty":
        table.penalties += (Foul(line, event["seat"], event["foul"]),)
        table.ending = table.ending or (event, line)
    elif table.ending:
        raise hand_over()
    elif table.sitter is not None and event.get("seat") == table.sitter:
        raise dealing.sits_out(table.sitter)
    else:
        _MOVES[kind](table, event, line)


def what_is_due(table: TableState) -> tuple[str, int | None]:
    if not table.offers:
        return "discard", table.dealer
    claimer = table.claimer
    if claimer is not None:
        held, state = table.held(claimer), table.seats[claimer]
        if held is None:
            if state.over_limit(0) and state.concealed:
                return "discard", claimer
        elif state.owes_discard(held):
            return "discard", claimer
    return ("draw", table.drawer) if table.draws_left else ("exhausted", None)


def tell_due(table: TableState) -> Phrase:
    kind, seat = what_is_due(table)
    if seat is None:
        return phrase("No card is left to draw.")
    if kind == "draw":
        return phrase("%(seat)s is to draw.", seat=Who(seat))
    return phrase("%(seat)s is to discard.", seat=Who(seat))


def _long(table: TableState, event: Event, line: int) -> None:
    seat, column = event["seat"], LONG[KIND[event["card"]]]
    state = _giving(table, seat, column.pile, 0, (*table.seats[seat].laid, column))
    _seat(table, seat, state)


def _discard(table: TableState, event: Event, line: int) -> None:
    seat, card = event["seat"], KIND[event["card"]]
    # A discard that is not due is a foul, so any claimer may make one.
    if seat != (table.offers[-1].taker if table.offers else table.dealer):
        raise _out_of_turn(table, phrase("%(seat)s can't discard now.", seat=Who(seat)))
    _seat(table, seat, _giving(table, seat, ONE[card], -1, table.seats[seat].laid))
    table.offers.append(Offer(card, seat, False, line, table.seats))


def _draw(table: TableState, event: Event, line: int) -> None:
    seat, name = event["seat"], event["card"]
    if not _may_go_on(table) or seat != table.drawer or not table.draws_left:
        raise _out_of_turn(table, phrase("%(seat)s can't draw now.", seat=Who(seat)))
    card = KIND[name]
    if table.stock is None:
        cards.check_copies(table.placed() + ONE[card])
    elif name != (top := table.stock[cards.size(table.drawn)]):
        cause = phrase("The stock's next card is %(top)s, not %(card)s.", top=top, card=name)
        raise Refused("wrong_draw", cause)
    _let_die(table, line)
    table.drawn += ONE[card]
    table.offers.append(Offer(card, seat, True, line, table.seats))


def _exhausted(table: TableState, event: Event, line: int) -> None:
    if not _may_go_on(table) or table.draws_left:
        raise _out_of_turn(table, phrase("The hand is not exhausted yet."))
    _let_die(table, line)
    table.ending = (event, line)


def _peng(table: TableState, event: Event, line: int) -> None:
    seat, card = event["seat"], _claimed(table, event).card
    state = _giving(table, seat, 2 * ONE[card], 1, (*table.seats[seat].laid, PENG[card]))
    _take(table, "peng", seat, state, line)


def _zhao(table: TableState, event: Event, line: int) -> None:
    seat, offer = event["seat"], _claimed(table, event)
    card, laid = offer.card, table.seats[seat].laid
    if PENG[card] not in laid:
        state = _giving(table, seat, 3 * ONE[card], 1, (*laid, ZHAO[card]))
    elif table.rules.peng_upgrade and offer.drawn:
        state = _giving(table, seat, 0, 1, raised_to_zhao(laid, PENG[card]))
    elif table.rules.peng_upgrade:
        raise Refused("no_upgrade", phrase("Only a drawn card can join a laid peng."))
    else:
        raise Refused("no_upgrade", phrase("Under these rules no card can join a laid peng."))
    _take(table, "zhao", seat, state, line)


def _chi(table: TableState, event: Event, line: int) -> None:
    seat, offer = event["seat"], _claimed(table, event)
    if seat not in table.eaters(offer):
        cause = phrase(
            "%(seat)s can't chi this card. Only %(eaters)s may.",
            seat=Who(seat),
            eaters=[Who(eater) for eater in table.eaters(offer)],
        )
        raise Refused("out_of_turn", cause)
    used, laid = -ONE[offer.card], table.seats[seat].laid
    for meld in event["melds"]:
        column = column_of("chi", meld)
        if event["card"] not in meld:
            cause = phrase(
                "Each column of a chi must hold the claimed card, and %(cards)s has no %(card)s.",
                cards=meld,
                card=event["card"],
            )
            raise Refused("no_column", cause)
        used += column.pile
        laid += (column,)
    state = _giving(table, seat, used, 1, laid)
    dealt = table.dealt[seat]
    held = 0 if dealt is None else dealt - state.given
    has_free = state.concealed if dealt is None else cards.free_cards(held)
    if not has_free and state.over_limit(held):
        cause = phrase("This chi would leave %(seat)s no free card to discard.", seat=Who(seat))
        raise Refused("nothing_to_discard", cause)
    _take(table, "chi", seat, state, line)


def _win(table: TableState, event: Event, line: int) -> None:
    if table.offers:
        _offered_to(table, event["seat"])
    table.ending = (event, line)


def _result(table: TableState, event: Event, line: int) -> None:
    table.ending = (event, line)


def _offered_to(table: TableState, seat: int) -> Offer:
    offer = table.on_offer
    if offer is None:
        raise _out_of_turn(table, phrase("No card is on offer."))
    if offer.seat == seat and not offer.drawn:
        cause = phrase("%(seat)s can't take or win on their own discard.", seat=Who(seat))
        raise Refused("own_discard", cause)
    return offer


def _claimed(table: TableState, event: Event) -> Offer:
    offer = _offered_to(table, event["seat"])
    if NAMES[offer.card] != event["card"]:
        cause = phrase(
            "The card on offer is %(offered)s, not %(card)s.",
            offered=NAMES[offer.card],
            card=event["card"],
        )
        raise Refused("wrong_card", cause)
    return offer


def _giving(table: TableState, seat: int, used: Pile, gain: int, laid: tuple[Column, ...]) -> Seat:
    """The seat once `used` has left its hand."""
    before, dealt = table.seats[seat], table.dealt[seat]
    state = Seat(before.total + gain, before.given + used, laid)
    if dealt is not None:
        enough = cards.holds(dealt, state.given)
    else:
        trial = replace(table)
        _seat(trial, seat, state)
        cards.check_copies(trial.placed())
        # The dealer's shown card takes up a place in the hand until it is played.
        enough = state.concealed >= cards.size(trial.surely_dealt(seat) - state.given)
    if not enough:
        cause = phrase(
            "%(seat)s does not hold %(cards)s.", seat=Who(seat), cards=cards.unpack(used)
        )
        raise Refused("not_held", cause)
    return state


def _seat(table: TableState, seat: int, state: Seat) -> None:
    seats = list(table.seats)
    seats[seat] = state
    table.seats = tuple(seats)


def _take(
    table: TableState, claim: Literal["chi", "peng", "zhao"], seat: int, state: Seat, line: int
) -> None:
    used = state.given - table.seats[seat].given
    _seat(table, seat, state)
    table.offers[-1] = replace(
        table.offers[-1], closed=line, claim=claim, taker=seat, used=used, taker_after=state
    )


def _let_die(table: TableState, line: int) -> None:
    if table.offers[-1].closed is None:
        table.offers[-1] = replace(table.offers[-1], closed=line)


def _may_go_on(table: TableState) -> bool:
    """Whether no discard is owed, or none might be."""
    if not table.offers:
        return False
    claimer = table.offers[-1].taker
    if claimer is None:
        return True
    held, state = table.held(claimer), table.seats[claimer]
    if held is not None:
        return not state.owes_discard(held)
    possible = table.possibly_dealt(claimer) - state.given
    longs = list(cards.kinds_in(cards.longs_in(possible)))[: state.concealed // 4]
    if not state.over_limit(sum(4 * ONE[kind] for kind in longs)):
        return True
    # It may also hold nothing but sets, and so no free card.
    sets = cards.sets_in(possible).bit_count()
    return any(
        rest % 3 == 0 and hidden + rest // 3 <= sets
        for hidden in range(len(longs) + 1)
        for rest in [state.concealed - 4 * hidden]
    )


def _out_of_turn(table: TableState, what: Phrase) -> Refused:
    return Refused("out_of_turn", phrase("%(what)s %(due)s", what=what, due=tell_due(table)))


_MOVES: dict[str, Callable[[TableState, Event, int], None]] = {
    "long": _long,
    "discard": _discard,
    "draw": _draw,
    "peng": _peng,
    "zhao": _zhao,
    "chi": _chi,
    "win": _win,
    "exhausted": _exhausted,
    "result": _result,
}
