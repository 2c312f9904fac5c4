"""`paiju serve`, `verify`, `rebuild` and `worker`, as real processes."""

import os
import urllib.error
import urllib.request
from uuid import UUID

import pytest

from gameplay.rules.registry import GAMES
from tests import services
from tests.paiju.administering import become_administrator, call, finished, sql
from tests.services import Installation


@pytest.mark.slow
def test_the_first_start_makes_a_secret_and_a_link(installation, settings):
    with installation.serve() as site:
        assert site.url.startswith("http://127.0.0.1:")
        assert site.get("/healthz") == "ok\n"
        with pytest.raises(urllib.error.HTTPError, match="400"):
            site.get("/", host="elsewhere.test")
        become_administrator(site)
    secret = installation.data / "secret.key"

    assert secret.read_text() != settings.SECRET_KEY
    assert os.name == "nt" or secret.stat().st_mode & 0o077 == 0
    with installation.serve("--demo") as site:
        assert site.link is None
        assert [club["role"] for club in call(site, "clubs/")] == ["owner"]


def test_starting_the_demo_twice_adds_nothing_and_the_link_hands_it_over(demo):
    before = sql(demo, "SELECT * FROM ledger_event")

    with demo.serve("--demo") as site:
        assert sql(demo, "SELECT * FROM ledger_event") == before
        become_administrator(site)
        (club,) = call(site, "clubs/")
        assert "虚构" in site.get("/")

    assert (club["role"], club["invented"]) == ("owner", True)


@pytest.mark.slow
def test_one_tables_extra_time_survives_a_restart(demo):
    with demo.serve() as site:
        become_administrator(site)
        listed = call(site, f"clubs/{call(site, 'clubs/')[0]['id']}/tournaments/")
        (tournament,) = [each for each in listed if "Demo Open" in each["title"]]
        rounds = f"tournaments/{tournament['id']}/rounds/"
        call(site, f"{rounds}3/clock/", {"running": True})
        call(site, f"{rounds}3/extra-time/", {"table": 2, "minutes": 7})

    with demo.serve() as site:
        left = [table["seconds_left"] for table in call(site, rounds)[-1]["tables"]]

    assert [seconds - left[0] for seconds in left] == [0, 7 * 60, 0, 0]


def test_the_demo_has_a_match_of_every_game(demo):
    games = sql(demo, "SELECT DISTINCT game FROM gameplay_match WHERE scored_hands > 0")

    assert {game for (game,) in games} == set(GAMES)


def test_verify_and_rebuild(demo):
    before = sql(demo, "SELECT * FROM gameplay_hand ORDER BY id")
    sql(demo, "DELETE FROM gameplay_hand")

    done = [demo.run("verify"), demo.run("rebuild")]

    assert [each.returncode for each in done] == [0, 0]
    assert "is sound" in done[0].stdout
    assert sql(demo, "SELECT * FROM gameplay_hand ORDER BY id") == before != []


@pytest.mark.parametrize(
    ("column", "byte"), [("payload", b"x"), ("payload", b"\xff"), ("stream", b"x")]
)
def test_verify_names_an_event_with_one_byte_changed_in_the_file(demo, column, byte):
    ((stream, payload),) = sql(
        demo,
        "SELECT stream, payload FROM ledger_event WHERE type LIKE '%begun' AND seq = 2 LIMIT 1",
    )
    file = demo.data / "paiju.sqlite3"
    sql(demo, "VACUUM")
    data = file.read_bytes()
    place = data.index(payload.encode()) + 3
    if column == "stream":
        place = data.rindex(stream.encode(), 0, place)
    file.write_bytes(data[:place] + byte + data[place + 1 :])

    done = demo.run("verify")

    assert done.returncode == 1
    assert f"Stream {UUID(stream)}, event 2:" in done.stdout


def test_verify_names_an_event_that_the_database_cannot_read(demo):
    ((stream,),) = sql(
        demo, "SELECT stream FROM ledger_event WHERE type LIKE '%begun' AND seq = 2 LIMIT 1"
    )
    sql(demo, "VACUUM")
    data = bytearray((demo.data / "paiju.sqlite3").read_bytes())
    # The byte before a row's values is the size of its last one.
    data[data.index(stream.encode() + b"\x02match.hand_begun") - 1] ^= 0x40
    (demo.data / "paiju.sqlite3").write_bytes(data)

    done = demo.run("verify")

    assert (done.returncode, f"Stream {UUID(stream)}, event 2:" in done.stdout) == (1, True)


def test_verify_names_an_event_removed_from_the_middle(demo):
    ((stream,),) = sql(demo, "SELECT id FROM ledger_stream WHERE length > 9 LIMIT 1")
    removal = f"DELETE FROM ledger_event WHERE stream = '{stream}' AND seq = 5"
    sql(demo, "DROP TRIGGER ledger_event_no_delete", removal)

    done = demo.run("verify")

    assert done.returncode == 1
    assert f"Stream {UUID(stream)}, event 5: the event is missing" in done.stdout


def test_a_mistyped_folder_is_not_a_sound_ledger(installation):
    done = installation.run("verify")

    assert (done.returncode, "no Paiju database" in done.stderr) == (1, True)
    assert not installation.data.exists()


def test_a_file_that_is_no_database_shows_no_traceback(demo):
    (demo.data / "paiju.sqlite3").write_bytes(b"not a database" * 99)

    done = demo.run("verify")

    assert (done.returncode, "Traceback" in done.stderr) == (1, False)


@pytest.mark.slow
def test_a_rebuild_runs_in_the_servers_own_thread(demo):
    with demo.serve() as site:
        become_administrator(site)
        sql(demo, "DELETE FROM gameplay_hand")

        job = finished(site, call(site, "jobs/", {"kind": "rebuild"}))

    assert (job["state"], job["runner"], job["done"]) == ("done", "thread", job["total"])
    assert sql(demo, "SELECT * FROM gameplay_hand")


def test_a_rebuild_runs_on_a_celery_worker_over_postgresql(tmp_path, postgres):
    port = services.free_port()
    installation = Installation(
        tmp_path,
        DATABASE_URL=postgres.new_database(),
        CELERY_BROKER_URL=f"redis://127.0.0.1:{port}/0",
    )
    with services.redis_server(tmp_path, port), installation.serve("--demo") as site:
        become_administrator(site)
        job = call(site, "jobs/", {"kind": "rebuild"})
        assert call(site, f"jobs/{job['id']}/")["state"] == "queued"

        with installation.start("worker", "ready."):
            job = finished(site, job)

    assert (job["state"], job["runner"]) == ("done", "worker")
    assert job["messages"][0].startswith("Rebuilt from")
    assert installation.run("verify").returncode == 0
