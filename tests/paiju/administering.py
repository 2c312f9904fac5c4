"""What an administrator does to a real installation: by its API, or in its database file."""

import base64
import json
import sqlite3
import urllib.request
from contextlib import closing

from tests import services
from tests.services import wait_for

# Not the factories' own, since they need Django set up.
PASSWORD = "an invented password"


def call(site, path, body=None, password=PASSWORD):
    credentials = base64.b64encode(f"admin:{password}".encode()).decode()
    headers = {"content-type": "application/json", "accept-language": "en"}
    if "invitations" not in path:
        headers["authorization"] = f"Basic {credentials}"
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{site.url}/api/v1/{path}", data, headers)
    with services.LOOPBACK.open(request) as response:
        return json.load(response)


def become_administrator(site):
    call(site, f"invitations/{site.token}/accept/", {"username": "admin", "password": PASSWORD})


def finished(site, job):
    def over():
        now = call(site, f"jobs/{job['id']}/")
        return now if now["state"] in ("done", "failed") else None

    return wait_for(over, "the job")


def sql(installation, *statements):
    with closing(sqlite3.connect(installation.data / "paiju.sqlite3")) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]
