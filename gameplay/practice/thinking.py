"""Where practice is played and drawn: in one child process of low priority, apart from the one
in which online tables' bots think."""

import secrets
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils import translation

from frame.jsonlines import MIB
from gameplay.play.frames import Frame
from gameplay.practice.page_frames import frames_since
from gameplay.practice.table import Setup, Table, answer, first_hand, next_hand
from gameplay.rules.protocol import Choice
from ledger.long_requests import has_credentials, release_connection
from ledger.processes import ChildEnded, Pool

T = TypeVar("T")

# With the bots' networks and the templates, it begins at 130 MiB.
_CHILD = Pool(is_upkeep=True, patience=120, extra_memory=60 * MIB)
# By whether the caller is signed in. The rest of the server's waiting threads stay free.
_PLACES = {False: threading.Semaphore(16), True: threading.Semaphore(4)}


class Busy(Exception):
    """Nothing was done, and the same request may be sent again."""


def in_turn(request: HttpRequest, function: Callable[..., T], *arguments: Any) -> T:
    places = _PLACES[has_credentials(request.META)]
    if not places.acquire(blocking=False):
        raise Busy
    try:
        release_connection()
        result: T = _CHILD.call(_in_language, translation.get_language(), function, *arguments)
        return result
    except ChildEnded:
        raise Busy from None
    finally:
        places.release()


def new_secret() -> str:
    return secrets.token_hex(16)


def open_table(setup: Setup, secret: str) -> Table:
    """Dealt here, since no bot thinks yet. The child starts while the player looks at the cards."""
    _CHILD.prepare()
    return first_hand(setup, secret)


def after_choice(table: Table, move: Choice, address: str) -> tuple[Table, list[Frame]]:
    after = answer(table, move)
    return after, frames_since(after, len(table.events), address)


def after_deal(table: Table, secret: str, address: str) -> tuple[Table, list[Frame]]:
    after = next_hand(table, secret)
    return after, frames_since(after, 0, address)


def _in_language(language: str, function: Callable[..., T], *arguments: Any) -> T:
    with translation.override(language):
        return function(*arguments)
