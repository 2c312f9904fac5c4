"""PostgreSQL, Redis, a web process and a worker, with one of them taken away."""

import socket
from contextlib import ExitStack, contextmanager
from uuid import UUID

import psycopg
import pytest

from tests.deploy.servers import Deployment, kill
from tests.services import free_port, redis_server, wait_for

MOVE = {"event": {"type": "result", "deltas": [3, -1, -1, -1]}}


class Cluster(Deployment):
    def __init__(self, folder, url):
        self.url, self.redis_port, self.match = url, free_port(), None
        broker = f"redis://127.0.0.1:{self.redis_port}/0"
        super().__init__(folder, DATABASE_URL=url, CELERY_BROKER_URL=broker, PAIJU_JOB_LEASE="8")

    def redis(self):
        return redis_server(self.folder, self.redis_port)

    def sql(self, statement, *values):
        with psycopg.connect(self.url) as database:
            return database.execute(statement, values).fetchall()

    def rebuild(self):
        return f"jobs/{self.call('jobs/', {'kind': 'rebuild'})['id']}/"

    @contextmanager
    def rebuild_held_midway(self):
        """The rebuild waits for a stream that this holds."""
        database = psycopg.connect(self.url, autocommit=True)
        try:
            database.execute("SELECT pg_advisory_lock(%s)", [UUID(self.match).int >> 65])
            job = self.rebuild()
            waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            wait_for(lambda: self.sql(waiting), "the job to reach the stream")
            yield job
        finally:
            database.close()

    def assert_done(self, job, attempts):
        wait_for(lambda: self.api(job).json.get("state") in ("done", "failed"), "the job")
        rebuilds = self.sql("SELECT state, runner, attempts FROM ledger_job WHERE kind = 'rebuild'")
        assert rebuilds == [("done", "worker", attempts)]
        self.assert_sound()


@pytest.fixture
def cluster(tmp_path, postgres):
    cluster = Cluster(tmp_path, postgres.new_database())
    with cluster.web(processes=2):
        cluster.become_administrator()
        (cluster.match,) = cluster.open_tables(1)
        cluster.call(f"matches/{cluster.match}/moves/", MOVE)
        yield cluster


def test_a_worker_is_killed_in_the_middle_of_a_job(cluster):
    with cluster.redis():
        with cluster.worker() as worker, cluster.rebuild_held_midway() as job:
            kill(worker)
        assert cluster.call(f"matches/{cluster.match}/")["totals"] == [3, -1, -1, -1]

        with cluster.worker():
            cluster.assert_done(job, attempts=2)
            # The health check in compose.yaml.
            ping = ["inspect", "ping", f"--destination=celery@{socket.gethostname()}", "-t", "30"]
            assert "pong" in cluster.python("-m", "celery", "--app", "paiju.celery", *ping).stdout


def test_one_worker_backs_up_on_request_while_upkeep_waits_behind_a_rebuild(cluster):
    with cluster.redis(), cluster.worker():
        with cluster.rebuild_held_midway() as rebuild:
            verify, backup = (
                f"jobs/{cluster.call(path, body)['id']}/"
                for path, body in (("jobs/", {"kind": "verify"}), ("backups/", {}))
            )

            wait_for(lambda: cluster.call(backup)["state"] == "done", "the backup")

            assert "Jobs ahead of it: 1." in cluster.call(verify)["waiting"]
        cluster.assert_done(rebuild, attempts=1)
        assert wait_for(lambda: cluster.call(verify)["sound"], "the next job")


def test_redis_goes_down_and_comes_back(cluster):
    with cluster.process("worker", "paiju", "worker"):
        with cluster.redis():
            wait_for(lambda: "ready." in cluster.log("worker"), "the worker")

        job = cluster.rebuild()

        (told,) = wait_for(lambda: cluster.call(job)["messages"], "word of the broker")
        assert "will start by itself" in told
        assert cluster.api(f"matches/{cluster.match}/moves/", MOVE).status == 201
        with cluster.redis():
            cluster.assert_done(job, attempts=1)
    assert cluster.call(job)["messages"][0].startswith("Rebuilt from")


def test_a_worker_outlives_redis_going_down_in_the_middle_of_a_job(cluster):
    with ExitStack() as broker:
        broker.enter_context(cluster.redis())
        with cluster.worker() as worker:
            with cluster.rebuild_held_midway() as job:
                broker.close()
                wait_for(lambda: "broker lost" in cluster.log("worker"), "the worker to notice")
            cluster.assert_done(job, attempts=1)

            with cluster.redis():
                verify = f"jobs/{cluster.call('jobs/', {'kind': 'verify'})['id']}/"
                assert wait_for(lambda: cluster.call(verify)["sound"], "the next job")
            assert worker.poll() is None


def test_the_database_crashes_in_the_middle_of_a_job_and_restarts(cluster, postgres):
    moves = f"matches/{cluster.match}/moves/"
    with cluster.redis(), cluster.worker():
        with cluster.rebuild_held_midway() as job:
            postgres.crash()
        try:
            refused = cluster.api(moves, MOVE, idempotency_key="k")
            page = cluster.ask("/", accept_language="zh")
            assert not cluster.is_healthy()
        finally:
            postgres.start()

        wait_for(lambda: cluster.api(moves, MOVE, idempotency_key="k").status == 201, "the move")
        cluster.assert_done(job, attempts=2)

    assert (refused.status, refused.json["code"]) == (503, "no_database")
    assert (page.status, "数据库" in page.text, page.headers["Refresh"]) == (503, True, "5")
    assert cluster.call(f"matches/{cluster.match}/")["totals"] == [6, -2, -2, -2]
