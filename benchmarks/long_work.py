"""What an organizer or a crowd may start while a hall plays. Each gives what it then awaits."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from typing import Any
from uuid import UUID

from benchmarks.phones import Answer, Connection
from benchmarks.scratch import scratch_installation

PLAYERS = 1000
MEMBERS = 20_000
DOWNLOADS = 24

# From the server's port and the administrator's token.
Work = Callable[[int, str], Coroutine[Any, Any, None]]


def backup() -> Work:
    async def run(port: int, token: str) -> None:
        job = await _ask(port, token, "/api/v1/backups/", {})
        await _job_ends(port, token, f"/api/v1/jobs/{job.json()['id']}/")

    return run


def draw() -> Work:
    from benchmarks.sample_data import new_tournament

    stages = [{"kind": "schedule", "rounds": 7}]
    path = f"/api/v1/tournaments/{new_tournament(*_own_club(PLAYERS), stages=stages)}/"

    async def run(port: int, token: str) -> None:
        started = await _ask(port, token, f"{path}draft/", {"number": 1, "seed": "bench"})
        if started.status == 202:
            await _job_ends(port, token, f"{path}jobs/{started.json()['id']}/")

    return run


def members() -> Work:
    path = f"/api/v1/clubs/{_own_club()[0]}/members/import/"
    names = ("王" + chr(0x6700 + n // 150) + chr(0x6C40 + n % 150) for n in range(MEMBERS))
    text = "\n".join(["姓名,单位", *(f"{name},合江" for name in names)])

    async def run(port: int, token: str) -> None:
        assert (await _ask(port, token, path, {"text": text})).json()["added"] == MEMBERS

    return run


def archive() -> Work:
    data = _festival()[1]

    async def run(port: int, token: str) -> None:
        await _ask(port, token, "/api/v1/archives/", data, content_type="application/zip")

    return run


def downloads() -> Work:
    """Of the imported festival, whose archive nobody has asked for yet."""
    from ledger.store import SYSTEM
    from tournaments.archive.format import Archive
    from tournaments.archive.importing import import_archive, publish_import

    tournament, data = _festival()
    import_archive(SYSTEM, Archive(data))
    publish_import(SYSTEM, UUID(tournament), True)

    async def run(port: int, token: str) -> None:
        path = f"/api/v1/tournaments/{tournament}/archive/"
        await asyncio.gather(*(_ask(port, "", path) for _ in range(DOWNLOADS)))

    return run


LONG_WORK = {each.__name__: each for each in (backup, draw, members, archive, downloads)}


def _own_club(members: int = 0) -> tuple[UUID, list[UUID]]:
    from benchmarks.sample_data import new_club
    from clubs.accounts.roles import grant_role
    from clubs.models import Account
    from ledger.store import SYSTEM, CommandContext

    club, people = new_club(members)
    grant_role(CommandContext(SYSTEM), club, Account.objects.get(is_administrator=True).id, "owner")
    return club, people


async def _ask(port: int, token: str, path: str, body: object = None, **headers: str) -> Answer:
    with closing(Connection(port, token)) as connection:
        answer = await connection.ask(path, body, **headers)
    assert answer.status < 300, (path, answer.status, answer.body[:500])
    return answer


async def _job_ends(port: int, token: str, path: str) -> None:
    while (state := (await _ask(port, token, path)).json()["state"]) in ("queued", "running"):
        await asyncio.sleep(0.5)
    assert state == "done", (path, state)


@cache
def _festival() -> tuple[str, bytes]:
    """A finished tournament of another installation: its id, and its archive."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_finished_elsewhere).result()


def _finished_elsewhere() -> tuple[str, bytes]:
    os.environ["DATABASE_URL"] = ""
    with scratch_installation():
        from benchmarks.standings import played
        from ledger.store import SYSTEM, CommandContext
        from tournaments.archive.exporting import export_archive
        from tournaments.setup.commands import finish_tournament

        tournament = played(PLAYERS)
        finish_tournament(CommandContext(SYSTEM), tournament)
        return str(tournament), export_archive(SYSTEM, tournament)
