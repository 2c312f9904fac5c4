"""Online tables on loopback, beside practice against `strong` bots.

Each seat follows its page's own stream. A move's time runs from when it was due until every seat
has the drawn frame that shows it.
"""

import argparse
import asyncio
import os
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from random import Random
from secrets import token_hex
from statistics import median, quantiles
from time import monotonic
from typing import NamedTuple
from uuid import UUID

import psutil
from django.db import connection
from django.test import override_settings

from benchmarks.crowd import Scorer, Times
from benchmarks.hall import LAPTOP, SERVER, Hall, open_hall, played_moves, serving
from benchmarks.players import MOVE_SECONDS, Browser, Learner, Seat, Table
from benchmarks.scratch import DATABASES, Rows, on_both_databases
from gameplay.rules.registry import DEFAULT_GAME

# By the pace of the deliberate pauses.
SCENES = {"unpaused": 0, "paused": 1}
SEATS = 3
IDLE_MOVES = 60
# About a hand's.
MOST_ANSWERS_AHEAD = 24
HEADINGS = (
    "Scene",
    "Moves a second",
    "Timed",
    "p50, ms",
    "p99",
    "Idle move in a hall, ms",
    "p50 (10× at most)",
    "p99 (100×)",
    "Idle move online, ms",
    "p50",
    "p99",
    "Errors",
    "Web processes: share of a core",
    "KiB a second to a phone",
    "Practice: answers a second",
    "Their p50, s",
)

# Each table's match, with its devices' keys.
Opened = dict[UUID, list[str]]


class Load(NamedTuple):
    tables: int
    learners: int
    seconds: int


class Idle(NamedTuple):
    """The median seconds of a move on a server that has nothing else to do."""

    # A scorer's, sent to the API and answered, as in `benchmarks.load`.
    in_a_hall: float
    online: float


def open_tables(count: int) -> Opened:
    """They are at every stage of a hand, and so don't all finish one together."""
    from msgspec.structs import replace

    from benchmarks.sample_data import new_club
    from clubs.access.authentication import hash_secret
    from gameplay.club_tables.commands import table_opened
    from gameplay.club_tables.suggestions import Scoring
    from gameplay.events import Online
    from gameplay.online.regulations import SECONDS
    from gameplay.online.seat_links import first_links, open_link
    from ledger.store import SYSTEM, CommandContext, Ledger, execute

    def open_table(people: list[UUID], ledger: Ledger) -> None:
        match, fact = ledger.new_stream(), table_opened(club, DEFAULT_GAME, scoring, people, False)
        ledger.append(match, replace(fact, online=Online(max(SECONDS), [""] * SEATS, 0)))
        opened[match] = [token_hex(16) for _ in people]
        links = first_links(club, match, people)
        for person, key in zip(people, opened[match], strict=True):
            open_link(links[person].token, hash_secret(key))

    (club, members), scoring = new_club(SEATS * count), Scoring({}, "", 50)
    opened: Opened = {}
    with override_settings(TABLE_PACE=0):
        for start in range(0, len(members), SEATS):
            people = members[start : start + SEATS]
            execute(CommandContext(SYSTEM), club, "open", partial(open_table, people))
        for number, (match, keys) in enumerate(opened.items()):
            _play_ahead(match, [*map(hash_secret, keys)], number % MOST_ANSWERS_AHEAD)
    return opened


def _play_ahead(match: UUID, devices: Sequence[str], answers: int) -> None:
    from gameplay.online import commands, storage
    from gameplay.online.seat_links import seat_of
    from gameplay.rules.fair_deals import commitment_to
    from ledger.store import new_key

    seats, chance = [seat_of(device, match) for device in devices], Random(answers)
    for _ in range(1 + answers):
        snapshot = storage.snapshot_of(match)
        assert snapshot
        if (state := snapshot.table).hand:
            seated = next(each for each in seats if state.seats[each.seat].is_asked)
            move = chance.choice(state.seats[seated.seat].choices)
            commands.choose(new_key(), seated, state.decision, move)
        else:
            for seated in seats:
                commands.prepare(new_key(), seated, commitment_to(state.secret), "", True)


@contextmanager
def _serving(pace: int) -> Iterator[int]:
    os.environ["PAIJU_TABLE_PACE"] = str(pace)
    with serving(*(LAPTOP if connection.vendor == "sqlite" else SERVER)) as port:
        yield port


@asynccontextmanager
async def _seated(port: int, opened: Opened, has_pauses: bool) -> AsyncIterator[list[Table]]:
    from gameplay.online.devices import COOKIE

    tables = []
    async with asyncio.TaskGroup() as group:
        streams = []
        for number, (match, keys) in enumerate(opened.items()):
            seats = [Seat(Browser(port, COOKIE, key), match) for key in keys]
            streams += [group.create_task(seat.listen()) for seat in seats]
            for seat in seats:
                await seat.get_beyond((0, 0))
            tables.append(Table(seats, Random(number), has_pauses))
        yield tables
        for stream in streams:
            stream.cancel()
    for seat in (seat for table in tables for seat in table.seats):
        seat.browser.connection.close()


async def _take(times: Times, due: float, table: Table) -> None:
    await asyncio.sleep(due - monotonic())
    went_well: bool | None = False
    try:
        went_well = await table.move()
    except (OSError, asyncio.IncompleteReadError) as error:
        print(repr(error), file=sys.stderr)
    if went_well is not None:
        times.append(monotonic() - due)
        times.errors += not went_well


async def time_idle_moves(port: int, hall: Hall, opened: Opened) -> Idle:
    scorer = Scorer(port, hall, hall.matches[0], played_moves(8, "0"), None)
    in_a_hall, online = Times(), Times()
    for _ in range(IDLE_MOVES):
        await asyncio.sleep(0.03)
        await in_a_hall.take(monotonic(), scorer.move)
    scorer.connection.close()
    async with _seated(port, opened, has_pauses=False) as (table,):
        for _ in range(IDLE_MOVES):
            await asyncio.sleep(0.03)
            await _take(online, monotonic(), table)
    assert not in_a_hall.errors + online.errors
    return Idle(median(in_a_hall), median(online))


async def play(port: int, load: Load, opened: Opened, has_pauses: bool, idle: Idle) -> list[str]:
    from gameplay.practice.cookies import KEY

    learners = [Learner(Browser(port, KEY, token_hex(16)), Random(n)) for n in range(load.learners)]
    for learner in learners:
        await learner.sit_down()
    times, chance = Times(), Random(0)

    async def keep_moving(table: Table, due: float) -> None:
        while due < start + load.seconds:
            earlier = table.seats[0].moves
            await _take(times, due, table)
            # With no pauses, the server's draws come at once with the answer that leads to them.
            due += MOVE_SECONDS * (1 if has_pauses else max(table.seats[0].moves - earlier, 1))

    async with _seated(port, opened, has_pauses) as tables:

        def counts() -> list[float]:
            seats = [table.seats[0] for table in tables]
            moves, received = sum(s.moves for s in seats), sum(s.received for s in seats)
            return [monotonic(), moves, _processor_seconds(), received / len(seats) / 1024]

        await asyncio.sleep(1)
        before = start, *_ = counts()
        practice = asyncio.gather(*(each.play(start + load.seconds) for each in learners))
        await asyncio.gather(
            *(keep_moving(table, start + chance.uniform(0, MOVE_SECONDS)) for table in tables)
        )
        seconds, *counted = (late - early for early, late in zip(before, counts(), strict=True))
        answers = [took for each in await practice for took in each]
    for learner in learners:
        learner.browser.connection.close()
    moves, share, received = (each / seconds for each in counted)
    cuts = quantiles(times, n=100, method="inclusive")
    figures = [f"{moves:.0f}", str(len(times)), *(f"{1000 * cuts[n]:.0f}" for n in (49, 98))]
    for unit in idle:
        figures += [f"{1000 * unit:.1f}", *(f"{cuts[n] / unit:.1f}×" for n in (49, 98))]
    figures += [str(times.errors), f"{share:.0%}", f"{received:.1f}"]
    return [*figures, f"{len(answers) / seconds:.1f}", f"{median(answers or [0]):.2f}"]


def _processor_seconds() -> float:
    """Without the children in which bots think."""
    server = next(each for each in psutil.Process().children() if "paiju" in each.cmdline()[:3])
    webs = [each for each in server.children() if "--multiprocessing-fork" in each.cmdline()]
    return float(sum(sum(each.cpu_times()[:2]) for each in (server, *webs)))


def measure(load: Load, scenes: Sequence[str]) -> Rows:
    from ledger.verification import verify

    hall, alone = open_hall(1), open_tables(1)
    with _serving(pace=0) as port:
        idle = asyncio.run(time_idle_moves(port, hall, alone))
    rows, opened = [], open_tables(load.tables)
    # In this order, since pauses may leave a table with nobody to answer.
    for scene in (each for each in SCENES if each in scenes):
        with _serving(SCENES[scene]) as port:
            rows.append([scene, *asyncio.run(play(port, load, opened, SCENES[scene] > 0, idle))])
    assert verify(lambda done, total: None).sound
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, usual in {"tables": 100, "learners": 20, "seconds": 30}.items():
        parser.add_argument(f"--{flag}", type=int, default=usual)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    given = parser.parse_args()
    load = Load(given.tables, given.learners, given.seconds)
    on_both_databases(HEADINGS, partial(measure, load, given.scenes), given.databases)
