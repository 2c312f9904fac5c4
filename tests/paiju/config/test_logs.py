import json
import logging

import pytest
from django.db import OperationalError

from clubs.accounts import invitations
from paiju.config import logs
from tests.web import api, text_of, url

TOKEN = "0123456789abcdef" * 2


@pytest.fixture
def fails_with(monkeypatch, stranger):
    """Makes the invitation's page and route fail."""
    stranger.raise_request_exception = False

    def arrange(error):
        def fail(token):
            raise error

        monkeypatch.setattr(invitations, "find", fail)

    return arrange


@pytest.mark.parametrize("formatter", [logs.PlainFormatter(), logs.JSONFormatter()])
def test_a_crash_is_logged_without_the_paths_secret(stranger, fails_with, caplog, formatter):
    fails_with(ValueError(f"at /t/{TOKEN}/taps/ and ?next=%2Fv%2F{TOKEN}%2F"))

    assert stranger.get(url("invitation", TOKEN)).status_code == 500

    (text,) = map(formatter.format, caplog.records)
    assert TOKEN not in text
    assert all(words in text for words in ("/join/", "ValueError", "views.py"))


def test_a_requests_error_and_its_line_share_an_id(stranger, fails_with, caplog):
    fails_with(ValueError())
    caplog.set_level(logging.INFO, "paiju.requests")

    response = stranger.get(url("invitation", TOKEN))

    error, line = (json.loads(logs.JSONFormatter().format(each)) for each in caplog.records)
    assert error["request"] == line["request"] == response["X-Request-Id"]
    assert (line["route"], line["status"]) == ("/join/<slug:token>/", 500)


@pytest.mark.parametrize(
    ("error", "words"),
    [(OSError(28, "No space left"), "disk is full"), (OperationalError(), "not answering")],
)
def test_an_outage_is_no_crash_on_a_page_or_in_the_api(stranger, fails_with, error, words):
    fails_with(error)
    account = {"username": "a", "password": "an invented password"}

    page = stranger.get(url("invitation", TOKEN))
    answer = api(stranger, "POST", f"invitations/{TOKEN}/accept/", account)

    assert (page.status_code, words in text_of(page)) == (503, True)
    assert (answer.status_code, words in answer.json()["message"]) == (503, True)
