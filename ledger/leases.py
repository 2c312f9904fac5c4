"""Noticing that a job's runner has gone quiet, by no computer's time of day.

A runner keeps changing its row. Whoever watches counts, on a clock that can't be set, how long
the row has stayed the same.
"""

import time
from collections.abc import Iterable
from uuid import UUID

from django.conf import settings

from ledger.models import Job


class Leases:
    def __init__(self) -> None:
        self._seen: dict[tuple[object, ...], float] = {}

    def expired_among(self, jobs: Iterable[Job]) -> set[UUID]:
        """Those that have been given unchanged at every call, for as long as a lease lasts."""
        now, before = time.monotonic(), self._seen
        signs = {(job.id, job.state, job.attempts, job.touched): job.id for job in jobs}
        self._seen = {sign: before.get(sign, now) for sign in signs}
        lease = settings.JOB_LEASE_SECONDS
        return {job for sign, job in signs.items() if now - self._seen[sign] >= lease}
