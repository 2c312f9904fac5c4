"""Online tables outlast their server, and go on across several of its processes."""

import sqlite3
import time
from contextlib import ExitStack, closing
from uuid import UUID

import psycopg

from paiju.config.paths import DATABASE_FILE
from tests.deploy.seats import SECONDS, SETTINGS, Seat, events_in, play_hand_out, tables
from tests.deploy.servers import Deployment, kill
from tests.services import wait_for

RUN_OUT = {
    "sqlite": "UPDATE online_onlinetable SET due = 1, state = json_set(state, '$.deadline', 1)",
    "postgresql": """UPDATE online_onlinetable
        SET due = 1, state = jsonb_set(state::jsonb, '{deadline}', '1')::text""",
}
LOCKS = "SELECT granted FROM pg_locks WHERE locktype = 'advisory' AND objid = %s"


def run_every_clock_out(deployment):
    if url := deployment.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(RUN_OUT["postgresql"])
    else:
        with closing(sqlite3.connect(deployment.data / DATABASE_FILE)) as database, database:
            database.execute(RUN_OUT["sqlite"])


def timeless(seats):
    return [seat.view() | {"now": None, "deadline": None} for seat in seats]


def test_the_server_is_killed_during_a_claim(deployment, migrated_database):
    deployment.environment |= SETTINGS
    command = "web" if "DATABASE_URL" in deployment.environment else "serve"
    if command == "serve":
        deployment.with_database(migrated_database)
    seated = deployment.fill(tables).values()
    claim, turn, waiting = ([Seat(deployment, *each) for each in table] for table in seated)
    everybody = [*claim, *turn, *waiting]

    with deployment.web(command) as server:
        offered = events_in(claim[0].view())
        drawer = claim[offered[-1]["seat"]]
        (eater,) = (seat for seat in claim if seat is not drawer and seat.view()["decision"])
        answer = {"decision": eater.view()["decision"], "move": eater.view()["choices"][0]}
        assert any(seat.choose() for seat in turn)
        waiting[0].ready("c0ffee")
        eater.send("choice", answer, idempotency_key="eat")
        before = timeless(everybody)
        kill(server)

    run_every_clock_out(deployment)
    restarted = time.time()

    with deployment.web(command):

        def deadlines():
            return [each for seat in everybody if (each := seat.view()["deadline"])]

        wait_for(lambda: min(deadlines()) > 1, "the clocks to be restarted")
        assert min(deadlines()) >= restarted + SECONDS
        assert timeless(everybody) == before

        assert eater.send("choice", answer, idempotency_key="eat") == {"taken": True}
        assert drawer.choose(-1)
        assert events_in(eater.view())[len(offered)] == answer["move"]
        for seat in waiting[1:]:
            seat.ready("")
        for seats in (claim, turn, waiting):
            play_hand_out(seats)
        assert waiting[1].view()["revealed"]["contributions"] == ["c0ffee", "", ""]
    deployment.assert_sound()


def test_one_table_on_two_web_processes(tmp_path, postgres):
    url = postgres.new_database()
    for name in "ab":
        (tmp_path / name).mkdir()
    one, other = (Deployment(tmp_path / name, DATABASE_URL=url, **SETTINGS) for name in "ab")
    places = zip((one, other, other), one.fill(tables)["turn"], strict=True)
    seats = [Seat(server, *held) for server, held in places]
    # It has been migrated.
    one.banner = other.banner = "ready"
    match = UUID(seats[0].match)

    with one.web(), other.web(), psycopg.connect(url, autocommit=True) as own, ExitStack() as kept:
        streams = [kept.enter_context(seat.listening()) for seat in seats]

        def all_hear(events):
            return [hear(lambda view: len(events_in(view)) == events) for hear in streams]

        def asked():
            return [seat for seat in seats if seat.view()["decision"]]

        moved_on = set()
        while len(moved_on) < 2:
            (seat, *_), before = asked(), len(events_in(seats[0].view()))
            seat.choose(-1)
            if (events := len(events_in(seat.view()))) > before:
                all_hear(events)
                moved_on.add(seat.server)

        late, before = asked(), len(events_in(seats[0].view()))
        (length,) = own.execute(
            "SELECT length FROM ledger_stream WHERE id = %s", [match]
        ).fetchone()
        key = match.int >> 65

        def has_run_out():
            # Again each time, since a process that was starved gives the time back.
            at_this_decision = """ WHERE "match" = %s AND (state::jsonb ->> 'moves')::int = %s"""
            return own.execute(RUN_OUT["postgresql"] + at_this_decision, [match, before]).rowcount

        def locks():
            return [granted for (granted,) in own.execute(LOCKS, [key % 2**32])]

        own.execute("SELECT pg_advisory_lock(%s)", [key])
        wait_for(lambda: has_run_out() and locks().count(False) == 2, "both processes' timers")
        own.execute("SELECT pg_advisory_unlock(%s)", [key])
        wait_for(lambda: not has_run_out() and not locks(), "the timeout")

        commands = "SELECT count(DISTINCT key) FROM ledger_event WHERE stream = %s AND seq > %s"
        assert own.execute(commands, [match, length]).fetchone() == (1,)
        views = all_hear(len(events_in(seats[0].view())))
        assert [view["away"][view["seat"]] for view in views] == [seat in late for seat in seats]

        present = "SELECT count(*) FROM online_seatlink WHERE seen > %s"
        (since,) = own.execute("SELECT now() + interval '6 s'").fetchone()
        wait_for(lambda: own.execute(present, [since]).fetchone() == (3,), "the streams to count")
    one.assert_sound()
