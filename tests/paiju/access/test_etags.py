"""Every read that the public may make has an ETag, and asking again costs next to nothing."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client

from clubs.members.commands import set_public
from frame import uptime
from ledger.store import SYSTEM
from tests.paiju.access.rules import RULES
from tournaments.archive.importing import publish_import

NOT_KEPT = {
    "/healthz": "it is there to try the database",
    "/robots.txt": "a few fixed lines",
    "/language/": "it only redirects",
    "/matches/<match_id>/replay/": "it only redirects",
    "/sign-in/": "a form",
    "/replay/": "a form",
    "/replay/hand/": "a form",
    "/tournaments/<tournament_id>/hands.<kind>": "it is sent while it is being made",
    "/api/v1/tournaments/<tournament_id>/hands.<kind>": "it is sent while it is being made",
    "/tournaments/<tournament_id>/sign-up/": "a form, with a key of its own",
    "/tournaments/<tournament_id>/team/sign-up/": "a form, drawn anew each time",
    "/tournaments/<tournament_id>/day/<number>/certificate/": "before the finish, a redirect",
    **dict.fromkeys(
        (rule.route for rule in RULES if rule.route.startswith("/practice/")),
        "each browser has a table of its own",
    ),
    "/matches/<match_id>/watch/": "a table's view has the time of day, and goes on as a stream",
    "/api/v1/matches/<match_id>/watch/": "the same",
    "/scorer-worker.js": "browsers compare it themselves",
    "/api/v1/docs/": "a library's page around the schema",
}
PUBLIC = [
    rule
    for rule in RULES
    if rule.method == "GET"
    and (rule.who in ("anyone", "reader") or "/players/<person_id>/" in rule.route)
    and rule.route not in NOT_KEPT
]
MOST_STATEMENTS = 8


@contextmanager
def statements():
    """All of them: Django's own log misses those of `ledger.sql`."""
    run = []
    connection.connection.set_trace_callback(run.append)
    yield run
    connection.connection.set_trace_callback(None)


def test_every_public_read_answers_304_without_being_worked_out(site, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("it counts SQLite's statements")
    # A page with a running clock is another page each second.
    now = uptime.seconds()
    monkeypatch.setattr(uptime, "seconds", lambda: now)
    scene, stranger, found = site.scene, Client(), []
    scene.amend(public=True)
    set_public(SYSTEM, scene.club.id, scene.ids["person_id"], True)
    finished = scene.ids_for(next(r for r in RULES if "/archives/<" in r.route))["tournament_id"]
    site.client.cookies.clear()
    publish_import(SYSTEM, finished, True)
    for rule in PUBLIC:
        ids = {"tournament_id": finished} if "/archive/" in rule.route else {}
        address = scene.address_of(rule, **ids)
        query = {"format": "json"} if "/schema/" in address else {"q": "1"}
        first = stranger.get(address, query)
        first.getvalue()
        if "ETag" not in first:
            found.append(f"{rule} answers {first.status_code} with no ETag")
            continue
        with statements() as run:
            again = stranger.get(address, query, headers={"if-none-match": first["ETag"]})
        if again.status_code != 304 or again.templates or len(run) > MOST_STATEMENTS:
            found.append(f"{rule} answers {again.status_code} after {len(run)} statements")

    assert not found, "\n".join(found)
    assert len(PUBLIC) > 40
