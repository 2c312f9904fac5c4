"""A match's state, folded from its stream and kept in a bounded cache.

A hash covers the whole stream before it. So a kept state is good exactly while the hash at its
number is the stored one, whatever was rolled back, restored or written by another process.
"""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db import transaction
from django.http import Http404

from gameplay.matches.fold import RecordedHand, fold_hands
from ledger import store
from ledger.events import Recorded
from ledger.store import EMPTY, StreamEnd

# About 60 MiB. A table of Da'er has some 300 in a round.
MOST_EVENTS_KEPT = 200_000
# What a state weighs, in events, beside its own; and the most, so that one can't drive out all.
_LEAST_WEIGHT, _MOST_WEIGHT = 50, MOST_EVENTS_KEPT // 20


class MatchState(NamedTuple):
    """It is shared between threads, and never changed."""

    end: StreamEnd
    # Those that stand, in their order.
    hands: Mapping[UUID, RecordedHand]

    def hand(self, hand_id: UUID | None = None) -> RecordedHand | None:
        """By default the last."""
        if hand_id is None:
            return next(reversed([*self.hands.values()]), None)
        # A command's answer gives the id as text.
        if found := self.hands.get(UUID(str(hand_id))):
            return found
        raise Http404

    def after(self, later: Sequence[Recorded]) -> "MatchState":
        if not later:
            return self
        return MatchState(StreamEnd(later[-1].seq, later[-1].hash), fold_hands(later, self.hands))


_UNOPENED = MatchState(EMPTY, {})


class _OwnThread(threading.local):
    # Its last match and state. A command finds its own work here, which nobody else may see yet.
    last: tuple[UUID | None, MatchState] = (None, _UNOPENED)


_kept: LRUCache[UUID, MatchState] = LRUCache(
    MOST_EVENTS_KEPT, lambda state: min(state.end.length + _LEAST_WEIGHT, _MOST_WEIGHT)
)
_lock = threading.Lock()
_own = _OwnThread()


def load(match_id: UUID, end: StreamEnd | None = None) -> MatchState:
    """As it is stored now. Under a command's lock, `end` saves asking the database for that."""
    end = end or store.end_of(match_id)
    last_id, own = _own.last
    if last_id == match_id and own.end == end:
        return own
    with _lock:
        kept = _kept.get(match_id, _UNOPENED)
    if kept.end == end:
        return kept
    known = [kept, own] if last_id == match_id else [kept]
    earlier = (each for each in known if each.end.length < end.length)
    start = max(earlier, key=lambda each: each.end.length, default=_UNOPENED)
    return _keep(match_id, _caught_up(match_id, start))


def advance(match_id: UUID, state: MatchState, appended: Sequence[Recorded]) -> MatchState:
    """With the events that a command has just added to `state`, and need not read back."""
    return _keep(match_id, state.after(appended))


def _caught_up(match_id: UUID, state: MatchState) -> MatchState:
    if state.end.length:
        later = store.read_at_once(match_id, state.end.length)
        if later and later[0].hash == state.end.head:
            return state.after(later[1:])
    return _UNOPENED.after(store.read_at_once(match_id))


def _keep(match_id: UUID, state: MatchState) -> MatchState:
    def share() -> None:
        with _lock:
            _kept[match_id] = state

    _own.last = match_id, state
    transaction.on_commit(share)
    return state
