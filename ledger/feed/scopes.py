"""What an answer rests on, as one reader sees it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from ledger.feed.topics import version_of, versions_of

# An account's password, standing and API tokens.
ACCOUNT = "account"
# Signing out, by the first two characters of the session's key.
SESSIONS = "sessions"
JOBS = "jobs"


class Scope(NamedTuple):
    # Every topic whose change could change the answer, or who may have it.
    topics: tuple[str, ...] = ()
    # Readers with equal audiences get the same answer.
    audience: Hashable = None
    # For a feed: gives a value that changes when this reader's view does, and at no other time.
    shown: Callable[[], object] = tuple
    # For an answer that goes by the time too, such as a clock: its second, or its day.
    moment: int | None = None
    # For a feed: it is a table's, whose moves are told at once.
    follows_moves: bool = False
    # For a player's feed, which can't wait for a fetch: `shown` gives JSON text, and that is sent.
    sends_view: bool = False

    def version(self) -> object:
        return version_of(*self.topics), self.moment

    def shown_version(self) -> str:
        return str(self.shown()) if self.sends_view else opaque(self.shown())


# Called with the request and the path's parameters. It raises unless that reader may read.
ScopeFinder = Callable[..., Scope]


def of_site(request: Any, **path: Any) -> Scope:
    """For what is the same for everybody, and in no club."""
    return Scope()


def showing(*topics: str) -> Callable[[], object]:
    """For a reader who may see all of these topics."""
    return lambda: versions_of(topics)


def opaque(value: object) -> str:
    return salted_hmac("ledger.feed", repr(value), algorithm="sha256").hexdigest()[:20]
