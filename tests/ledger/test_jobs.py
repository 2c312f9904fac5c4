from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.utils import timezone

from ledger import jobs, leases
from ledger.models import Job
from tests.services import wait_for
from tests.web import url

pytestmark = pytest.mark.usefixtures("db")

STREAM = uuid4()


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


@pytest.fixture
def seconds(monkeypatch):
    """The clock that can't be set, as the leases read it."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(leases, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.mark.parametrize("hours", [-2, 0, 2])
def test_a_job_is_taken_over_once_its_runner_is_quiet_whatever_the_clock_says(runs, seconds, hours):
    touched = timezone.now() + timedelta(hours=hours)
    job = Job.objects.create(kind="count", state="running", touched=touched, attempts=1)
    jobs.start_due_jobs()
    Job.objects.update(touched=touched + timedelta(seconds=5))
    for seconds.now in (50, 109):
        jobs.start_due_jobs()
    assert not runs

    seconds.now = 110
    jobs.start_due_jobs()

    job.refresh_from_db()
    assert (job.state, job.attempts) == ("done", 2)


def test_the_latest_job_is_known_though_the_clock_was_set_back(runs):
    first = jobs.enqueue("count")
    jobs.start_due_jobs()
    Job.objects.update(created=timezone.now() + timedelta(hours=2))

    second = jobs.enqueue("count")

    assert list(Job.objects.all()) == [first, second]


def test_jobs_are_the_same_only_if_their_arguments_are():
    first = jobs.enqueue("draw", STREAM, call=["a", "one key"], seeds=(1, 2))

    assert jobs.enqueue("draw", STREAM, call=["a", "another"], seeds=[1, 2]) == first
    assert jobs.enqueue("draw", STREAM, call=["a", "a third"], seeds=[2, 1]) != first


def test_what_is_urgent_goes_ahead_of_upkeep_which_says_that_it_waits(outsider):
    jobs.register_job("urgent", lambda progress: {}, is_urgent=True)
    Job.objects.create(kind="rebuild", state="running", touched=timezone.now())
    asked = outsider.post("/api/v1/jobs/", {"kind": "verify"}, "application/json").json()
    urgent = jobs.enqueue("urgent")

    jobs.start_due_jobs()

    urgent.refresh_from_db()
    waiting = outsider.get(f"/api/v1/jobs/{asked['id']}/").json()
    told = "Waiting for its turn. Jobs ahead of it: 1."
    assert (urgent.state, waiting["state"], waiting["waiting"]) == ("done", "queued", told)
    assert told in outsider.get(url("ledger")).text


def test_two_urgent_jobs_on_one_stream_never_run_together():
    jobs.register_job("urgent", lambda progress, seed: {}, is_urgent=True)
    jobs.enqueue("urgent", STREAM, seed="a")
    Job.objects.update(state="running", touched=timezone.now())
    jobs.enqueue("urgent", STREAM, seed="b")
    jobs.enqueue("urgent", uuid4(), seed="b")

    jobs.start_due_jobs()

    assert [job.state for job in Job.objects.all()] == ["running", "queued", "done"]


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
