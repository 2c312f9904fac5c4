import base64
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from ledger.models import RateCounter
from ledger.rate_limits import PERIOD, RateLimit
from paiju.operations import expiry, throttling
from tests.factories import PASSWORD, TournamentFactory
from tests.web import api, submit, text_of, url

ELSEWHERE = "192.0.2.7"


@pytest.fixture(autouse=True)
def now(monkeypatch):
    """Held still, so that no period ends during a test."""
    moment = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moment[0])
    return moment


@pytest.fixture
def three_each(monkeypatch):
    for name in ("WRONG_PASSWORDS", "SIGN_UPS", "UPLOADS"):
        monkeypatch.setattr(throttling, name, RateLimit(name, 3))


def sign_in(client, username, password, **more):
    return client.post(url("sign_in"), {"username": username, "password": password}, **more)


def upload(client, match, data=b"no record"):
    return submit(client, url("upload", match.stream), record=SimpleUploadedFile("a.jsonl", data))


def test_an_allowance_is_renewed_and_keeps_no_address(db, now):
    allowance = RateLimit("tries", 2)

    assert [allowance.take(ELSEWHERE) for _ in range(3)] == [True, True, False]
    assert ELSEWHERE not in str(list(RateCounter.objects.values()))
    now[0] += PERIOD + timedelta(seconds=1)
    assert allowance.take(ELSEWHERE)
    assert RateCounter.objects.count() == 1


def test_a_hall_of_a_thousand_signs_up_from_one_address(club, stranger):
    tournament = TournamentFactory(club=club, players=0, sign_up=True)
    throttling.SIGN_UPS.take("127.0.0.1", 999)

    assert submit(stranger, url("sign_up", tournament.stream), name="张三").status_code == 200
    assert RateCounter.objects.get().used == 1000


def test_guessing_across_names_stops_one_network_and_nobody_signed_in(
    three_each, club, owner, client_of
):
    name = club.owner.username
    for attempt in range(3):
        assert sign_in(client_of(), name, PASSWORD).status_code == 302
        sign_in(client_of(), f"guess{attempt}", "wrong")
    basic = "Basic " + base64.b64encode(f"{name}:{PASSWORD}".encode()).decode()

    refused = sign_in(client_of(), name, PASSWORD)

    assert (refused.status_code, "Too many wrong passwords" in text_of(refused)) == (429, True)
    assert 0 < int(refused["Retry-After"]) <= 600
    assert api(client_of(), "GET", "me/", authorization=basic).json()["code"] == "throttled"
    assert sign_in(client_of(), name, PASSWORD, REMOTE_ADDR=ELSEWHERE).status_code == 302
    assert api(owner, "GET", "me/").status_code == 200


def test_pages_and_routes_share_one_allowance_of_sign_ups(three_each, club, stranger):
    tournament = TournamentFactory(club=club, players=0, sign_up=True).stream

    def statuses():
        return [
            submit(stranger, url("sign_up", tournament)).status_code,
            submit(stranger, url("invitation", "guess")).status_code,
            api(stranger, "POST", "invitations/guess/accept/", {}).status_code,
        ]

    assert statuses() == [400, 410, 400]
    assert statuses() == [429, 429, 429]
    assert stranger.get(url("sign_up", tournament)).status_code == 200


def test_one_ipv6_subscriber_is_one_network(three_each, stranger):
    def join(address):
        return stranger.post(url("invitation", "guess"), REMOTE_ADDR=address).status_code

    assert [join(f"2001:db8::{host}") for host in range(4)] == [410, 410, 410, 429]
    assert join("2001:db8:0:1::1") == 410


def test_uploads_count_by_size_and_for_each_account(three_each, match, owner, referee):
    assert upload(owner, match, b"x" * (throttling.UPLOAD_PART + 1)).status_code == 400
    assert api(owner, "POST", f"matches/{match.stream}/record/", "no record").status_code == 400

    assert "Too many files" in text_of(upload(owner, match))
    assert upload(referee, match).status_code == 400
    move = {"event": {"type": "result", "deltas": [0, 0, 0, 0]}}
    assert api(owner, "POST", f"matches/{match.stream}/moves/", move).status_code == 201


@pytest.mark.parametrize(("proxies", "last"), [(0, 429), (1, 410)])
def test_only_our_own_proxy_is_believed(three_each, stranger, settings, proxies, last):
    settings.PROXIES = proxies

    def join(forwarded):
        return stranger.post(url("invitation", "guess"), headers={"x-forwarded-for": forwarded})

    statuses = [join(f"192.0.2.{claim}, 198.51.100.1").status_code for claim in range(4)]

    assert statuses == [410, 410, 410, 429]
    assert join("198.51.100.2").status_code == last


def test_ten_wrong_passwords_lock_a_name_for_a_whole_ipv6_subscriber(club, client_of):
    name = club.owner.username
    for host in range(10):
        sign_in(client_of(), name, "wrong", REMOTE_ADDR=f"2001:db8::{host}")
    basic = "Basic " + base64.b64encode(f"{name}:{PASSWORD}".encode()).decode()

    page = sign_in(client_of(), name, PASSWORD, REMOTE_ADDR="2001:db8::ff")
    route = client_of().get("/api/v1/me/", HTTP_AUTHORIZATION=basic, REMOTE_ADDR="2001:db8::fe")

    assert [(each.status_code, each["Retry-After"]) for each in (page, route)] == [(429, "600")] * 2
    assert sign_in(client_of(), name, PASSWORD, REMOTE_ADDR="2001:db8:0:1::1").status_code == 302


def test_what_has_expired_is_cleared_and_nothing_else(club, client_of, now, settings):
    def rows():
        return [model.objects.count() for model in (Session, AccessAttempt, RateCounter)]

    sign_in(client_of(), "guess", "wrong")
    client_of(club.owner)
    expiry.clear_expired()
    assert rows() == [1, 1, 1]
    now[0] += timedelta(seconds=settings.SESSION_COOKIE_AGE + 1)
    signed_in = client_of(club.owner)

    expiry.clear_expired()

    assert rows() == [1, 0, 0]
    assert api(signed_in, "GET", "me/").status_code == 200
