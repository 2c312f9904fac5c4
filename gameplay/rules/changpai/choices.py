"""The players' side of a hand: who has a decision, each seat's choices, and which claim stands."""

from collections.abc import Mapping

from gameplay.rules.chance import Chance
from gameplay.rules.changpai import fouls, moves, turns
from gameplay.rules.changpai.dealing import shuffled_cards
from gameplay.rules.changpai.table import TableState
from gameplay.rules.protocol import Choice, Event

_PRIORITY = ("dang", "zhao", "hua", "lay", "win", "che", "chi", "discard")


def to_act(table: TableState) -> list[int]:
    if table.ending:
        return []
    if table.phase == "marker":
        return table.from_seat(table.dealer)
    legal = moves.legal_moves(table)
    return [*dict.fromkeys(move["seat"] for move in legal if move["type"] in _PRIORITY)]


def choices(table: TableState, seat: int) -> list[Choice]:
    if table.ending or table.seats[seat].blind:
        return []
    if table.phase == "marker":
        take: Choice = {"type": "dang", "seat": seat}
        return [take] if seat == table.small and moves.must_take_marker(table) else [take, None]
    if offer := table.offer:
        if seat == offer.seat and not offer.flipped:
            return []
        return [*moves.claims(table, offer, [seat]), None]
    if owed := fouls.zhao_owed(table):
        return [{"type": "zhao", "seat": seat, "card": owed}] if seat == table.turn else []
    zhaos: list[Choice] = [*moves.zhaos(table)] if seat == table.turn else []
    if own := [] if table.steals_due else _in_turn(table, seat):
        return [*zhaos, *own]
    return [*zhaos, None] if zhaos else []


def resolve(table: TableState, answers: Mapping[int, Choice], chance: Chance) -> Event:
    claims = [answer for answer in answers.values() if answer]
    if not claims and table.phase == "marker":
        return {"type": "redeal", **shuffled_cards(table.dealer, chance)}
    if not claims:
        return next(iter(moves.from_stock(table)))
    order = table.from_seat(table.offer.seat if table.offer else table.dealer)

    def rank(claim: Event) -> tuple[int, int]:
        # In the opening the seats lay in turn, whatever each has to lay.
        kind = "lay" if claim["type"] == "hua" else claim["type"]
        return _PRIORITY.index(kind), order.index(claim["seat"])

    return min(claims, key=rank)


def _in_turn(table: TableState, seat: int) -> list[Event]:
    opening = table.phase == "opening"
    if seat in (turns.yet_to_open(table) if opening else [table.turn]) and (
        owed := [*moves.known_laying(table.seats[seat])]
    ):
        return owed
    return [*moves.ending_turn(table)] if seat == (table.dealer if opening else table.turn) else []
