"""The thread in each web process that moves the tables on when they are due.

Each table says in its row when that is. Any process may act on it: under the match's lock, the
second finds nothing left to do.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from uuid import UUID

from django import db
from django.http import Http404

from gameplay.matches import queries
from gameplay.online import presence, storage
from gameplay.online.commands import change_table
from gameplay.online.models import OnlineTable
from gameplay.online.table import Table, TooLate, thinking_bots
from gameplay.play.thinking import BOTS, choice_of_bot
from gameplay.rules.protocol import Choice
from ledger import sql
from ledger.long_requests import release_connection
from ledger.processes import ChildEnded

# Another process's changes are looked for so often.
LOOK_SECONDS = 0.5
# After a longer gap, or a jump of the computer's clock, the players can't have been playing.
GAP_SECONDS = 5
_REST_SECONDS = 0.01
_SOON = 'SELECT "match", due FROM online_onlinetable WHERE due < %s ORDER BY due'

logger = logging.getLogger(__name__)


class _NothingDue(Exception):
    pass


def move_on(match_id: UUID, think: Callable[[Callable[[], None]], object] = lambda f: f()) -> None:
    """Do what is due at one table. Where a bot has to think, `think` is given that work."""
    try:
        match, snapshot = queries.match_of(match_id), storage.snapshot_of(match_id)
    except Http404:
        OnlineTable.objects.filter(match=match_id).update(due=None)
        return
    if snapshot is None:
        return
    state = snapshot.table
    bots = thinking_bots(storage.online_of(match), state)
    if not bots or not state.hand or time.time() >= state.deadline:
        _answer(match_id, state.decision, {})
        return
    table = (match.game, match.options, len(match.seats), snapshot.match.hands[state.hand].moves)

    def think_and_answer() -> None:
        release_connection()
        answers = {n: BOTS.call(choice_of_bot, *table, n, level) for n, level in bots.items()}
        _answer(match_id, state.decision, answers)

    think(think_and_answer)


def restart_clocks(stopped: float) -> None:
    """Nobody's time runs while the server doesn't: each gets a whole decision's again."""

    def restart(table: Table) -> None:
        table.give_time(stopped, table.online.seconds)

    for match_id in OnlineTable.objects.exclude(due=None).values_list("match", flat=True):
        with suppress(Http404):
            change_table(match_id, restart)


def _answer(match_id: UUID, decision: str, answers: Mapping[int, Choice]) -> None:
    def change(table: Table) -> None:
        if table.state.decision != decision or not table.state.is_running:
            raise _NothingDue
        for seat, move in answers.items():
            with suppress(TooLate):
                table.answer(seat, decision, move, by_bot=True)

    with suppress(_NothingDue, Http404):
        change_table(match_id, change)


class Timers:
    def __init__(self) -> None:
        # Several, so that their commits can be shared. Thinking holds up none of them.
        self._moving = ThreadPoolExecutor(3, "tables")
        self._thinking = ThreadPoolExecutor(1, "bots")
        self._busy: set[UUID] = set()
        self._looked: float | None = None
        self._written = 0.0

    def start(self) -> None:
        threading.Thread(target=self._run, name="timers", daemon=True).start()

    def _run(self) -> None:
        while True:
            storage.rescheduled.clear()
            try:
                seconds = self._look()
            except RuntimeError:
                # The process is ending, and its threads take no more work.
                return
            except Exception as error:
                logger.warning("Online tables are waiting: %s", error)
                db.connection.close()
                seconds = 1
            finally:
                release_connection()
            time.sleep(min(seconds, _REST_SECONDS))
            storage.rescheduled.wait(max(seconds - _REST_SECONDS, 0))

    def _look(self) -> float:
        """Gives the seconds until the next table is due."""
        now = time.time()
        if self._looked is None or not 0 <= now - self._looked <= GAP_SECONDS:
            restart_clocks(self._looked or now)
        now = self._looked = time.time()
        if abs(now - self._written) >= presence.WRITTEN_EVERY_SECONDS:
            self._written = now
            self._moving.submit(_attempt, presence.write_down)
        busy = set(self._busy)
        for stored, due in sql.run(_SOON, now + LOOK_SECONDS):
            if due > now:
                return float(due - now)
            if (match_id := UUID(str(stored))) not in busy:
                self._busy.add(match_id)
                self._moving.submit(self._move, match_id)
        return LOOK_SECONDS

    def _move(self, match_id: UUID) -> None:
        thinking: list[Callable[[], None]] = []
        _attempt(partial(move_on, match_id, thinking.append))
        if thinking:
            self._thinking.submit(_attempt, *thinking).add_done_callback(
                lambda done: self._free(match_id)
            )
        else:
            self._free(match_id)

    def _free(self, match_id: UUID) -> None:
        self._busy.discard(match_id)
        storage.rescheduled.set()


def _attempt(work: Callable[[], None]) -> None:
    """A table that fails stays due, and is tried again after a rest."""
    try:
        work()
    except (db.Error, OSError, ChildEnded) as error:
        logger.warning("An online table is waiting: %s", error)
        time.sleep(1)
    except Exception:
        logger.exception("An online table failed")
        time.sleep(1)
    finally:
        db.close_old_connections()
