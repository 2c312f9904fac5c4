"""Clearing what has expired: sign-ins, wrong passwords, rate counts, practice, waiting rooms."""

import logging
import threading
import time

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.utils import timezone

from gameplay.friends.queries import dead_rooms, links_of_dead_rooms
from gameplay.practice.storage import expired_tables
from ledger.models import RateCounter

_EVERY_SECONDS = 10 * 60
# Few enough that a move never notices the wait.
_BATCH = 200

logger = logging.getLogger(__name__)


def clear_expired() -> None:
    now = timezone.now()
    for expired in (
        Session.objects.filter(expire_date__lt=now),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        RateCounter.objects.filter(ends__lt=now),
        expired_tables(),
        links_of_dead_rooms(),
        dead_rooms(),
    ):
        # With nothing to clear, nothing is written, and so no backup falls due.
        while keys := list(expired.values_list("pk", flat=True)[:_BATCH]):
            expired.filter(pk__in=keys).delete()


def start() -> None:
    threading.Thread(target=_clear_forever, name="expiry", daemon=True).start()


def _clear_forever() -> None:
    while True:
        try:
            clear_expired()
        except Error as error:
            logger.warning("Expired sign-ins wait to be cleared: %s", error)
        finally:
            connection.close()
        time.sleep(_EVERY_SECONDS)
