"""The threads in each web process that tell its open streams of new versions.

Each runs while it has a stream. In one query it reads the version of every topic that they rest on.
Where one has moved, it asks the scope again: whether its reader may still read, and what they see.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection
from django.http import Http404

from ledger.feed.looks import looking, read_again
from ledger.feed.notifications import Notifications
from ledger.feed.scopes import Scope
from ledger.feed.topics import SITE, versions_of
from ledger.sqlite3.one_at_a_time import one_at_a_time

# A scorer's moves notify nobody, since NOTIFY makes commits wait. They are looked for so often.
LOOK_SECONDS = 0.15
# An online table says when it has moved, so its feeds need looking over less often.
_PLAYERS_LOOK_SECONDS = 0.6
# A listening connection can die without a word.
LONGEST_WITHOUT_LOOKING = 5
# An onlooker hears no more often than this, so a hall's fetches come together and share one copy.
PACE_SECONDS = 1
_REST_SECONDS = 0.05
# The event loop takes the interpreter when it is woken, so a few tables' seats go out at once.
_WOKEN_TOGETHER = 12

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    """One open stream."""

    # The last that it was given.
    version: str
    # The versions of what its reader signed in with. If one moves, the stream ends.
    credentials: dict[str, str]
    # Called on the watcher's thread, after either of these has been set.
    wake: Callable[[], None] = lambda: None
    is_denied: bool = False
    is_over: bool = False


@dataclass(eq=False)
class _Feed:
    """The streams of one reader, or of all strangers, on one thing."""

    find_scope: Callable[[], Scope]
    scope: Scope
    listeners: set[Listener] = field(default_factory=set)
    # Its topics' versions when it was last asked. None since a listener has joined.
    seen: list[str] | None = None
    asked: float = 0
    quiet_until: float = 0

    def is_due(self, now: float) -> bool:
        """Whether it must be asked even if no topic has moved."""
        return self.seen is None or (self.scope.moment is not None and now - self.asked >= 1)


class Watcher:
    def __init__(self, rests: bool) -> None:
        self._rests = rests
        self._feeds: dict[Hashable, _Feed] = {}
        self._hurried: set[str] = set()
        self._to_wake: list[Listener] = []
        self._woken = threading.Event()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(
        self, key: Hashable, find_scope: Callable[[], Scope], scope: Scope, listener: Listener
    ) -> None:
        """It doesn't block, so the event loop may call it."""
        with self._lock:
            feed = self._feeds.setdefault(key, _Feed(find_scope, scope))
            feed.listeners.add(listener)
            # Whoever joins has signed in the latest.
            feed.find_scope, feed.seen = find_scope, None
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="feed", daemon=True)
                self._thread.start()

    def remove(self, key: Hashable, listener: Listener) -> None:
        with self._lock:
            self._feeds[key].listeners.discard(listener)
            if not self._feeds[key].listeners:
                del self._feeds[key]

    def hurry(self, topic: str) -> None:
        """This process has moved the topic. On PostgreSQL the trigger has said so already."""
        if connection.vendor == "sqlite":
            self._note_moved(topic)

    def audiences(self) -> list[Hashable]:
        """Of the streams that are open."""
        with self._lock:
            return [feed.scope.audience for feed in self._feeds.values()]

    def _note_moved(self, topic: str) -> None:
        """Between its looks at every feed, one that never rests looks at those of this topic."""
        with self._lock:
            if self._thread and not self._rests:
                self._hurried.add(topic)
                self._woken.set()

    def _run(self) -> None:
        notifications, looked, is_behind = Notifications(self._woken, self._note_moved), 0.0, True
        while feeds := self._feeds_or_stop():
            with self._lock:
                hurried, self._hurried = self._hurried, set()
                self._woken.clear()
            now = time.monotonic()
            is_behind |= now - looked > LONGEST_WITHOUT_LOOKING
            if not self._rests and now - looked < _PLAYERS_LOOK_SECONDS:
                is_still = hurried.isdisjoint
                if moved := [f for f in feeds if f.seen is None or not is_still(f.scope.topics)]:
                    self._look(moved)
            elif is_behind or any(each.scope.follows_moves or each.is_due(now) for each in feeds):
                looked, is_behind = now, not self._look(feeds)
            if self._rests:
                # However much is written, looking takes no more than a part of the time.
                time.sleep(max(_REST_SECONDS, min(time.monotonic() - now, LOOK_SECONDS)))
            is_behind |= notifications.wait(LOOK_SECONDS)
        notifications.close()
        connection.close()

    def _feeds_or_stop(self) -> list[_Feed]:
        with self._lock:
            if not self._feeds:
                self._thread = None
            return list(self._feeds.values())

    def _look(self, feeds: list[_Feed]) -> bool:
        """False if something is left for the next look."""
        with self._lock:
            listeners = [each for feed in feeds for each in feed.listeners if each.credentials]
        topics = {SITE}.union(*(feed.scope.topics for feed in feeds))
        try:
            versions = versions_of(topics.union(*(each.credentials for each in listeners)))
            for listener in listeners:
                if not listener.credentials.items() <= versions.items():
                    listener.is_over = True
                    listener.wake()
            with looking(), nullcontext() if self._rests else one_at_a_time():
                return not [feed for feed in feeds if not self._update(feed, versions)]
        except DatabaseError as error:
            log.warning("the change feed can't read the database: %s", error)
            connection.close()
            time.sleep(1)
            return False
        finally:
            self._wake()
            connection.close_if_unusable_or_obsolete()

    def _update(self, feed: _Feed, versions: dict[str, str]) -> bool:
        now, seen = time.monotonic(), [versions[name] for name in (SITE, *feed.scope.topics)]
        if seen == feed.seen and not feed.is_due(now):
            return True
        if now < feed.quiet_until:
            return False
        with self._lock:
            if feed.seen is None:
                # One who has just joined may have read something newer than this look has.
                read_again()
            # Those who join from here on may have read a newer version than this will.
            listeners, feed.seen, feed.asked = list(feed.listeners), seen, now
        try:
            feed.scope = feed.find_scope()
            version = feed.scope.shown_version()
        except DatabaseError:
            feed.seen = None
            raise
        except Exception as error:
            is_denied = isinstance(error, PermissionDenied | Http404)
            if not is_denied:
                log.exception("a feed failed")
            for listener in listeners:
                listener.is_denied, listener.is_over = is_denied, True
                listener.wake()
            return True
        for listener in listeners:
            if listener.version != version and not listener.is_over:
                listener.version = version
                self._to_wake.append(listener)
                feed.quiet_until = 0 if feed.scope.follows_moves else now + PACE_SECONDS
        if self._rests or len(self._to_wake) >= _WOKEN_TOGETHER:
            self._wake()
        return True

    def _wake(self) -> None:
        while self._to_wake:
            self._to_wake.pop().wake()


pages_watcher = Watcher(rests=True)
# A thread of their own, so that no leaderboard comes between a move and the other seats.
players_watcher = Watcher(rests=False)
