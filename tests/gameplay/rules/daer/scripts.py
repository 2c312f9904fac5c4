"""Hands written as a few moves. The deal is made up to fit them.

Seat 0 deals. The header is line 1, the deal line 2, and the first move line 3.
"""

import json
from collections import Counter

from gameplay.rules.record import read_record

CARDS = "一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾"
# It waits for 七 or 十, with 18 hu: value 2 under either system.
WAITING = "一二三壹贰叁贰柒拾四五六肆伍陆柒捌玖八九"


def move(text):
    words = text.split()
    if not words[0].isdigit():
        return {"type": words[0]}
    seat, kind, *rest = words
    event = {"type": kind, "seat": int(seat)}
    if kind == "chi":
        return event | {"card": rest[0], "melds": rest[1:]}
    if kind == "win":
        return event | ({"declared": int(rest[0])} if rest else {})
    return event | {{"penalty": "foul", "reveal": "cards"}.get(kind, "card"): rest[0]}


def moves(script):
    return [move(text) for text in script.split(";") if text.strip()]


def deal_for(events, hold, seats):
    """No seat holds a card that comes up, beyond `hold` and what it plays itself."""
    hands = {seat: Counter() for seat in range(seats) if (seats, seat) != (4, 2)}
    stock = [event["card"] for event in events if event["type"] == "draw"]
    for event in events:
        copies = {"long": 4, "zhao": 3, "peng": 2, "discard": 1}.get(event["type"], 0)
        given = Counter("".join(event.get("melds", ())) or event.get("card", "") * copies)
        if "melds" in event:
            given[event["card"]] -= 1
        if event.get("seat") in hands:
            hands[event["seat"]] += given
    for seat, cards in hold.items():
        hands[seat] = Counter(cards) if len(cards) >= 20 else hands[seat] | Counter(cards)
    left = Counter(CARDS * 4) - Counter(stock) - sum(hands.values(), Counter())
    seen = {event.get("card") for event in events}
    spare = []
    for card in sorted(left.elements(), key=lambda card: card in seen):
        room = [s for s, hand in hands.items() if hand.total() < 20 + (s == 0) and hand[card] < 2]
        if room:
            hands[min(room, key=lambda seat: (hands[seat][card], hands[seat].total()))][card] += 1
        else:
            spare.append(card)
    return {
        "type": "deal",
        "dealer": 0,
        "hands": ["".join(hands[s].elements()) if s in hands else None for s in range(seats)],
        "stock": "".join(stock + spare)[:19],
    }


def replayed(events, seats=2, **options):
    header = {
        "format": "paiju-record",
        "version": 1,
        "game": "daer",
        "options": options,
        "players": list("ABCD"[:seats]),
    }
    return read_record("\n".join(map(json.dumps, [header, *events])).encode()).replay


def known(script, hold=None, seats=2):
    events = moves(script)
    return [deal_for(events, hold or {}, seats), *events]


def played(script, hold=None, seats=2, **options):
    return replayed(known(script, hold, seats), seats, **options).hands[-1]


def watched(script, seats=2, **options):
    return replayed([{"type": "deal", "dealer": 0}, *moves(script)], seats, **options).hands[-1]


def fouls(hand):
    return [tuple(foul) for foul in hand.verdict().fouls]


def exhausting(seats=2, draws=18):
    """A discard and then only draws, of kinds that the made-up deal keeps out of every hand."""
    order = [seat for seat in range(seats) if (seats, seat) != (4, 2)]
    drawn = ("壹壹壹" + "".join(card * 4 for card in "叁肆伍陆"))[:draws]
    steps = [f"{order[(n + 1) % len(order)]} draw {card}" for n, card in enumerate(drawn)]
    return "; ".join(["0 discard 壹", *steps])
