"""The moves. Each refuses what is impossible, and takes a foul as it was played.

A refused move may leave the table half changed, so its caller lays the table out again.
"""

from collections import Counter
from collections.abc import Callable

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.changpai import fouls, turns
from gameplay.rules.changpai.cards import PARTNERS, in_order
from gameplay.rules.changpai.table import LaidSet, Offer, Seat, TableState
from gameplay.rules.pips import faces
from gameplay.rules.protocol import UNSEEN, Event
from gameplay.rules.refereed import hand_over
from gameplay.rules.verdicts import Foul


def apply(table: TableState, event: Event, line: int) -> None:
    kind = event["type"]
    if kind == "reveal":
        _reveal(table, table.seats[event["seat"]], event.get("cards", "").split())
    elif kind == "penalty":
        table.penalties.append(Foul(line, event["seat"], event["foul"]))
        table.ending = table.ending or (event, line)
    elif table.ending:
        raise hand_over()
    elif kind == "result":
        table.ending = (event, line)
    else:
        if table.just_stolen:
            owed = fouls.zhao_owed(table)
            if owed and (kind, event.get("card")) != ("zhao", owed):
                table.fouls.append(Foul(line, table.turn, "missed_zhao"))
            if kind != "zhao":
                table.just_stolen = None
        _MOVES[kind](table, event, line)


def _dang(table: TableState, event: Event, line: int) -> None:
    require_marker(table)
    table.dang, table.phase = event["seat"], "opening"


def require_marker(table: TableState) -> None:
    if table.rules.dang == "off":
        raise Refused("no_dang", phrase("Under these rules there is no dang marker."))
    if table.phase != "marker":
        raise turns.not_now(table)


def _lay(table: TableState, event: Event, line: int) -> None:
    seat, cards = table.seats[event["seat"]], event["cards"].split()
    named, size = set(cards) - {UNSEEN}, len(cards)
    if size not in (3, 4) or len(named) > 1:
        raise Refused("no_set", phrase("A set is three or four cards alike."))
    turns.begin_laying(table, seat.number, line)
    possible = named or [card for card in table.spare if table.may_hold(seat, card, size)]
    if not possible:
        cause = phrase("%(seat)s can't hold %(size)s alike.", seat=Who(seat.number), size=size)
        raise Refused("not_held", cause)
    if named or (len(possible) == 1 and not seat.blind):
        (card,) = possible
        table.give(seat, card, size)
    else:
        card = UNSEEN
        table.give_unseen(seat, size)
    seat.sets.append(LaidSet(card, size, face_down=True))
    table.steals_due += size - 2


def _hua(table: TableState, event: Event, line: int) -> None:
    seat, card = table.seats[event["seat"]], event["card"]
    turns.begin_laying(table, seat.number, line)
    threes = seat.threes
    if card == UNSEEN and UNSEEN not in threes and not seat.loose_hua:
        possible = threes if seat.blind else seat.fourth_cards() or threes[:1]
        card = possible[0] if len(possible) == 1 else card
    joins_a_known_set = card != UNSEEN and card in threes
    has_room = len(threes) > len(seat.loose_hua) and (card == UNSEEN or UNSEEN in threes)
    if not seat.count or not (joins_a_known_set or has_room):
        cause = phrase("%(seat)s has no set of three for that card.", seat=Who(seat.number))
        raise Refused("no_set", cause)
    if card == UNSEEN:
        table.give_unseen(seat, 1)
    else:
        table.give(seat, card)
    if joins_a_known_set:
        seat.sets = [laid._replace(size=4) if laid.card == card else laid for laid in seat.sets]
    else:
        seat.loose_hua.append(card)
    table.steals_due += 1


def _steal(table: TableState, event: Event, line: int) -> None:
    seat = table.seats[event["seat"]]
    turns.require_due(table, "steal", seat.number)
    card = _from_stock(table, event["card"])
    if table.offer:
        fouls.close_offer(table, table.offer)
        table.phase, table.turn = "turn", seat.number
    else:
        table.steals_due -= 1
    if card == UNSEEN:
        table.take_unseen(seat)
    else:
        seat.sure.append(card)
    seat.unchecked = table.may_win = True
    seat.last_stolen = table.just_stolen = card


def _zhao(table: TableState, event: Event, line: int) -> None:
    seat, card, stolen = table.seats[event["seat"]], event["card"], table.just_stolen
    if stolen is None or seat.number != table.turn:
        cause = phrase("A zhao is declared straight after the seat's own steal, and only once.")
        raise Refused("out_of_turn", cause)
    if stolen == UNSEEN or card in PARTNERS[stolen]:
        seat.may_chi.add(card)
    elif card != stolen:
        cause = phrase(
            "After stealing %(stolen)s, a zhao names that kind or one that makes 14 with it.",
            stolen=Cards(stolen),
        )
        raise Refused("wrong_card", cause)
    if stolen in (UNSEEN, card):
        seat.may_che.add(card)
    table.just_stolen = None


def _discard(table: TableState, event: Event, line: int) -> None:
    seat, card = event["seat"], event["card"]
    turns.end_turn(table, seat, line)
    table.give(table.seats[seat], card)
    table.phase, table.offer = "offer", Offer(card, seat, False)


def _flip(table: TableState, event: Event, line: int) -> None:
    turns.require_due(table, "flip", event["seat"])
    assert table.offer
    fouls.close_offer(table, table.offer)
    table.offer = Offer(_from_stock(table, event["card"]), event["seat"], True)


def _che(table: TableState, event: Event, line: int) -> None:
    seat, offer = table.seats[event["seat"]], _claimed(table, event)
    table.give(seat, offer.card, 2)
    if fouls.barred_from_che(table, seat, offer.card):
        table.fouls.append(Foul(line, seat.number, "stale_che"))
    fouls.close_offer(table, offer, seat.number, by_che=True)
    seat.sets.append(LaidSet(offer.card, 3, face_down=False))
    table.phase, table.turn, table.steals_due = "turn", seat.number, 1


def _chi(table: TableState, event: Event, line: int) -> None:
    seat, offer, partner = table.seats[event["seat"]], _claimed(table, event), event["with"]
    if seat.number == table.small:
        raise Refused("small_hand", phrase("The small hand never eats."))
    if seat.number not in table.eaters(offer):
        cause = phrase("A card is eaten only by the seat that flipped it, or by the next seat.")
        raise Refused("out_of_turn", cause)
    if partner not in PARTNERS[offer.card]:
        cause = phrase(
            "%(card)s and %(other)s do not make 14.", card=Cards(offer.card), other=Cards(partner)
        )
        raise Refused("no_group", cause)
    if seat.count == 1:
        cause = phrase("That would leave %(seat)s nothing to discard.", seat=Who(seat.number))
        raise Refused("nothing_to_discard", cause)
    table.give(seat, partner)
    if fouls.barred_from_chi(seat, offer.card):
        table.fouls.append(Foul(line, seat.number, "stale_chi"))
    fouls.close_offer(table, offer, seat.number)
    seat.eaten.append((offer.card, partner))
    table.phase, table.turn, table.may_win = "turn", seat.number, False


def _win(table: TableState, event: Event, line: int) -> None:
    if table.offer:
        _offered_to(table, event["seat"])
    elif table.may_win:
        turns.end_turn(table, event["seat"], line)
    else:
        raise turns.not_now(table)
    table.ending = (event, line)


def _exhausted(table: TableState, event: Event, line: int) -> None:
    turns.require_due(table, "exhausted", None)
    if table.offer:
        fouls.close_offer(table, table.offer)
    table.ending = (event, line)


def _reveal(table: TableState, seat: Seat, cards: list[str]) -> None:
    ending = table.ending[0] if table.ending else {}
    won_in_turn = (ending.get("type"), ending.get("seat")) == (
        "win",
        seat.number,
    ) and not table.offer
    # A stolen winning card is in the hand, but may be left out as any other winning card is.
    if won_in_turn and len(cards) == seat.count - 1 and seat.last_stolen != UNSEEN:
        cards = [*cards, seat.last_stolen]
    faces.check_revealed(seat.number, cards, seat.count)
    if missing := Counter(seat.sure) - Counter(cards):
        cause = phrase(
            "The reveal contradicts the play: %(seat)s holds %(cards)s.",
            seat=Who(seat.number),
            cards=Cards(" ".join(in_order(missing.elements() if seat.blind else seat.sure))),
        )
        raise Refused("contradiction", cause)
    table.learn(seat, list((Counter(cards) - Counter(seat.sure)).elements()))


def _from_stock(table: TableState, card: str) -> str:
    if table.stock is not None:
        top = table.stock[table.drawn]
        if card not in (top, UNSEEN):
            cause = phrase(
                "The stock's next card is %(top)s, not %(card)s.", top=Cards(top), card=Cards(card)
            )
            raise Refused("wrong_draw", cause)
        card = top
    elif card != UNSEEN:
        table.place(card)
    table.drawn += 1
    return card


def _offered_to(table: TableState, seat: int) -> Offer:
    offer = table.offer
    if offer is None:
        raise turns.not_now(table)
    if offer.seat == seat and not offer.flipped:
        cause = phrase("%(seat)s can't take or win on their own discard.", seat=Who(seat))
        raise Refused("own_discard", cause)
    return offer


def _claimed(table: TableState, event: Event) -> Offer:
    offer = _offered_to(table, event["seat"])
    if offer.card != event["card"]:
        cause = phrase(
            "The card on offer is %(offered)s, not %(card)s.",
            offered=Cards(offer.card),
            card=Cards(event["card"]),
        )
        raise Refused("wrong_card", cause)
    return offer


_MOVES: dict[str, Callable[[TableState, Event, int], None]] = {
    "dang": _dang,
    "lay": _lay,
    "hua": _hua,
    "steal": _steal,
    "zhao": _zhao,
    "discard": _discard,
    "flip": _flip,
    "che": _che,
    "chi": _chi,
    "win": _win,
    "exhausted": _exhausted,
}
