"""The deal, and the reveals that make up for a deal that nobody saw."""

from itertools import pairwise

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KIND, NAMES, Pile
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.table import HAND, STOCK, Seat, TableState
from gameplay.rules.protocol import Dealing, Event


def sitter_of(seats: int, dealer: int) -> int | None:
    return (dealer + 2) % 4 if seats == 4 else None


def _hand_sizes(seats: int, dealer: int) -> list[int]:
    sitter = sitter_of(seats, dealer)
    return [0 if seat == sitter else HAND + (seat == dealer) for seat in range(seats)]


def dealing(seats: int, dealer: int) -> Dealing:
    return Dealing.in_turn(NAMES * 4, _hand_sizes(seats, dealer), start=STOCK)


def shuffle(seats: int, dealer: int, chance: Chance) -> Event:
    plan = dealing(seats, dealer)
    pack = chance.shuffled(plan.pack)
    stock, hands = "".join(pack[:STOCK]), [*map("".join, plan.hands(pack))]
    for _ in range(STOCK):
        if cards.is_red(KIND[stock[-1]]):
            stock = stock[-1] + stock[:-1]
    return {
        "type": "deal",
        "dealer": dealer,
        "hands": [cards.unpack(cards.pack(hand)) or None for hand in hands],
        "stock": stock,
        "shown": hands[dealer][-1],
    }


def lay_table(rules: HouseRules, seats: int, deal: Event) -> TableState:
    dealer, stock = deal["dealer"], deal.get("stock")
    sitter = sitter_of(seats, dealer)
    sizes = _hand_sizes(seats, dealer)
    hands = deal.get("hands") or [None] * seats
    if stock is not None and len(stock) != STOCK:
        cause = phrase("The stock has %(due)s cards, not %(given)s.", due=STOCK, given=len(stock))
        raise Refused("wrong_count", cause)
    order = [(dealer + step) % seats for step in range(seats)]
    table = TableState(
        rules,
        dealer,
        sitter,
        playing=tuple(seat for seat in order if seat != sitter),
        dealt=tuple(_dealt(seat, hands[seat], sizes[seat]) for seat in range(seats)),
        stock=stock,
        shown=KIND[deal["shown"]] if "shown" in deal else None,
        seats=tuple(map(Seat, sizes)),
        offers=[],
    )
    cards.check_copies(table.placed())
    _check_shown(table, table.dealt[dealer])
    return table


def reveal(table: TableState, event: Event) -> None:
    seat, text = event["seat"], event["cards"]
    state = table.seats[seat]
    if len(text) != state.concealed:
        cause = phrase(
            "%(seat)s holds %(due)s concealed cards, not %(given)s. "
            "Leave out the laid cards and the winning card.",
            seat=Who(seat),
            due=state.concealed,
            given=len(text),
        )
        raise Refused("wrong_count", cause)
    dealt = cards.pack(text) + state.given
    held = table.held(seat)
    if held is not None and dealt != table.dealt[seat]:
        cause = phrase(
            "The reveal contradicts the play: %(seat)s holds %(cards)s.",
            seat=Who(seat),
            cards=cards.unpack(held),
        )
        raise Refused("contradiction", cause)
    cards.check_copies(table.placed(apart_from=seat) + dealt)
    if seat == table.dealer:
        _check_shown(table, dealt)
    if contradiction := _contradiction(table, seat, dealt):
        raise Refused("contradiction", contradiction)
    table.dealt = (*table.dealt[:seat], dealt, *table.dealt[seat + 1 :])


def _dealt(seat: int, hand: str | None, size: int) -> Pile | None:
    if hand is None:
        return None if size else 0
    if hand and not size:
        raise sits_out(seat)
    if len(hand) != size:
        cause = phrase(
            "%(seat)s is dealt %(due)s cards, not %(given)s.",
            seat=Who(seat),
            due=size,
            given=len(hand),
        )
        raise Refused("wrong_count", cause)
    return cards.pack(hand)


def sits_out(seat: int) -> Refused:
    cause = phrase("%(seat)s is the sitter in this hand, and has no cards.", seat=Who(seat))
    return Refused("sitter", cause)


def _check_shown(table: TableState, dealt: Pile | None) -> None:
    if dealt is not None and table.shown is not None and not cards.count(dealt, table.shown):
        cause = phrase(
            "The shown card, %(card)s, must be among the dealer's cards.", card=NAMES[table.shown]
        )
        raise Refused("contradiction", cause)


def _contradiction(table: TableState, seat: int, dealt: Pile) -> Phrase | None:
    """The two illegal moves that face-up cards could not rule out."""
    for offer, following in pairwise([*table.offers, None]):
        if offer is None or offer.taker != seat or offer.taker_after is None:
            continue
        after = offer.taker_after
        held = dealt - after.given
        if offer.claim == "chi" and after.over_limit(held) and not cards.free_cards(held):
            return phrase(
                "The reveal contradicts the play: with these cards, the chi of %(card)s "
                "left %(seat)s no free card to discard.",
                seat=Who(seat),
                card=NAMES[offer.card],
            )
        exhausted = table.ending is not None and table.ending[0]["type"] == "exhausted"
        if (following.drawn if following else exhausted) and after.owes_discard(held):
            return phrase(
                "The reveal contradicts the play: with these cards, %(seat)s had to discard "
                "after claiming %(card)s.",
                seat=Who(seat),
                card=NAMES[offer.card],
            )
    return None
