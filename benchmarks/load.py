"""Tables that each send a move every 3 s, while phones poll the standings, on loopback.

SQLite is behind `paiju serve`, as on a laptop, and PostgreSQL behind `paiju web`. A request's time
counts from when it was due, so a server that falls behind can't hide it by slowing its clients.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPException
from statistics import quantiles
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from benchmarks.hall import LAPTOP, SERVER, Hall, Phone, open_hall, played_moves, serving
from benchmarks.scratch import Rows, on_both_databases

MOVE_SECONDS = 3
IDLE_REQUESTS = 100

# Makes a request each time it is advanced, and says whether it was answered well.
User = Callable[[Phone], Iterator[bool]]


class Sample(NamedTuple):
    seconds: float
    ok: bool


def table(hall: Hall, match: UUID, requests: int) -> User:
    moves = played_moves(requests // 4 + 1, str(hall.matches.index(match)))
    return lambda phone: (phone.send_move(hall, match, move).status == 201 for move in moves)


def spectator(hall: Hall, phone: Phone) -> Iterator[bool]:
    """Polls as the standings page does."""
    path, etag = f"/tournaments/{hall.tournament}/leaderboard/", ""
    while True:
        response = phone.ask(path, hx_request="true", hx_target="board", if_none_match=etag)
        etag = response.headers.get("ETag", "")
        yield response.status in (200, 304)


def act(port: int, user: User, times: Iterable[float]) -> list[Sample]:
    samples = []
    with closing(Phone(port)) as phone:
        requests = user(phone)
        for due in times:
            time.sleep(max(due - time.monotonic(), 0))
            try:
                ok = next(requests, False)
            except (OSError, HTTPException):
                ok = False
            samples.append(Sample(time.monotonic() - due, ok))
    return samples


def measure(tables: int, phones: int, seconds: int, poll_seconds: int) -> Rows:
    from ledger.models import StoredEvent
    from ledger.verification import verify

    hall = open_hall(tables + 1)
    spare, *matches = hall.matches
    scorers = [table(hall, match, seconds // MOVE_SECONDS) for match in matches]
    watcher: User = partial(spectator, hall)
    with serving(*(LAPTOP if connection.vendor == "sqlite" else SERVER)) as port:
        idle_moves = act(port, table(hall, spare, IDLE_REQUESTS), _one_at_a_time())
        idle_polls = act(port, watcher, _one_at_a_time())
        with ThreadPoolExecutor(tables + phones) as pool:
            crowds = [
                [
                    pool.submit(act, port, user, _times(n / len(users), every, seconds // every))
                    for n, user in enumerate(users)
                ]
                for users, every in ((scorers, MOVE_SECONDS), ([watcher] * phones, poll_seconds))
            ]
    moves, polls = ([s for user in crowd for s in user.result()] for crowd in crowds)
    stored = StoredEvent.objects.filter(
        stream__in=matches, type__in=["match.hand_begun", "match.move_made"]
    )
    lost = sum(sample.ok for sample in moves) - stored.count()
    assert verify(lambda done, total: None).sound
    return [
        ["A move", *_figures(moves, idle_moves), str(lost)],
        ["A poll", *_figures(polls, idle_polls), ""],
    ]


def _one_at_a_time() -> Iterator[float]:
    """Each is due after the one before was answered, so that an idle server has no queue."""
    return (time.monotonic() + 0.1 for _ in range(IDLE_REQUESTS))


def _times(phase: float, every: float, count: int) -> list[float]:
    start = time.monotonic() + 1
    return [start + (turn + phase) * every for turn in range(count)]


def _figures(loaded: list[Sample], idle: list[Sample]) -> list[str]:
    cuts = [
        quantiles([s.seconds for s in each], n=100, method="inclusive") for each in (idle, loaded)
    ]
    times = [f"{1000 * each[percent - 1]:,.0f}" for each in cuts for percent in (50, 99)]
    return [f"{len(loaded):,}", *times, str(sum(not s.ok for s in idle + loaded))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, usual in {"tables": 250, "phones": 300, "seconds": 120, "poll-seconds": 5}.items():
        parser.add_argument(f"--{flag}", type=int, default=usual)
    on_both_databases(
        ["Request", "Sent", "Idle p50, ms", "Idle p99", "p50", "p99", "Errors", "Lost"],
        partial(measure, **vars(parser.parse_args())),
    )
