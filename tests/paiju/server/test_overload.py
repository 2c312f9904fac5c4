"""Past what it can carry, the server serves moves first, and tells spectators to come back."""

import time
from uuid import uuid4

import pytest
from django.urls import resolve

from paiju.server import pools
from paiju.server.priorities import Kind, kind_of
from tests.paiju.server import site as pages
from tests.paiju.server.clients import response_on
from tests.services import wait_for

SIGNED_IN = {"cookie": "csrftoken=a; sessionid=b"}


@pytest.fixture
def impatient(serve, monkeypatch):
    monkeypatch.setattr(pools, "SPECTATOR_WAIT_SECONDS", 0.3)
    return serve()


def fill(site, path, threads, method="GET", **headers):
    before = len(pages.held)
    waiting = [site.begin(path, method, **headers) for _ in range(threads + 1)]
    wait_for(lambda: len(pages.held) == before + threads, "the threads to be busy")
    return waiting


def test_a_crowd_is_told_to_come_back_while_moves_and_officials_go_on(impatient):
    fill(impatient, "/hold/", 2)

    page, api = impatient.ask("/echo/"), impatient.ask("/api/echo/", accept_language="en")

    assert (page.status, "自动重试" in page.text) == (503, True)
    assert 0 < int(page.headers["Refresh"]) == int(page.headers["Retry-After"]) < 10
    assert (api.status, api.json["code"], "many people" in api.text) == (503, "busy", True)
    assert impatient.ask("/matches/1/echo/", "POST", b"1").status == 200
    assert impatient.ask("/echo/", **SIGNED_IN).status == 200
    pages.release.set()
    assert impatient.ask("/echo/").status == 200


def test_spectators_wait_while_moves_are_behind_and_no_move_is_turned_away(impatient):
    moves = fill(impatient, "/matches/1/hold/", 6, "POST")
    time.sleep(0.1)

    assert impatient.ask("/echo/").status == 503
    pages.release.set()
    assert [response_on(move).status for move in moves] == [200] * 7
    assert impatient.ask("/echo/").status == 200


def test_long_work_takes_only_its_own_threads(impatient):
    fill(impatient, "/hold/a.csv", 1)
    fill(impatient, "/hold/a.csv", 1, **SIGNED_IN)
    fill(impatient, "/wait-long/", 24)
    fill(impatient, "/wait-long/", 8, **SIGNED_IN)

    assert impatient.ask("/echo/").status == 200
    assert impatient.ask("/echo/", **SIGNED_IN).status == 200
    assert impatient.ask("/matches/1/echo/", "POST", b"1").status == 200


def test_no_page_is_made_for_a_visitor_who_has_left(site):
    waiting = fill(site, "/hold/a.csv", 1)
    site.begin("/hold/a.csv?left").close()
    site.ask("/echo/")

    pages.release.set()

    assert [response_on(each).status for each in waiting] == [200, 200]
    assert site.ask("/echo/a.csv").status == 200
    assert "/hold/a.csv?left" not in pages.held


@pytest.mark.parametrize(
    ("asked", "stranger", "signed_in"),
    [
        ("POST /api/v1/matches/ID/moves/", "RECORDING", "RECORDING"),
        ("POST /api/v1/matches/ID/confirm/", "RECORDING", "RECORDING"),
        ("POST /api/v1/tournaments/ID/confirm/", "RECORDING", "RECORDING"),
        ("POST /tournaments/ID/grid/1/", "RECORDING", "RECORDING"),
        ("POST /t/secret/taps/", "RECORDING", "RECORDING"),
        ("POST /v/secret/1/", "RECORDING", "RECORDING"),
        ("GET /t/secret/", "OFFICIAL", "OFFICIAL"),
        ("GET /healthz", "OFFICIAL", "OFFICIAL"),
        ("GET /sign-in/", "OFFICIAL", "OFFICIAL"),
        ("GET /tournaments/ID/leaderboard/", "SPECTATOR", "OFFICIAL"),
        ("GET /api/v1/tournaments/ID/leaderboard/", "SPECTATOR", "SPECTATOR"),
        ("GET /api/v1/tournaments/ID/archive/", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /tournaments/ID/print/results/", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /seasons/ID/points.xlsx", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /api/v1/seasons/ID/points.csv", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /series/ID/leaderboard.xlsx", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /api/v1/series/ID/leaderboard.csv", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /clubs/ID/ratings/daer/list.xlsx", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /api/v1/clubs/ID/ratings/daer/list.csv", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("POST /api/v1/advise/", "WAITING_SPECTATOR", "WAITING_OFFICIAL"),
        ("GET /tournaments/ID/entry-form.xlsx", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /api/v1/matches/ID/replay/1/review/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /api/v1/matches/ID/record/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /matches/ID/upload/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /tournaments/ID/pictures/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /api/v1/tournaments/ID/pictures/logo/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
        ("POST /api/v1/matches/ID/notes/", "OFFICIAL", "OFFICIAL"),
        ("POST /matches/ID/hands/ID/notes/publish/", "OFFICIAL", "OFFICIAL"),
        ("POST /matches/ID/hands/ID/share/", "OFFICIAL", "OFFICIAL"),
        ("POST /matches/ID/hands/ID/moves/taps/", "RECORDING", "RECORDING"),
        ("POST /replay/hand/", "HEAVY_SPECTATOR", "HEAVY_OFFICIAL"),
    ],
)
def test_real_routes_are_told_apart(asked, stranger, signed_in):
    method, path = asked.replace("ID", str(uuid4())).split()
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path}

    assert resolve(path)
    assert kind_of(environ) is Kind[stranger]
    assert kind_of(environ | {"HTTP_COOKIE": SIGNED_IN["cookie"]}) is Kind[signed_in]
