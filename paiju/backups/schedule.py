"""The thread that backs up by itself. No failure here stops play.

Every web process has one, and the one that gets the schedule's lock has the work done, by a
child process of low priority.
"""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Count, Q
from django.utils import timezone

from frame.outages import outage_of
from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from gameplay.models import Match
from ledger.processes import BACKGROUND
from paiju.backups import damage, folder, jobs, locks, problems, revocations, usb_copy
from paiju.backups.erasing import Eraser
from paiju.backups.folder import Reason
from paiju.backups.writes import contents_marker, write_marker
from tournaments.models import Tournament

DURING_PLAY = timedelta(minutes=5)
AFTER_FAILING = timedelta(minutes=1)
_POLL_SECONDS = 3

logger = logging.getLogger(__name__)


class Schedule:
    def __init__(self, notify: jobs.Notify | None = None) -> None:
        self._notify = notify
        self._eraser = Eraser()
        self._milestones: set[object] | None = None
        # The write markers of the last backup and the last check. Unknown at the start, since
        # the last run may have ended with writes that no backup holds.
        self._backed_up: object = None
        self._checked: object = None
        # What the last backup holds, and when nothing new was last found.
        self._contents = ""
        self._unchanged_at: datetime | None = None
        self._failure: tuple[datetime, Phrase] | None = None
        self.problem: Phrase | None = None

    def begin(self) -> None:
        """Rounds that were published before now need no backup of their own."""
        problems.publish(None)
        self._milestones = _milestones()

    @locks.backups_lock()
    def check(self, marker: object) -> bool:
        """`marker` is the `write_marker` of a moment ago. True if there is more to do at once."""
        not_made = self._back_up(marker)
        is_erasing = self._eraser.erase_from_next()
        not_copied = self._copy()
        self.report(not_made or self._eraser.problem or not_copied)
        return is_erasing

    def report(self, problem: Phrase | None) -> None:
        if problem != self.problem:
            problems.publish(problem)
            if problem and self._notify:
                self._notify(problem)
        self.problem = problem

    def _back_up(self, marker: object) -> Phrase | None:
        milestones = self._milestones
        try:
            if marker != self._checked:
                milestones = _milestones()
                revocations.update()
            # Each try copies the database, so a full disk is not tried every time.
            if self._failure and abs(timezone.now() - self._failure[0]) < AFTER_FAILING:
                return self._failure[1]
            if reason := self._due(milestones or set(), marker):
                contents = contents_marker()
                jobs.make_backup(reason)
                self._backed_up, self._contents = marker, contents
        except Refused as refusal:
            self._failure = timezone.now(), jobs.not_made(refusal)
            return self._failure[1]
        self._checked, self._milestones = marker, milestones
        return None

    def _copy(self) -> Phrase | None:
        try:
            usb_copy.copy_newest()
        except Refused as refusal:
            return jobs.not_copied(refusal)
        return None

    def _due(self, milestones: set[object], marker: object) -> Reason | None:
        if not jobs.holds_data():
            return None
        if self._milestones is not None and milestones - self._milestones:
            return Reason.ROUND
        now, last = timezone.localtime(), folder.newest()
        if last is None or last.made.date() < now.date():
            return Reason.DAILY
        # After a restore, the newest backup holds what was given up.
        if last.reason is Reason.RESTORE:
            return Reason.PLAY
        if marker != self._backed_up and now - last.made >= DURING_PLAY:
            return Reason.PLAY if self._has_changed(marker, now) else None
        return None

    def _has_changed(self, marker: object, now: datetime) -> bool:
        """It looks no more often than backups are made."""
        if self._unchanged_at and abs(now - self._unchanged_at) < DURING_PLAY:
            return False
        if contents_marker() != self._contents:
            return True
        self._backed_up, self._unchanged_at = marker, now
        return False


running: Schedule | None = None


def start(notify: jobs.Notify = lambda problem: logger.warning(problem.say())) -> None:
    global running
    running = Schedule(notify)
    threading.Thread(target=_check_forever, args=[running], name="backups", daemon=True).start()


def current_problem() -> Phrase | None:
    return (running.problem or problems.published()) if running else None


def forget_problem() -> None:
    """After a page has mended it. If it is still there, the next check reports it again."""
    if running:
        running.report(None)


def _check_forever(schedule: Schedule) -> None:
    """`schedule` tells of problems. The one that works goes to a child and back for each check."""
    lock, working = None, Schedule()
    while True:
        has_more = False
        try:
            if lock:
                working, has_more = BACKGROUND.call(_checked, working, write_marker())
                schedule.report(working.problem)
            elif lock := locks.acquire("schedule"):
                working.begin()
        except Exception as error:
            # The database may be down; what is due stays due.
            connection.close()
            schedule.report(jobs.not_made(_explained(error)))
        if connection.vendor != "sqlite":
            connection.close()
        # Even with more to do, a restore that waits for the lock must get its turn.
        time.sleep(0.2 if has_more else _POLL_SECONDS)


def _checked(schedule: Schedule, marker: object) -> tuple[Schedule, bool]:
    try:
        return schedule, schedule.check(marker)
    except Exception as error:
        # Explained here, since an error loses its cause on the way to the parent.
        connection.close()
        raise _explained(error) from None


def _explained(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if damage.shows_damage(error):
        return damage.refusal()
    return outage_of(error) or Refused("failed", phrase("%(why)s", why=printable(str(error))))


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
