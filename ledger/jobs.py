"""Jobs. A job is a database row, so none is lost with a process or a broker.

Without a broker the server's job thread runs it. With one, that thread hands it to Celery, whose
task calls the same `run`. Any number of threads and workers may share the rows: each job is
claimed by one, and only one of a kind and stream is ever under way.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

import celery
from django import db
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from frame.outages import outage_of
from frame.phrases import Phrase, from_json, phrase, to_json
from frame.refusals import Refused
from ledger.models import Job
from ledger.progress import quietly
from ledger.store import lock

Progress = Callable[[int, int], None]
# Called with a `Progress`, and the job's arguments by name.
Work = Callable[..., dict[str, Any]]

# A job without a heartbeat for this long has lost its runner, and is run again.
LEASE = timedelta(seconds=settings.JOB_LEASE_SECONDS)
MOST_ATTEMPTS = 3
TASK = "paiju.run_job"
# Of each kind and stream, since every confirmed match starts one.
FINISHED_KEPT = 50
_HEARTBEAT_SECONDS = LEASE.total_seconds() / 12

logger = logging.getLogger(__name__)

_WORK: dict[str, Work] = {}
_STANDING: dict[str, Callable[[], bool]] = {}
_wake = threading.Event()


def register_job(kind: str, work: Work) -> None:
    """`work` must be safe to run again from the start."""
    _WORK[kind] = work


def register_standing_job(kind: str, work: Work, is_due: Callable[[], bool]) -> None:
    """Nobody enqueues it: it starts whenever `is_due`, so work that comes during a run is kept."""
    register_job(kind, work)
    _STANDING[kind] = is_due


def catch_up(progress: Progress = quietly) -> None:
    """Do the standing jobs' work here and now."""
    for kind in _STANDING:
        _WORK[kind](progress)


def wake() -> None:
    """Look for due jobs as soon as this transaction commits."""
    transaction.on_commit(_wake.set)


def enqueue(kind: str, stream: UUID | None = None, **arguments: Any) -> Job:
    """A second click joins the job that is already waiting or running."""
    with transaction.atomic():
        lock([uuid.uuid5(uuid.NAMESPACE_OID, f"job {kind} {stream}")])
        wake()
        if job := under_way().filter(kind=kind, stream=stream).first():
            return job
        over = Job.objects.filter(kind=kind, stream=stream)
        over.exclude(id__in=over.order_by("-created").values("id")[:FINISHED_KEPT]).delete()
        return Job.objects.create(kind=kind, stream=stream, arguments=arguments)


def under_way() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


def told_of(job: Job) -> list[Phrase]:
    return [from_json(line) for line in (job.result or {}).get("told", ())]


def run(job_id: UUID, runner: str) -> None:
    job = _claim(job_id, runner)
    if job is None:
        return
    # A runner whose lease has expired can no longer update the row.
    row = Job.objects.filter(id=job_id, state=Job.State.RUNNING, attempts=job.attempts)
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise Refused("abandoned", phrase("The job was interrupted too many times."))
        with _heartbeat(row):
            result = _WORK[job.kind](_progress_of(row), **job.arguments)
        row.update(result=result, state=Job.State.DONE)
    except Refused as refusal:
        row.update(result=_result_with(refusal.cause), state=Job.State.FAILED)
    except Exception as error:
        outage = outage_of(error)
        if outage and isinstance(error, db.Error):
            logger.warning("Job %s will be run again: %s", job_id, error)
            return
        logger.exception("Job %s failed", job_id)
        failed = phrase("The job failed. The server's log has the details.")
        row.update(result=_result_with(outage.cause if outage else failed), state=Job.State.FAILED)


def start_due_jobs() -> None:
    just_failed = Job.objects.filter(state=Job.State.FAILED).exclude(_lease_expired())
    for kind, is_due in _STANDING.items():
        if is_due() and not (just_failed | under_way()).filter(kind=kind).exists():
            enqueue(kind)
    due = under_way().filter(_lease_expired()).order_by("created")
    for job_id in list(due.values_list("id", flat=True)):
        if settings.CELERY_BROKER_URL:
            _send_to_worker(job_id)
        else:
            run(job_id, "thread")


def start_job_thread() -> None:
    threading.Thread(target=_job_loop, name="jobs", daemon=True).start()


def _job_loop() -> None:
    while True:
        _wake.wait(_HEARTBEAT_SECONDS)
        _wake.clear()
        try:
            start_due_jobs()
        except Exception as error:
            # The broker or the database may be down; the row waits for the next pass.
            logger.warning("Jobs are waiting: %s", error)
        finally:
            db.close_old_connections()


def _lease_expired() -> Q:
    return Q(touched=None) | Q(touched__lt=timezone.now() - LEASE)


def _claim(job_id: UUID, runner: str) -> Job | None:
    row = under_way().filter(id=job_id)
    with transaction.atomic():
        claimed = row.filter(Q(state=Job.State.QUEUED) | _lease_expired()).update(
            state=Job.State.RUNNING,
            touched=timezone.now(),
            attempts=F("attempts") + 1,
            runner=runner,
            result=None,
        )
        return row.get() if claimed else None


def _send_to_worker(job_id: UUID) -> None:
    row = under_way().filter(id=job_id)
    # Of several web processes, the one that touches the row sends it.
    if not row.filter(_lease_expired()).update(state=Job.State.QUEUED, touched=timezone.now()):
        return
    try:
        celery.current_app.send_task(TASK, [str(job_id)], ignore_result=True)
    except Exception as error:
        logger.warning("Job %s is waiting for the broker: %s", job_id, error)
        cause = phrase("The queue for jobs is down. This job will start by itself when it is back.")
        row.filter(state=Job.State.QUEUED).update(touched=None, result=_result_with(cause))


@contextmanager
def _heartbeat(row: QuerySet[Job]) -> Iterator[None]:
    """Keeps the lease, however long the work goes without reporting progress."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_HEARTBEAT_SECONDS):
            with suppress(db.Error):
                row.update(touched=timezone.now())
            db.connection.close()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _progress_of(row: QuerySet[Job]) -> Progress:
    last = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last
        if done == total or time.monotonic() - last > 0.5:
            row.update(done=done, total=total, touched=timezone.now())
            last = time.monotonic()

    return progress


def _result_with(cause: Phrase) -> dict[str, Any]:
    return {"told": [to_json(cause)]}
