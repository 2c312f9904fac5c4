"""A change made in one process reaches the pages that another holds."""

import json
from contextlib import closing, contextmanager

import psycopg

from tests.deploy.servers import Deployment
from tests.services import wait_for

POINTS = {"event": {"type": "result", "deltas": [777, -777, 0, 0]}}


@contextmanager
def listening(server, path):
    """Gives a function that waits for a version other than the last."""
    with closing(server.connect()) as connection:
        # Sooner than the feed looks unasked, or repeats itself.
        connection.timeout = 4
        headers = {"Accept": "text/event-stream", "Authorization": server.authorization}
        connection.request("GET", f"/api/v1/{path}", headers=headers)
        lines = (line for line in connection.getresponse() if line.startswith(b"data: "))
        versions, heard = (json.loads(line[6:])["version"] for line in lines), []

        def hear():
            heard.append(next(each for each in versions if each not in heard))
            return heard[-1]

        hear()
        yield hear


def leader(server, tournament):
    return server.call(f"{tournament}leaderboard/")[0]["hand_points"]


def test_two_web_processes_on_postgresql(tmp_path, postgres):
    database, shared = postgres.new_database(), {"PAIJU_SECRET_KEY": "an invented key"}
    for name in "ab":
        (tmp_path / name).mkdir()
    writer, holder = (Deployment(tmp_path / name, DATABASE_URL=database, **shared) for name in "ab")
    writer.migrate()
    holder.banner = writer.banner
    with writer.web(), holder.web(), psycopg.connect(database, autocommit=True) as own:

        def listeners():
            return own.execute(
                "SELECT pid FROM pg_stat_activity WHERE query ~ '^LISTEN'"
            ).fetchall()

        writer.become_administrator()
        holder.authorization = writer.authorization
        match = f"matches/{writer.open_tables(1)[0]}/"
        tournament = f"tournaments/{writer.call(match)['tournament']}/"
        assert leader(holder, tournament) == "0"

        with listening(holder, f"{tournament}feed/") as hear:
            wait_for(listeners, "the listening connection")
            writer.call(f"{match}moves/", POINTS)
            assert leader(holder, tournament) == "777"
            assert hear() == writer.call(f"{tournament}feed/")["version"]

            (first,) = listeners()
            own.execute("SELECT pg_terminate_backend(%s)", first)
            writer.call(f"{match}moves/", POINTS)
            assert hear() == writer.call(f"{tournament}feed/")["version"]
            wait_for(lambda: listeners() not in ([], [first]), "a new listening connection")

            writer.call(f"{match}confirm/", {})
            assert hear() == writer.call(f"{tournament}feed/")["version"]

        with listening(holder, f"{match}feed/") as hear:
            writer.call(f"{match}reopen/", {"reason": "A slip"})
            assert hear() == writer.call(f"{match}feed/")["version"]


def test_a_write_by_another_process_on_sqlite_is_seen_and_announced(tmp_path):
    deployment = Deployment(tmp_path)
    rename = "from tournaments.models import Title; Title.objects.update(text='Renamed')"
    with deployment.web():
        deployment.become_administrator()
        match = deployment.call(f"matches/{deployment.open_tables(1)[0]}/")
        tournament = f"tournaments/{match['tournament']}/"
        assert deployment.call(tournament)["title"] == "Open"

        with listening(deployment, f"{tournament}feed/") as hear:
            deployment.manage("shell", "-c", rename)

            assert deployment.call(tournament)["title"] == "Renamed"
            assert hear() == deployment.call(f"{tournament}feed/")["version"]
