"""The largest tournament, from its entries to its finish, on each database as it comes.

Every step is the real command, in a transaction of its own. A table sends its totals as one
result. No step's time for a table, and no count of locks, should grow with the field.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from uuid import UUID

from django.db import connection, transaction
from django.urls import reverse

from benchmarks.scratch import DATABASES, Rows, on_both_databases
from gameplay.rules.chance import Chance

# These are confirmed one by one in each round, and the rest all at once.
SINGLY = 5


class Steps:
    """The seconds of each step each time, and the most locks that PostgreSQL held for it."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {}
        self.locks: dict[str, int] = {}

    @contextmanager
    def timing(self, name: str, times: int = 1) -> Iterator[None]:
        start = perf_counter()
        yield
        self.seconds.setdefault(name, []).append((perf_counter() - start) / times)

    @contextmanager
    def locking(self, name: str) -> Iterator[None]:
        with transaction.atomic():
            with self.timing(name):
                yield
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid()")
                    self.locks[name] = max(self.locks.get(name, 0), cursor.fetchone()[0])

    def rows(self) -> Rows:
        return [
            [name, *(f"{1000 * each[at]:,.1f}" for at in (0, -1)), str(self.locks.get(name, ""))]
            for name, each in self.seconds.items()
        ]


def measure(players: int, rounds: int) -> Rows:
    from benchmarks.sample_data import new_club, new_tournament
    from ledger.store import SYSTEM, CommandContext
    from tournaments.setup.commands import finish_tournament

    # Loading the routes is no part of any step.
    reverse("home")
    steps = Steps()
    club, people = new_club(players)
    with steps.locking("Enter the field"):
        stream = new_tournament(club, people, hands=1, stages=[{"kind": "swiss", "rounds": rounds}])
    for number in range(1, rounds + 1):
        play_round(steps, stream, number)
    with steps.locking("Finish"):
        assert finish_tournament(CommandContext(SYSTEM), stream)["fingerprint"]
    return steps.rows()


def play_round(steps: Steps, stream: UUID, number: int) -> None:
    from gameplay.matches.commands import confirm_match, record_move
    from ledger.store import SYSTEM, CommandContext
    from tournaments.rounds import commands, drawing

    ctx: Callable[[], CommandContext] = partial(CommandContext, SYSTEM)
    chance = Chance(str(number))
    with steps.timing("Draw"):
        version = drawing.draw_round(ctx(), stream, number, "bench")["version"]
    with steps.locking("Publish"):
        matches = [*map(UUID, commands.publish_round(ctx(), stream, number, version)["matches"])]
    with steps.timing("Record a result", len(matches)):
        for match in matches:
            deltas = [chance.below(21) - 10 for _ in range(3)]
            record_move(ctx(), match, {"type": "result", "deltas": [*deltas, -sum(deltas)]})
    for match in matches[:SINGLY]:
        with steps.locking("Confirm a result"):
            confirm_match(ctx(), match)
    with steps.locking("Confirm one complete table"):
        commands.confirm_complete_tables(ctx(), stream, [str(matches[SINGLY])])
    with steps.locking("Confirm the rest"):
        commands.confirm_complete_tables(ctx(), stream)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4096, help="a multiple of four, from 24")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    sizes = parser.parse_args()
    headings = ["Step", "First time, ms", "Last time, ms", "Most locks"]
    on_both_databases(headings, partial(measure, sizes.players, sizes.rounds), sizes.databases)
