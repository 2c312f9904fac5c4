"""A hall in play, for the benchmarks that go over HTTP: its tables, its server, and a phone."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from typing import NamedTuple
from uuid import UUID, uuid4

from gameplay.rules.protocol import Event
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from tools.postgresql import free_port

# What `serving` starts: a laptop's one process, or a server's two.
LAPTOP = ["paiju", "serve", "--port", "{port}"]
SERVER = ["paiju", "web"]


class Hall(NamedTuple):
    tournament: UUID
    matches: list[UUID]
    # The secret of an API token that may record.
    token: str


def open_hall(tables: int) -> Hall:
    """A public tournament of invented players, with its first round published."""
    from benchmarks.sample_data import new_club, new_tournament, publish_round
    from clubs.access.permissions import actor_of
    from clubs.accounts.roles import grant_role
    from clubs.models import Account
    from clubs.tokens.commands import issue_token
    from ledger.store import SYSTEM, CommandContext

    club, people = new_club(4 * tables)
    referee = Account.objects.create(username=f"referee-{club}")
    grant_role(CommandContext(SYSTEM), club, referee.id, "referee")
    tournament = new_tournament(club, people)
    token = issue_token(actor_of(referee), "bench", "record")[1]
    return Hall(tournament, publish_round(tournament), token)


def played_moves(hands: int, seed: str) -> list[Event]:
    """As a scorer sees them."""
    rules = rules_for(DEFAULT_GAME.id, {}, 4)
    return [
        move for hand in simulate_hands(rules, hands, seed) for move in as_observed(rules, hand)
    ]


class Phone(HTTPConnection):
    """One connection that is kept open, as a browser's is."""

    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port, timeout=60)

    def ask(self, path: str, body: object = None, **headers: str) -> HTTPResponse:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        if body is None:
            self.request("GET", path, headers=named)
        else:
            named["Content-Type"] = "application/json"
            self.request("POST", path, json.dumps(body).encode(), named)
        response = self.getresponse()
        response.read()
        return response

    def send_move(self, hall: Hall, match: UUID, move: object) -> HTTPResponse:
        return self.ask(
            f"/api/v1/matches/{match}/moves/",
            {"event": move},
            authorization=f"Bearer {hall.token}",
            idempotency_key=uuid4().hex,
        )


@contextmanager
def serving(*module_and_arguments: str) -> Iterator[int]:
    """The port of a server on the scratch installation. `{port}` in an argument is filled in."""
    port = free_port()
    command = [sys.executable, "-m", *(word.format(port=port) for word in module_and_arguments)]
    environment = {**os.environ, "PAIJU_BIND": f"127.0.0.1:{port}"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(port):
                if server.poll() is not None:
                    raise SystemExit("The server did not start.")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def _is_ready(port: int) -> bool:
    with suppress(OSError), closing(Phone(port)) as phone:
        return phone.ask("/healthz").status == 200
    return False
