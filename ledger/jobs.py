"""Jobs. A job is a database row, so none is lost with a process or a broker.

The server's job thread starts each when its turn comes: itself, or through Celery, whose task calls
the same `run`. Either way the work is done in a child process. What somebody waits for is urgent.
The rest is upkeep, which runs one job at a time, at a lower priority, and holds up nothing urgent.
"""

import json
import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from uuid import UUID

import celery
from django import db
from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from frame.outages import outage_of
from frame.phrases import Phrase, from_json, phrase, to_json
from frame.refusals import Refused
from ledger.leases import Leases
from ledger.models import Job
from ledger.processes import BACKGROUND, FOREGROUND, ChildEnded
from ledger.progress import quietly
from ledger.store import lock

Progress = Callable[[int, int], None]
# Called with a `Progress`, and the job's arguments by name.
Work = Callable[..., dict[str, Any]]

MOST_ATTEMPTS = 3
# Without a broker. Each takes a process and its memory.
MOST_URGENT_AT_ONCE = 2
TASK = "paiju.run_job"
# Of each kind and stream, since every confirmed match starts one.
FINISHED_KEPT = 50
_HEARTBEAT_SECONDS = settings.JOB_LEASE_SECONDS / 12

logger = logging.getLogger(__name__)


class Kind(NamedTuple):
    work: Work
    is_urgent: bool = False
    # Why it should not start just now, if there is a reason.
    put_off: Callable[[], Phrase | None] = lambda: None


_KINDS: dict[str, Kind] = {}
_STANDING: dict[str, Callable[[], bool]] = {}
_wake = threading.Event()
_leases = Leases()
# These need no lease to be known alive, not even when the laptop has been asleep.
_running_here: set[UUID] = set()


def register_job(kind: str, work: Work, **more: Any) -> None:
    """`work` must be safe to run again from the start. `more` are the other fields of `Kind`."""
    _KINDS[kind] = Kind(work, **more)


def register_standing_job(kind: str, work: Work, is_due: Callable[[], bool]) -> None:
    """Nobody enqueues it: it starts whenever `is_due`, so work that comes during a run is kept."""
    register_job(kind, work)
    _STANDING[kind] = is_due


def catch_up(progress: Progress = quietly) -> None:
    """Do the standing jobs' work here and now."""
    for kind in _STANDING:
        _KINDS[kind].work(progress)


def wake() -> None:
    """Look for due jobs as soon as this transaction commits."""
    transaction.on_commit(_wake.set)


def enqueue(kind: str, stream: UUID | None = None, **arguments: Any) -> Job:
    """A second click joins the job that is under way, if their arguments are the same.

    The argument `call` only says who asked, and under which key, so it makes no difference.
    """
    asked = json.loads(json.dumps(arguments)) | {"call": None}
    with transaction.atomic():
        lock([uuid.uuid5(uuid.NAMESPACE_OID, f"job {kind} {stream}")])
        wake()
        for job in under_way().filter(kind=kind, stream=stream):
            if job.arguments | {"call": None} == asked:
                return job
        over = Job.objects.filter(kind=kind, stream=stream).exclude(id__in=under_way().values("id"))
        over.exclude(id__in=over.reverse().values("id")[:FINISHED_KEPT]).delete()
        number = Job.objects.aggregate(last=Max("number", default=0))["last"] + 1
        return Job.objects.create(kind=kind, stream=stream, arguments=arguments, number=number)


def under_way() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


def told_of(job: Job) -> list[Phrase]:
    return [from_json(line) for line in (job.result or {}).get("told", ())]


def waiting_for(job: Job) -> Phrase | None:
    """Why it has not started, if it hasn't."""
    if job.state != Job.State.QUEUED:
        return None
    if reason := _kind_of(job).put_off():
        return reason
    others = [each for each in under_way().exclude(id=job.id) if not _kind_of(each).put_off()]
    ahead = [each for each in others if each.touched or each.number < job.number]
    if not job.touched and (before := _in_the_way(job, ahead)):
        return phrase("Waiting for its turn. Jobs ahead of it: %(count)s.", count=len(before))
    if settings.CELERY_BROKER_URL:
        return phrase("Waiting for a worker to start it.")
    return phrase("Waiting to start.")


def run(job_id: UUID, runner: str) -> None:
    job = _claim(job_id, runner)
    if job is None:
        return
    if job.attempts > MOST_ATTEMPTS:
        cause = phrase("The job was interrupted too many times.")
        _row_of(job).update(result=_result_with(cause), state=Job.State.FAILED)
        return
    pool = FOREGROUND if _kind_of(job).is_urgent else BACKGROUND
    try:
        with _heartbeat(job):
            pool.call(_work_on, job)
    except ChildEnded as error:
        logger.warning("Job %s will be run again: %s", job_id, error)
        _row_of(job).update(state=Job.State.QUEUED, touched=None)


def start_due_jobs() -> None:
    latest = [job for kind in _STANDING if (job := Job.objects.filter(kind=kind).last())]
    failed = [job for job in latest if job.state == Job.State.FAILED]
    found = list(under_way())
    expired = _leases.expired_among([*found, *failed]) - _running_here
    for kind, is_due in _STANDING.items():
        is_held = any(job.kind == kind and job.id not in expired for job in failed)
        if not is_held and all(job.kind != kind for job in found) and is_due():
            found.append(enqueue(kind))
    started = [job for job in found if job.touched and job.id not in expired]
    waiting = [job for job in found if job not in started and not _kind_of(job).put_off()]
    for job in sorted(waiting, key=lambda each: not _kind_of(each).is_urgent):
        if not _in_the_way(job, started) and _start(job):
            started.append(job)


def start_job_thread() -> None:
    _wake.set()
    threading.Thread(target=_job_loop, name="jobs", daemon=True).start()


def _job_loop() -> None:
    # A worker can't wake this thread when it has finished one job, and the next is waiting.
    seconds = min(_HEARTBEAT_SECONDS, 1) if settings.CELERY_BROKER_URL else _HEARTBEAT_SECONDS
    while True:
        _wake.wait(seconds)
        _wake.clear()
        try:
            start_due_jobs()
        except Exception as error:
            # The broker or the database may be down; the row waits for the next pass.
            logger.warning("Jobs are waiting: %s", error)
        finally:
            db.close_old_connections()


def _kind_of(job: Job) -> Kind:
    """A kind that this release doesn't have waits its turn as upkeep, and then fails."""
    return _KINDS.get(job.kind) or Kind(work=dict)


def _in_the_way(job: Job, others: Sequence[Job]) -> list[Job]:
    is_urgent = _kind_of(job).is_urgent
    alike = [each for each in others if _kind_of(each).is_urgent == is_urgent]
    if not is_urgent or (len(alike) >= MOST_URGENT_AT_ONCE and not settings.CELERY_BROKER_URL):
        return alike
    return [each for each in alike if (each.kind, each.stream) == (job.kind, job.stream)]


def _start(job: Job) -> bool:
    """Whether it is now under way, here or elsewhere."""
    row = under_way().filter(id=job.id, touched=job.touched)
    # Of several web processes, the one that touches the row starts it.
    if not row.update(state=Job.State.QUEUED, touched=timezone.now()):
        return True
    if settings.CELERY_BROKER_URL:
        return _send_to_worker(job.id)
    if not settings.CHILD_PROCESSES:
        run(job.id, "thread")
        return False
    threading.Thread(target=_run_and_wake, args=[job.id], name=job.kind, daemon=True).start()
    return True


def _run_and_wake(job_id: UUID) -> None:
    try:
        run(job_id, "thread")
    except (db.Error, OSError) as error:
        logger.warning("Job %s will be run again: %s", job_id, error)
    finally:
        db.connection.close()
        _wake.set()


def _send_to_worker(job_id: UUID) -> bool:
    try:
        celery.current_app.send_task(TASK, [str(job_id)], ignore_result=True)
    except Exception as error:
        logger.warning("Job %s is waiting for the broker: %s", job_id, error)
        cause = phrase("The queue for jobs is down. This job will start by itself when it is back.")
        row = Job.objects.filter(id=job_id, state=Job.State.QUEUED)
        row.update(touched=None, result=_result_with(cause))
        return False
    return True


def _claim(job_id: UUID, runner: str) -> Job | None:
    row = Job.objects.filter(id=job_id)
    with transaction.atomic():
        claimed = row.filter(state=Job.State.QUEUED).update(
            state=Job.State.RUNNING,
            touched=timezone.now(),
            attempts=F("attempts") + 1,
            runner=runner,
            result=None,
        )
        return row.get() if claimed else None


def _row_of(job: Job) -> QuerySet[Job]:
    """A runner whose lease has expired can no longer update the row."""
    return Job.objects.filter(id=job.id, state=Job.State.RUNNING, attempts=job.attempts)


def _work_on(job: Job) -> None:
    row = _row_of(job)
    try:
        result = _KINDS[job.kind].work(_progress_of(row), **job.arguments)
        row.update(result=result, state=Job.State.DONE)
    except Refused as refusal:
        row.update(result=_result_with(refusal.cause), state=Job.State.FAILED)
    except Exception as error:
        outage = outage_of(error)
        if outage and isinstance(error, db.Error):
            logger.warning("Job %s will be run again: %s", job.id, error)
            return
        logger.exception("Job %s failed", job.id)
        failed = phrase("The job failed. The server's log has the details.")
        row.update(result=_result_with(outage.cause if outage else failed), state=Job.State.FAILED)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Keeps the lease, however long the work goes without reporting progress."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_HEARTBEAT_SECONDS):
            with suppress(db.Error):
                _row_of(job).update(touched=timezone.now())
            db.connection.close()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    _running_here.add(job.id)
    try:
        yield
    finally:
        _running_here.discard(job.id)
        over.set()


def _progress_of(row: QuerySet[Job]) -> Progress:
    last = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last
        if done == total or time.monotonic() - last > 0.5:
            row.update(done=done, total=total)
            last = time.monotonic()

    return progress


def _result_with(cause: Phrase) -> dict[str, Any]:
    return {"told": [to_json(cause)]}
