"""Waiting until the database may have changed."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import connection

from ledger.feed.triggers import CHANNEL

log = logging.getLogger(__name__)


class Notifications:
    """On PostgreSQL, a connection of its own that listens to the triggers. SQLite tells nobody."""

    def __init__(self, woken: threading.Event, on_moved: Callable[[str], None]) -> None:
        """`on_moved` is given each topic that a trigger names."""
        self._woken, self._on_moved = woken, on_moved
        self._listening: Any = None

    def wait(self, seconds: float) -> bool:
        """False only if it is known that no trigger has fired since the last call."""
        if connection.vendor != "postgresql":
            self._woken.wait(seconds)
            return True
        import psycopg

        try:
            if self._listening:
                heard = list(self._listening.notifies(timeout=seconds, stop_after=1))
                for each in heard:
                    self._on_moved(each.payload)
                return bool(heard)
            self._listening = psycopg.connect(**connection.get_connection_params(), autocommit=True)
            self._listening.execute(f"LISTEN {CHANNEL}")
        except psycopg.Error as error:
            if self._listening:
                log.warning("the change feed's connection was lost: %s", error)
            self.close()
            time.sleep(seconds)
        return True

    def close(self) -> None:
        if self._listening:
            self._listening.close()
        self._listening = None
