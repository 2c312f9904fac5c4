"""Slow, endless and odd clients hold no thread, and only so much of anything else."""

import errno
import hashlib
import json
import tempfile
import threading
from http.client import IncompleteRead

import pytest

from paiju.server import connections, requests
from tests.paiju.server import site as pages
from tests.paiju.server.clients import head, is_closed, response_on
from tests.services import wait_for

ENGLISH = {"accept_language": "en"}


@pytest.mark.parametrize("size", [0, 10, 300_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_arrives_whole_with_its_length(site, size, chunked):
    body = pages.LARGE[:size]

    seen = site.ask("/echo/", "PUT", iter([body[:5], body[5:]]) if chunked else body).json

    assert seen["digest"] == hashlib.sha256(body).hexdigest()
    assert seen["headers"]["Content-Length"] == str(size)


def test_an_offer_of_http_2_loses_no_body(site):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c"}

    assert site.ask("/echo/", "PUT", b"12345", **offer).json["size"] == 5
    assert site.ask("/echo/", "PUT", iter([b"123", b"45"]), **offer).json["size"] == 5
    assert response_on(site.begin("localhost:80", "CONNECT")).status == 400


def test_half_sent_uploads_stop_nobody_and_can_be_finished(site):
    paths = ["/echo/", "/matches/1/echo/", "/import/echo/"] * 8
    uploads = [site.begin(path, "POST", b"x" * 50_000, content_length=100_000) for path in paths]

    assert [site.ask(path, "POST", b"1").status for path in paths[:3]] == [200] * 3
    for upload in uploads:
        upload.sendall(b"x" * 50_000)
        assert json.load(response_on(upload))["size"] == 100_000


def test_a_body_that_breaks_off_never_reaches_a_page(site):
    site.begin("/hold/", "POST", b"half", content_length=8).close()

    assert site.ask("/echo/").status == 200
    site.stop()
    assert pages.held == []


def test_a_body_that_stalls_is_given_up(site, monkeypatch):
    monkeypatch.setattr(requests, "SILENT_SECONDS", 0.1)
    upload = site.begin("/echo/", "POST", b"half", content_length=8, **ENGLISH)

    response = response_on(upload)

    assert (response.status, b"Nothing was changed" in response.read()) == (408, True)
    assert is_closed(upload)


def test_a_body_beyond_the_limit_is_refused_however_it_is_sent(site, monkeypatch):
    announced = response_on(site.begin("/api/echo/", "PUT", content_length=2**30, **ENGLISH))
    monkeypatch.setattr(requests, "LARGEST_BODY", 1000)

    assert (announced.status, "64 MiB" in json.load(announced)["message"]) == (413, True)
    assert site.ask("/echo/", "PUT", iter([b"x" * 600] * 2)).status == 413
    assert site.ask("/echo/", "PUT", b"x" * 1000).status == 200


def test_uploads_share_a_limited_room_that_moves_do_not_need(site, monkeypatch):
    monkeypatch.setattr(requests, "MOST_ON_DISK", 100_000)
    first = site.begin("/hold/", "POST", b"x" * 99_000, content_length=99_000)
    wait_for(lambda: pages.held, "the first upload")

    refused = site.ask("/echo/", "POST", b"x" * 50_000)

    assert (refused.status, "Refresh" in refused.headers) == (503, False)
    assert site.ask("/matches/1/echo/", "POST", b"x" * 5000).status == 200
    pages.release.set()
    response_on(first).read()
    assert site.ask("/echo/", "POST", b"x" * 50_000).status == 200


def test_a_full_disk_refuses_an_upload_and_reading_goes_on(site, monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)

    assert site.ask("/api/echo/", "POST", b"x" * 50_000).json["code"] == "disk_full"
    assert response_on(site.begin("/large/whole/")).read() == pages.LARGE


@pytest.mark.parametrize("kind", ["file", "whole", "parts"])
def test_slow_readers_hold_no_thread(site, kind):
    downloads = [response_on(site.begin(f"/large/{kind}/")) for _ in range(4)]

    assert site.ask("/echo/").status == 200
    assert all(download.read() == pages.LARGE for download in downloads)


def test_a_download_starts_before_it_is_made_and_breaks_off_if_that_fails(site):
    download = response_on(site.begin("/as-it-goes/"))

    assert download.readline() == b"first\n"
    pages.release.set()
    with pytest.raises(IncompleteRead):
        download.read()


def test_a_download_is_made_no_further_once_its_reader_has_left(site):
    with site.begin("/as-it-goes/?endless") as connection:
        assert connection.recv(100)

    wait_for(lambda: pages.held == ["ended"], "the download to end", 10)


def test_a_reader_that_stalls_is_dropped_and_its_file_closed(site, monkeypatch):
    monkeypatch.setattr(connections, "STALLED_SECONDS", 0.1)

    site.begin("/large/file/")

    wait_for(lambda: pages.files and pages.files[0].closed, "the file to be closed", 10)


def test_answers_with_no_body_leave_the_connection_usable(site):
    paths = [("/unchanged/", "GET"), ("/large/file/", "HEAD"), ("/stream/", "HEAD")]
    asked = b"".join(head(*each) for each in paths) + head("/echo/", connection="close")

    answers = site.connect(asked).makefile("rb").read().split(b"\r\n\r\n")

    assert [answer[9:12] for answer in answers[:4]] == [b"304", b"200", b"200", b"200"]
    assert pages.files[0].closed


def test_a_head_is_limited_in_size_and_time(site, monkeypatch):
    endless = site.connect(b"GET / HTTP/1.1\r\nCookie: " + b"x" * connections.LARGEST_HEAD)
    assert response_on(endless).status == 400
    assert response_on(site.connect(b"\x16\x03\x01 not HTTP")).status == 400

    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.1)
    assert is_closed(site.connect(b"GET / HTTP/1.1\r\n"))


def test_no_header_passes_for_the_proxys(site):
    sent = b"GET /echo/ HTTP/1.1\r\nX_Forwarded_For: 192.0.2.1\r\nA: 1\r\nA: 2\r\n\r\n"

    assert json.load(response_on(site.connect(sent)))["headers"] == {"A": "1,2"}


def test_a_full_server_closes_its_longest_idle_connection(serve):
    site = serve(most_connections=5)
    idle = [site.connect() for _ in range(5)]

    assert site.ask("/echo/").status == 200
    assert is_closed(idle[0])
    idle[4].sendall(head("/echo/"))
    assert response_on(idle[4]).status == 200


def test_streams_hold_no_thread_are_limited_and_end_with_their_readers(serve):
    site = serve(most_connections=50)
    threads, streams = threading.active_count(), []
    for _ in range(40):
        streams.append(response_on(site.begin("/stream/")))
        assert streams[-1].readline() == b"data: first\n"

    one_more = site.ask("/stream/")

    assert threading.active_count() <= threads + 2
    assert (one_more.status, "Retry-After" in one_more.headers) == (503, True)
    assert site.ask("/matches/1/echo/", "POST", b"1").status == 200
    for each in (*streams, *site.sockets):
        each.close()
    wait_for(lambda: not pages.open_streams, "the streams to end", 10)
    assert response_on(site.begin("/stream/")).status == 200


def test_stopping_answers_what_has_arrived_and_waits_for_nobody_slow(site, caplog):
    stream = response_on(site.begin("/stream/"))
    response_on(site.begin("/large/file/"))
    site.begin("/echo/", "POST", b"half", content_length=8)
    move = site.begin("/matches/1/hold/", "POST", b"1", content_length=1)
    wait_for(lambda: pages.held, "the move")

    site.server.should_exit = True

    assert stream.read() == b"data: first\n\n"
    pages.release.set()
    assert response_on(move).read() == b"released"
    site.stop()
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
