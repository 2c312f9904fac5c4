"""Jobs. A job is a database row, so none is lost with a process or a broker.

Without a broker the server's job thread runs it. With one, that thread hands it to Celery, whose
task calls the same `run`.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from frame.phrases import Phrase, from_json, phrase, to_json
from frame.refusals import Refused
from ledger.models import Job

Progress = Callable[[int, int], None]
# Called with a `Progress`, and the job's arguments by name.
Work = Callable[..., dict[str, Any]]

# A job that shows no life for this long has lost its runner, and is run again.
LEASE = timedelta(minutes=2)
MOST_ATTEMPTS = 3
_POLL_SECONDS = 5

logger = logging.getLogger(__name__)

_WORK: dict[str, Work] = {}
_wake = threading.Event()


def register_job(kind: str, work: Work) -> None:
    """`work` must be safe to run again from the start."""
    _WORK[kind] = work


def enqueue(kind: str, stream: UUID | None = None, **arguments: Any) -> Job:
    """A second click joins the job that is already waiting or running."""
    with transaction.atomic():
        job = under_way().filter(kind=kind, stream=stream).first()
        job = job or Job.objects.create(kind=kind, stream=stream, arguments=arguments)
        transaction.on_commit(_wake.set)
    return job


def under_way() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


def told_of(job: Job) -> list[Phrase]:
    return [from_json(line) for line in (job.result or {}).get("told", ())]


def run(job_id: UUID, runner: str) -> None:
    free = Q(state=Job.State.QUEUED) | Q(state=Job.State.RUNNING, touched__lt=_lease_start())
    row = Job.objects.filter(id=job_id)
    if not row.filter(free).update(
        state=Job.State.RUNNING, touched=timezone.now(), attempts=F("attempts") + 1, runner=runner
    ):
        return
    job = row.get()
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise Refused("abandoned", phrase("The job was interrupted too many times."))
        row.update(result=_WORK[job.kind](_progress_of(row), **job.arguments), state=Job.State.DONE)
    except Refused as refusal:
        row.update(result={"told": [to_json(refusal.cause)]}, state=Job.State.FAILED)
    except Exception:
        logger.exception("Job %s failed", job_id)
        cause = phrase("The job failed. The server's log has the details.")
        row.update(result={"told": [to_json(cause)]}, state=Job.State.FAILED)


def start_due_jobs() -> None:
    due = under_way().filter(Q(touched=None) | Q(touched__lt=_lease_start()))
    for job_id in list(due.order_by("created").values_list("id", flat=True)):
        if settings.CELERY_BROKER_URL:
            from ledger.tasks import run_job  # A laptop never loads Celery.

            run_job.delay(str(job_id))
            Job.objects.filter(id=job_id, state=Job.State.QUEUED).update(touched=timezone.now())
        else:
            run(job_id, "thread")


def start_job_thread() -> None:
    threading.Thread(target=_keep_starting_jobs, name="jobs", daemon=True).start()


def _keep_starting_jobs() -> None:
    while True:
        _wake.wait(_POLL_SECONDS)
        _wake.clear()
        try:
            start_due_jobs()
        except Exception as error:
            # The broker or the database may be down; the row waits for the next pass.
            logger.warning("Jobs are waiting: %s", error)
        finally:
            close_old_connections()


def _lease_start() -> datetime:
    return timezone.now() - LEASE


def _progress_of(row: QuerySet[Job]) -> Progress:
    last = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last
        if done == total or time.monotonic() - last > 0.5:
            row.update(done=done, total=total, touched=timezone.now())
            last = time.monotonic()

    return progress
