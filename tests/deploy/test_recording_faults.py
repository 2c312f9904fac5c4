"""A move that was acknowledged is never lost, and none is half written or counted twice."""

import json
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException

import psycopg
import pytest

from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import simulate_hands
from tests.deploy.servers import kill
from tests.services import wait_for

KILLS = 20
WRITERS = 16
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


class Scorer:
    """Sends a table's moves in order, each under its own key, until it is acknowledged."""

    def __init__(self, deployment, match):
        self.deployment, self.match = deployment, f"matches/{match}/"
        hands = simulate_hands(rules_for("daer", {}, 4), 400, "faults")
        self.moves = (move for hand in hands for move in hand)
        self.next, self.acknowledged, self.seq = next(self.moves), [], 1

    def send(self):
        # Had an acknowledged event been lost, `expected` would make this a conflict.
        body, key = {"event": self.next, "expected": self.seq}, str(len(self.acknowledged))
        answer = self.deployment.api(f"{self.match}moves/", body, idempotency_key=key)
        if answer.status == 201:
            self.acknowledged.append(self.next)
            self.next, self.seq = next(self.moves), answer.json["seq"]
        return answer

    def send_until_cut_off(self):
        with suppress(OSError, HTTPException, json.JSONDecodeError):
            while True:
                answer = self.send()
                assert answer.status == 201, answer.text

    def assert_stored_once(self):
        """With the move that was under way, which is sent again."""
        assert self.send().status == 201
        _, *lines = self.deployment.api(f"{self.match}record/").text.splitlines()
        stored = [json.loads(line) for line in lines]
        assert [*map(gist, stored)] == [*map(gist, self.acknowledged)]
        assert self.deployment.call(self.match)["seq"] == self.seq


def gist(move):
    return move["type"], move.get("seat"), move.get("card")


def usual_server(deployment):
    return deployment.web("web" if "DATABASE_URL" in deployment.environment else "serve")


def seat_scorers(deployment, tables):
    deployment.become_administrator()
    return [Scorer(deployment, match) for match in deployment.open_tables(tables)]


def kill_while_recording(server, scorers, delay):
    before = [scorer.seq for scorer in scorers]
    with ThreadPoolExecutor(len(scorers)) as pool:
        sending = [pool.submit(scorer.send_until_cut_off) for scorer in scorers]
        try:
            wait_for(lambda: [scorer.seq for scorer in scorers] != before, "a move")
            time.sleep(delay)
        finally:
            kill(server)
    for each in sending:
        each.result()


def test_the_server_is_killed_twenty_times_while_recording(deployment):
    moments, scorers = random.Random(7), None
    for _ in range(KILLS):
        with usual_server(deployment) as server:
            scorers = scorers or seat_scorers(deployment, 4)
            kill_while_recording(server, scorers, moments.uniform(0, 0.1))

    with usual_server(deployment):
        for scorer in scorers:
            scorer.assert_stored_once()
    deployment.assert_sound()


def test_sixteen_writers_race_on_one_match_and_across_many(deployment):
    together = threading.Barrier(WRITERS, timeout=90)

    def race(work):
        def run(number):
            together.wait()
            return work(number)

        with ThreadPoolExecutor(WRITERS) as pool:
            return list(pool.map(run, range(WRITERS)))

    with deployment.web(processes=2):
        shared, *scorers = seat_scorers(deployment, WRITERS + 1)
        moves = f"{shared.match}moves/"

        at_one_number = race(lambda _: deployment.api(moves, {"event": POINTS, "expected": 1}))
        one_key = race(lambda _: deployment.call(moves, {"event": POINTS}, idempotency_key="k"))
        race(lambda _: deployment.call(moves, {"event": POINTS}))
        own_tables = race(lambda number: [scorers[number].send().status for _ in range(5)])

        assert sorted(answer.status for answer in at_one_number) == [201] + [409] * (WRITERS - 1)
        assert one_key == [one_key[0]] * WRITERS
        assert deployment.call(shared.match)["totals"] == [54, -18, -18, -18]
        assert own_tables == [[201] * 5] * WRITERS
        for scorer in scorers:
            scorer.assert_stored_once()
    deployment.assert_sound()


@contextmanager
def no_file_may_grow(deployment, server):
    import resource

    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    size = (deployment.data / "paiju.sqlite3").stat().st_size
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def no_room_for_the_last_row(deployment, server):
    """PostgreSQL has no quotas, so a trigger raises its own error, after the events are in."""
    with psycopg.connect(deployment.environment["DATABASE_URL"], autocommit=True) as database:
        database.execute(
            """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                   AS 'BEGIN RAISE disk_full; END';
               CREATE TRIGGER no_room BEFORE INSERT ON ledger_receipt EXECUTE FUNCTION no_room()"""
        )
        yield
        database.execute("DROP FUNCTION no_room CASCADE")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process")
def test_the_disk_fills_and_is_cleared(deployment):
    on_postgresql = "DATABASE_URL" in deployment.environment
    full_disk = no_room_for_the_last_row if on_postgresql else no_file_may_grow
    with usual_server(deployment) as server:
        (scorer,) = seat_scorers(deployment, 1)

        with full_disk(deployment, server):
            refused = next(a for a in (scorer.send() for _ in range(3000)) if a.status != 201)
            assert deployment.call(scorer.match)["seq"] == scorer.seq

        assert (refused.status, refused.json["code"]) == (503, "disk_full")
        assert "disk is full" in refused.json["message"]
        scorer.assert_stored_once()
    deployment.assert_sound()
