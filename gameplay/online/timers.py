"""The thread in each web process that moves the tables on when they are due.

Each table says in its row when that is. Any process may act on it: under the match's lock, the
second finds nothing left to do.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from django import db
from django.http import Http404

from gameplay.matches import queries
from gameplay.online import presence, storage
from gameplay.online.commands import change_table, give_whole_time
from gameplay.online.models import OnlineTable
from gameplay.online.table import QUICK_BOT, Table, TooLate, thinking_bots
from gameplay.online.uptime import uptime
from gameplay.play.thinking import choice_of_bot
from gameplay.rules.protocol import Choice
from ledger import sql
from ledger.long_requests import release_connection
from ledger.processes import Pool
from ledger.sqlite3.one_at_a_time import one_at_a_time

# After so long the quick bot answers in a thinking one's place.
LONGEST_THOUGHT_SECONDS = 10
RETRY_SECONDS = 1
_REST_SECONDS = 0.01
# Any other error is one table's own.
_OUTAGES = (db.OperationalError, db.InterfaceError, OSError)
_SOON = 'SELECT "match", due FROM online_onlinetable WHERE due < %s ORDER BY due'

# A child of their own, so that they never wait behind practice.
BOTS = Pool(is_upkeep=True)

logger = logging.getLogger(__name__)


class Question(NamedTuple):
    """A decision that bots have to think out, away from the lock."""

    match: UUID
    decision: str
    levels: Mapping[int, str]
    # Given a seat and a level.
    choose: Callable[[int, str], Choice]

    def think(self) -> None:
        release_connection()
        try:
            answers = {n: BOTS.call(self.choose, n, level) for n, level in self.levels.items()}
        except Exception as error:
            logger.warning("A bot failed, so the quick one answers for it: %r", error)
            self.answer_quickly()
        else:
            self._answer(answers)

    def answer_quickly(self) -> None:
        self._answer({seat: self.choose(seat, QUICK_BOT) for seat in self.levels})

    def _answer(self, answers: Mapping[int, Choice]) -> None:
        def change(table: Table) -> None:
            if table.state.decision != self.decision or not table.state.is_running:
                raise _NoChange
            for seat, move in answers.items():
                with suppress(TooLate):
                    table.answer(seat, self.decision, move, by_bot=True)

        with suppress(_NoChange, Http404):
            change_table(self.match, change)


class _NoChange(Exception):
    pass


class _BotsToThink(Exception):
    pass


def move_on(match_id: UUID, think: Callable[[Question], None] = Question.think) -> None:
    """Do what is due at one table. Where bots have to think, `think` is given their question."""

    def check(table: Table) -> None:
        if table.due is None or table.due > table.now:
            raise _NoChange
        if thinking_bots(table.online, table.state) and table.now < table.state.deadline:
            raise _BotsToThink

    try:
        change_table(match_id, check)
    except _NoChange:
        pass
    except Http404:
        OnlineTable.objects.filter(match=match_id).update(due=None)
    except _BotsToThink:
        if question := _question_at(match_id):
            think(question)


def restart_clocks(stopped: float) -> None:
    """Nobody's time runs while the server doesn't: each gets a whole decision's again."""
    for match_id in OnlineTable.objects.exclude(due=None).values_list("match", flat=True):
        try:
            change_table(match_id, partial(give_whole_time, stopped=stopped))
        except Http404:
            continue
        except _OUTAGES:
            raise
        except Exception:
            logger.exception("An online table failed")


def _question_at(match_id: UUID) -> Question | None:
    match, snapshot = queries.match_of(match_id), storage.snapshot_of(match_id)
    if not snapshot or not snapshot.table.hand:
        return None
    state, moves = snapshot.table, snapshot.match.hands[snapshot.table.hand].moves
    levels = thinking_bots(storage.online_of(match), state)
    choose = partial(choice_of_bot, match.game, match.options, len(match.seats), moves)
    return Question(match_id, state.decision, levels, choose) if levels else None


class Timers:
    def __init__(self, threads: Callable[[int, str], Executor] = ThreadPoolExecutor) -> None:
        # Several, so that their commits can be shared. Thinking holds up none of them.
        self._moving, self._thinking = threads(3, "tables"), threads(1, "bots")
        # Tables that are due but are left alone for now, until these times by `monotonic`.
        self._left: dict[UUID, float] = {}
        # Those that have been handed to the bots, and have no answer yet.
        self._questions: dict[UUID, Question] = {}
        self._written = -math.inf
        uptime.interrupt()

    def start(self) -> None:
        threading.Thread(target=self._run, name="timers", daemon=True).start()

    def look(self) -> float:
        """Gives the seconds until the next look."""
        if uptime.is_interrupted(now := time.time()):
            restart_clocks(uptime.confirmed or now)
            now = time.time()
        uptime.confirmed, steady = now, monotonic()
        if steady - self._written >= presence.WRITTEN_EVERY_SECONDS:
            self._written = steady
            _hand_to(self._moving, _write_presence)
        left = self._left.copy()
        for stored, due in sql.run(_SOON, now + storage.LOOK_SECONDS):
            if due > now:
                return float(due - now)
            if left.get(match_id := UUID(str(stored)), steady) <= steady:
                self._left[match_id] = math.inf
                _hand_to(self._moving, partial(self._move, match_id))
        return storage.LOOK_SECONDS

    def _run(self) -> None:
        while True:
            storage.rescheduled.clear()
            seconds: float = RETRY_SECONDS
            with _surviving():
                seconds = self.look()
            time.sleep(min(seconds, _REST_SECONDS))
            storage.rescheduled.wait(max(seconds - _REST_SECONDS, 0))

    def _move(self, match_id: UUID) -> None:
        """A table that fails stays due, and is tried again after a rest."""
        asked: list[Question] = []
        with _surviving(partial(self._leave, match_id, RETRY_SECONDS)), one_at_a_time():
            move_on(match_id, asked.append)
            earlier = self._questions.pop(match_id, None)
            if not asked:
                self._free(match_id)
            elif earlier and earlier.decision == asked[0].decision:
                earlier.answer_quickly()
                self._free(match_id)
            else:
                self._questions[match_id] = asked[0]
                self._leave(match_id, LONGEST_THOUGHT_SECONDS)
                _hand_to(self._thinking, partial(self._think, asked[0]))

    def _think(self, question: Question) -> None:
        """Unless the table has stopped waiting for it."""
        with _surviving(partial(self._leave, question.match, RETRY_SECONDS)):
            if self._questions.get(question.match) is question:
                question.think()
            if self._questions.get(question.match) is question:
                self._questions.pop(question.match, None)
                self._free(question.match)

    def _leave(self, match_id: UUID, seconds: float) -> None:
        self._left[match_id] = monotonic() + seconds

    def _free(self, match_id: UUID) -> None:
        self._left.pop(match_id, None)
        storage.rescheduled.set()


def _hand_to(threads: Executor, work: Callable[[], None]) -> None:
    # Once the process is ending, they take no more.
    with suppress(RuntimeError):
        threads.submit(work)


def _write_presence() -> None:
    with _surviving():
        presence.write_down()


@contextmanager
def _surviving(on_failure: Callable[[], None] = lambda: None) -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        # The players' answers can't have been stored either.
        uptime.interrupt()
        logger.warning("Online tables are waiting: %s", error)
        on_failure()
        if not db.connection.in_atomic_block:
            db.connection.close()
    except Exception:
        logger.exception("An online table failed")
        on_failure()
    finally:
        release_connection()
