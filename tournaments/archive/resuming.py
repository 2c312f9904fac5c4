"""An import that is cut off between its transactions leaves its file and a job, which ends it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, transaction

from frame.phrases import Phrase, phrase
from ledger import jobs
from ledger.archives import SUFFIX
from ledger.file_locks import holding
from ledger.models import Job
from tournaments.archive.format import Archive

JOB = "import"


def imports_lock(wait: bool = True) -> AbstractContextManager[bool]:
    """One archive is stored at a time."""
    return holding(Path(settings.DATA, "imports.lock"), wait)


def put_off() -> Phrase | None:
    with imports_lock(wait=False) as is_free:
        return None if is_free else phrase("Waiting for the import that is under way.")


def file_of(tournament: UUID) -> Path:
    return Path(settings.DATA, f"importing-{tournament}{SUFFIX}")


@contextmanager
def resumable(archive: Archive) -> Iterator[None]:
    """On PostgreSQL one long transaction holds up nobody, and a crash leaves nothing of it."""
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    path = file_of(archive.manifest.tournament)
    job = jobs.enqueue(JOB, tournament=str(archive.manifest.tournament))
    try:
        if job.state != Job.State.RUNNING:
            with path.open("wb") as file:
                file.write(archive.data)
                file.flush()
                os.fsync(file.fileno())
        yield
    finally:
        # Whoever is told of a failure must not find the tournament imported later.
        path.unlink(missing_ok=True)
        with suppress(Error):
            Job.objects.filter(id=job.id, state=Job.State.QUEUED).delete()
