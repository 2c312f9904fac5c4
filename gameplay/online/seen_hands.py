"""What each seat last saw of its hand, so that a further move is played alone.

As in `SeenHand.in_play`, all of it is made from that seat's own record.
"""

import threading
from collections.abc import Sequence
from uuid import UUID

from cachetools import LRUCache

from gameplay.play.seen_hand import SeenHand
from gameplay.rules.copying import copy_of
from gameplay.rules.observation import observation_of, record_seen_by
from gameplay.rules.protocol import DealtHand, Event, Rules

MOST_SEATS_KEPT = 2048

# What is here is shared between threads, and never changed.
_kept: LRUCache[tuple[UUID, int], tuple[SeenHand, DealtHand]] = LRUCache(MOST_SEATS_KEPT)
_lock = threading.Lock()


def seen_in_play(match_id: UUID, rules: Rules, events: Sequence[Event], seat: int) -> SeenHand:
    record = record_seen_by(rules, events, seat)
    with _lock:
        earlier, hand = _kept.get((match_id, seat), (None, None))
    played = len(earlier.events) if earlier else 0
    if not (earlier and hand and earlier.rules == rules and earlier.events == record[:played]):
        hand = observation_of(rules, events, seat).hand
    elif played == len(record):
        return earlier
    else:
        hand = copy_of(hand)
        for line, move in enumerate(record[played:], played + 1):
            hand.apply(move, line)
    seen = SeenHand(rules, seat, record, hand.view({seat}))
    with _lock:
        _kept[match_id, seat] = seen, hand
    return seen
