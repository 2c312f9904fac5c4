"""A full hall on loopback: tables that record, phones that watch, and results being confirmed.

SQLite is behind `paiju serve`, as on a laptop, and PostgreSQL behind `paiju web`. In the scene
`api`, tables and phones use the API. In every other they use the pages, with their streams open,
and the scenes named for some long work have that going on too.
"""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median, quantiles
from time import monotonic
from typing import NamedTuple

import psutil
from django.db import connection

from benchmarks import crowd
from benchmarks.crowd import Scorer, Spectator, Times
from benchmarks.hall import LAPTOP, SERVER, Hall, open_hall, played_moves, serving
from benchmarks.long_work import LONG_WORK, Work
from benchmarks.scratch import DATABASES, Rows, on_both_databases

SCENES = ("api", "pages", *LONG_WORK)
IDLE_MOVES = 40
# Scorers share so many different matches between them.
MATCHES = 12
HEADINGS = (
    "Scene",
    "Idle move, ms",
    "Moves: p50 (5× at most)",
    "p99 (100×)",
    "Reads: p99 (100×)",
    "Slowest result, s (2)",
    "Errors",
    "Lost",
    "MiB (500)",
    "With its children",
    "Long work, s",
)


class Load(NamedTuple):
    tables: int
    phones: int
    seconds: int


class Run:
    """One scene, in a tournament of its own."""

    def __init__(self, port: int, load: Load, on_pages: bool) -> None:
        from gameplay.links.commands import table_paths
        from gameplay.models import Match
        from ledger.store import SYSTEM

        self.port, self.load, self.on_pages = port, load, on_pages
        self.hall: Hall = open_hall(1 + load.tables + load.seconds // crowd.RESULT_SECONDS)
        self.playing = self.hall.matches[: 1 + load.tables]
        links = table_paths(SYSTEM, list(Match.objects.filter(stream__in=self.playing)))
        moves = [played_moves(8, str(seed)) for seed in range(MATCHES)]
        self.idler, *self.scorers = (
            Scorer(port, self.hall, each, moves[n % MATCHES], links[each] if on_pages else None)
            for n, each in enumerate(self.playing)
        )
        self.idle, self.moves, self.reads, self.results = (Times() for _ in range(4))
        self.memory = (0, 0)

    async def play(self, work: Work | None, token: str) -> str:
        """It gives the seconds that the long work took."""
        await self._time_idle_moves()
        spectators = [Spectator(self.port, self.hall) for _ in range(self.load.phones)]
        background = [asyncio.create_task(self._watch_memory())]
        for number, scorer in enumerate(self.scorers):
            await scorer.open()
            # Tables are at every stage of a hand, and so don't all finish one together.
            for _ in range(number % 4):
                await scorer.move()
            if scorer.link:
                background.append(asyncio.create_task(crowd.listen(self.port, scorer.link)))
        for spectator in spectators if self.on_pages else ():
            background.append(asyncio.create_task(spectator.follow(self.port, self.reads)))
            await asyncio.sleep(0.003)
        await asyncio.sleep(1)
        self.reads.clear()
        start = monotonic()
        took, *_ = await asyncio.gather(
            self._timed(work, token),
            self._each(start, self.moves, [s.move for s in self.scorers], crowd.MOVE_SECONDS),
            self._each(
                start,
                self.reads,
                [] if self.on_pages else [each.poll for each in spectators],
                crowd.POLL_SECONDS,
            ),
            *self._confirming(start),
        )
        self.reads.errors += sum(task.done() for task in background)
        for task in background:
            task.cancel()
        phones: list[Scorer | Spectator] = [self.idler, *self.scorers, *spectators]
        for phone in phones:
            phone.connection.close()
        return str(took)

    def figures(self) -> list[str]:
        from ledger.models import StoredEvent

        stored = StoredEvent.objects.filter(
            stream__in=self.playing, type__in=["match.hand_begun", "match.move_made"]
        )
        idle = median(self.idle)
        moves, reads = (quantiles(t, n=100, method="inclusive") for t in (self.moves, self.reads))
        return [
            f"{1000 * idle:.1f}",
            *(f"{each / idle:.1f}×" for each in (moves[49], moves[98], reads[98])),
            f"{max(self.results):.1f}",
            str(sum(each.errors for each in (self.idle, self.moves, self.reads, self.results))),
            str(sum(each.saved for each in (self.idler, *self.scorers)) - stored.count()),
            *(str(each >> 20) for each in self.memory),
        ]

    async def _time_idle_moves(self) -> None:
        await self.idler.open()
        for _ in range(IDLE_MOVES):
            await asyncio.sleep(0.03)
            await self.idle.take(monotonic(), self.idler.move)

    async def _each(
        self,
        start: float,
        times: Times,
        users: Sequence[Callable[[], Awaitable[bool]]],
        every: int,
    ) -> None:
        async def act(place: int) -> None:
            for turn in range(self.load.seconds // every):
                await times.take(start + (turn + place / len(users)) * every, users[place])

        await asyncio.gather(*map(act, range(len(users))))

    def _confirming(self, start: float) -> list[Awaitable[None]]:
        return [
            self.results.take(
                start + turn * crowd.RESULT_SECONDS,
                partial(crowd.confirm_result, self.port, self.hall, match, 1000 + turn),
            )
            for turn, match in enumerate(self.hall.matches[len(self.playing) :])
        ]

    async def _timed(self, work: Work | None, token: str) -> str:
        if work is None:
            return ""
        start = monotonic()
        await work(self.port, token)
        return f"{monotonic() - start:.1f}"

    async def _watch_memory(self) -> None:
        server = next(each for each in psutil.Process().children() if "paiju" in each.cmdline()[:3])
        while True:
            sizes = []
            for each in (server, *server.children(recursive=True)):
                try:
                    sizes.append(each.memory_info().rss)
                except psutil.NoSuchProcess:
                    continue
            self.memory = (max(self.memory[0], *sizes), max(self.memory[1], sum(sizes)))
            await asyncio.sleep(1)


def measure(load: Load, scenes: Sequence[str]) -> Rows:
    from clubs.access.permissions import actor_of
    from clubs.models import Account
    from clubs.tokens.commands import issue_token
    from ledger.verification import verify

    administrator = Account.objects.create(username="administrator", is_administrator=True)
    token = issue_token(actor_of(administrator), "bench", "all")[1]
    rows = []
    with serving(*(LAPTOP if connection.vendor == "sqlite" else SERVER)) as port:
        for scene in scenes:
            work = LONG_WORK[scene]() if scene in LONG_WORK else None
            run = Run(port, load, on_pages=scene != "api")
            took = asyncio.run(run.play(work, token))
            rows.append([scene, *run.figures(), took])
            print(*rows[-1], file=sys.stderr)
    assert verify(lambda done, total: None).sound
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, usual in {"tables": 250, "phones": 300, "seconds": 30}.items():
        parser.add_argument(f"--{flag}", type=int, default=usual)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    given = parser.parse_args()
    load = Load(given.tables, given.phones, given.seconds)
    on_both_databases(HEADINGS, partial(measure, load, given.scenes), given.databases)
