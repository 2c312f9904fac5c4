"""The thread with which `paiju serve` backs up by itself. No failure here stops play."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.db.models import Count, Q, Sum
from django.utils import timezone

from frame.phrases import Phrase
from frame.refusals import Refused
from gameplay.models import Match
from ledger.models import Stream
from paiju.backups import folder, jobs, usb_copy
from paiju.backups.folder import Reason
from tournaments.models import Tournament

DURING_PLAY = timedelta(minutes=5)
AFTER_FAILING = timedelta(minutes=1)
_POLL_SECONDS = 3

logger = logging.getLogger(__name__)


class Schedule:
    def __init__(self, notify: jobs.Notify) -> None:
        self._notify = notify
        self._milestones = _milestones()
        # Unknown at the start: the last run may have ended with events that no backup holds.
        self._events: int | None = None
        self._failed: datetime | None = None
        # The page that chooses a stick checks too, so that it can tell at once.
        self._checking = threading.Lock()
        self.problem: Phrase | None = None

    def check(self) -> None:
        with self._checking:
            problem = self._back_up() or self._copy()
            if problem and problem != self.problem:
                self._notify(problem)
            self.problem = problem

    def _back_up(self) -> Phrase | None:
        # Each try holds up the tables for a moment, so a full disk is not tried every time.
        if self._failed and abs(timezone.now() - self._failed) < AFTER_FAILING:
            return self.problem
        milestones = _milestones()
        events = Stream.objects.aggregate(events=Sum("length", default=0))["events"]
        if reason := self._due(milestones, events):
            try:
                jobs.make_backup(reason)
            except Refused as refusal:
                self._failed = timezone.now()
                return jobs.not_made(refusal)
            self._events = events
        self._milestones = milestones
        return None

    def _copy(self) -> Phrase | None:
        try:
            usb_copy.copy_newest()
        except Refused as refusal:
            return jobs.not_copied(refusal)
        return None

    def _due(self, milestones: set[object], events: int) -> Reason | None:
        if not jobs.holds_data():
            return None
        if milestones - self._milestones:
            return Reason.ROUND
        now, last = timezone.localtime(), folder.newest()
        if last is None or last.made.date() < now.date():
            return Reason.DAILY
        # After a restore, the newest backup holds what was given up.
        if last.reason is Reason.RESTORE or events < (self._events or 0):
            return Reason.PLAY
        if events != self._events and now - last.made >= DURING_PLAY:
            return Reason.PLAY
        return None


running: Schedule | None = None


def start(notify: jobs.Notify) -> None:
    global running
    running = Schedule(notify)
    threading.Thread(target=_check_forever, args=[running], name="backups", daemon=True).start()


def _check_forever(schedule: Schedule) -> None:
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            schedule.check()
        except Exception as error:
            # The database may be down; what is due stays due.
            logger.warning("Backups are waiting: %s", error)
        finally:
            close_old_connections()


def _milestones() -> set[object]:
    """A new one shows when a round is published or all confirmed, or a tournament finished."""
    rounds = (
        Match.objects.exclude(tournament=None)
        .values_list("tournament", "round")
        .annotate(open=Count("stream", filter=Q(confirmed=False)))
    )
    return {
        *((tournament, number, not unconfirmed) for tournament, number, unconfirmed in rounds),
        *Tournament.objects.exclude(fingerprint="").values_list("fingerprint", flat=True),
    }
