"""The players' side of a hand: who has a decision, each seat's choices, and which claim stands."""

from collections.abc import Mapping

from msgspec.structs import replace

from gameplay.rules.daer import cards, moves, play
from gameplay.rules.daer.cards import NAMES, Pile
from gameplay.rules.daer.fouls import Conduct, legal_eats
from gameplay.rules.daer.judging import can_win
from gameplay.rules.daer.table import Offer, Seat, TableState
from gameplay.rules.protocol import Choice, Event

_PRIORITY = ("long", "win", "zhao", "peng", "chi", "discard")


def to_act(table: TableState) -> list[int]:
    if laying := [seat for seat in table.playing if _longs(table, seat)]:
        return laying
    return [seat for seat in table.playing if any(choices(table, seat))]


def choices(table: TableState, seat: int) -> list[Choice]:
    held = table.held(seat)
    if table.ending or held is None or seat == table.sitter:
        return []
    if longs := _longs(table, seat):
        return longs
    offer = table.on_offer
    if offer and seat not in moves.claimants(table):
        return []
    if table.offers and not offer:
        owes_discard = seat == table.claimer and play.what_is_due(table)[0] == "discard"
        return [*moves.discards(table, seat)] if owes_discard else []
    win: list[Choice] = [{"type": "win", "seat": seat}] if can_win(table, seat, held) else []
    if offer:
        return [*win, *_claims(table, seat, held, offer)]
    return [*win, *moves.discards(table, seat)] if seat == table.dealer else [*win, None]


def resolve(table: TableState, answers: Mapping[int, Choice]) -> Event:
    # A long may be laid late, and so by a seat that has no claim.
    order = (*moves.claimants(table), *table.playing)
    claims = [answer for answer in answers.values() if answer]
    if not claims:
        return moves.going_on(table)[0]
    return min(claims, key=lambda c: (_PRIORITY.index(c["type"]), order.index(c["seat"])))


def after_claim(table: TableState, claim: Event) -> Seat:
    """The seat as that move would leave it."""
    trial = replace(table, offers=list(table.offers))
    play.apply(trial, claim, 0)
    return trial.seats[claim["seat"]]


def _longs(table: TableState, seat: int) -> list[Choice]:
    """One that was hidden past the first discard is a foul already, and may stay in the hand."""
    if table.offers or table.ending:
        return []
    kinds = cards.kinds_in(cards.longs_in(table.held(seat) or 0))
    return [{"type": "long", "seat": seat, "card": NAMES[kind]} for kind in kinds]


def _claims(table: TableState, seat: int, held: Pile, offer: Offer) -> list[Choice]:
    if owed := moves.compulsory_claim(table, seat, offer):
        return [owed]
    card, state = offer.card, table.seats[seat]
    claim = {"seat": seat, "card": NAMES[card]}
    ways = [*legal_eats(state, held, card)] if seat in table.eaters(offer) else []
    if not ways or Conduct(table, seat).has_passed(card):
        return [None]
    return [*({"type": "chi", **claim, "melds": [m.cards for m in way]} for way in ways), None]
