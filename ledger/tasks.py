from uuid import UUID

from celery import shared_task
from django import db

from ledger import jobs


@shared_task(name=jobs.TASK, ignore_result=True)  # type: ignore[untyped-decorator]
def run_job(job_id: str) -> None:
    try:
        jobs.run(UUID(job_id), "worker")
    finally:
        db.connection.close()
