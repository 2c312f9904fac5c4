import pytest
from django.utils import timezone

from ledger import jobs
from ledger.models import Job
from tests.services import wait_for

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def runs():
    runs = []

    def count(progress):
        runs.append(True)
        progress(3, 3)
        return {"runs": len(runs)}

    jobs.register_job("count", count)
    return runs


def test_a_job_runs_once_however_often_it_is_asked_for(runs):
    job = jobs.enqueue("count")
    assert jobs.enqueue("count") == job

    jobs.start_due_jobs()
    jobs.run(job.id, "worker")

    job.refresh_from_db()
    assert (job.state, job.runner, job.done, job.result) == ("done", "thread", 3, {"runs": 1})


def test_only_the_latest_finished_jobs_of_a_kind_are_kept(runs, monkeypatch):
    monkeypatch.setattr(jobs, "FINISHED_KEPT", 2)
    other, made = Job.objects.create(kind="verify", state="done"), []

    for _ in range(5):
        made.append(jobs.enqueue("count"))
        jobs.start_due_jobs()

    assert set(Job.objects.all()) == {other, *made[-3:]}


def test_a_job_is_taken_over_only_when_its_runner_has_gone_quiet(runs):
    job = Job.objects.create(kind="count", state="running", touched=timezone.now(), attempts=1)
    jobs.start_due_jobs()
    assert not runs

    Job.objects.update(touched=timezone.now() - jobs.LEASE * 2)
    jobs.start_due_jobs()

    job.refresh_from_db()
    assert (job.state, job.attempts) == ("done", 2)


def test_a_job_that_keeps_killing_its_runner_is_given_up(runs):
    job = Job.objects.create(kind="count", state="queued", attempts=jobs.MOST_ATTEMPTS)

    jobs.start_due_jobs()

    job.refresh_from_db()
    assert (job.state, runs) == ("failed", [])


def test_a_runner_that_was_replaced_does_not_report():
    def outlived(progress):
        Job.objects.update(attempts=2)
        return {"from": "the first runner"}

    jobs.register_job("outlived", outlived)
    job = jobs.enqueue("outlived")

    jobs.start_due_jobs()

    job.refresh_from_db()
    assert (job.state, job.result) == ("running", None)


def test_a_job_keeps_its_lease_without_reporting_progress(committing_db, monkeypatch):
    monkeypatch.setattr(jobs, "_HEARTBEAT_SECONDS", 0.05)

    def silent(progress):
        claimed = Job.objects.get().touched
        return {"alive": wait_for(lambda: Job.objects.get().touched > claimed, "a pulse")}

    jobs.register_job("silent", silent)

    jobs.run(jobs.enqueue("silent").id, "thread")

    assert Job.objects.get().result == {"alive": True}


def test_a_job_that_fails_says_so(caplog):
    jobs.register_job("broken", lambda progress: 1 / 0)
    job = jobs.enqueue("broken")

    jobs.start_due_jobs()

    job.refresh_from_db()
    assert job.state == "failed"
    assert "ZeroDivisionError" in caplog.text
