"""A hall's scorers, spectators and referee, each on a phone of their own.

A request's time counts from when it was due, so a server that falls behind can't hide that by
slowing its clients.
"""

import asyncio
import gzip
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from time import monotonic
from typing import Any
from uuid import UUID, uuid4

from benchmarks.hall import Hall
from benchmarks.phones import Connection
from gameplay.rules.protocol import Event

MOVE_SECONDS = 3
POLL_SECONDS = 5
RESULT_SECONDS = 2
# An onlooker's page fetches no more often.
REFRESH_SECONDS = 1
_BROKEN = (OSError, asyncio.IncompleteReadError)


class Times(list[float]):
    """The seconds that requests of one kind took, and how many went wrong."""

    errors = 0

    async def take(self, due: float, request: Callable[[], Awaitable[bool]]) -> None:
        await asyncio.sleep(due - monotonic())
        went_well = False
        with suppress(*_BROKEN):
            went_well = await request()
        self.append(monotonic() - due)
        self.errors += not went_well


class Scorer:
    """Sends each move to the API, or with the table's link as a tap on its live page."""

    def __init__(
        self, port: int, hall: Hall, match: UUID, moves: Sequence[Event], link: str | None
    ) -> None:
        self.connection = Connection(port, "" if link else hall.token)
        self.link, self.saved = link, 0
        self._match, self._moves, self._position = match, iter(moves), ""

    async def open(self) -> None:
        if self.link:
            page = await self.connection.ask(f"{self.link}taps/")
            self._position = page.json()["state"]["position"]

    async def move(self) -> bool:
        from gameplay.scorer.forms import as_fields

        move = next(self._moves)
        if self.link is None:
            path = f"/api/v1/matches/{self._match}/moves/"
            saved = (await self.connection.ask(path, {"event": move})).status == 201
        else:
            tap = {"key": uuid4().hex, "type": move["type"], "fields": as_fields(move)}
            body = {"position": self._position, "taps": [tap]}
            answer = await self.connection.ask(f"{self.link}taps/", body)
            taken = answer.json() if answer.status == 200 else {}
            self._position, saved = taken.get("position", ""), taken.get("saved") == 1
        self.saved += saved
        return saved


class Spectator:
    """Polls the API's leaderboard, or keeps its page open."""

    def __init__(self, port: int, hall: Hall) -> None:
        self.connection = Connection(port)
        self.page = f"/tournaments/{hall.tournament}/leaderboard/"
        self._etag = self._version = ""

    async def poll(self) -> bool:
        answer = await self.connection.ask(
            f"/api/v1{self.page}", if_none_match=self._etag, accept_encoding="gzip"
        )
        self._etag = answer.headers.get("etag", "")
        return answer.status in (200, 304)

    async def follow(self, port: int, times: Times) -> None:
        not_before = 0.0
        with closing(Connection(port)) as stream:
            async for version in stream.versions(self.page):
                if self._version and version != self._version:
                    due = max(monotonic(), not_before)
                    not_before = due + REFRESH_SECONDS
                    await times.take(due, self._refresh)
                self._version = self._version or version

    async def _refresh(self) -> bool:
        answer = await self.connection.ask(self.page, paiju_refresh="1", accept_encoding="gzip")
        self._version = answer.headers.get("paiju-version", "")
        return answer.status == 200


async def listen(port: int, page: str) -> None:
    """A scorer's stream. It tells only of the scorer's own taps, so nothing is fetched."""
    with closing(Connection(port)) as stream:
        async for _ in stream.versions(page):
            pass


async def confirm_result(port: int, hall: Hall, match: UUID, points: int) -> bool:
    """Enter a result and confirm it, then wait until a stranger's leaderboard has it."""
    path, result = f"/api/v1/matches/{match}/", [points, -points, 0, 0]
    with closing(Connection(port, hall.token)) as desk, closing(Connection(port)) as phone:
        entered = await desk.ask(f"{path}moves/", {"event": {"type": "result", "deltas": result}})
        confirmed = await desk.ask(f"{path}confirm/", {})
        if (entered.status, confirmed.status) != (201, 200):
            return False
        board = f"/api/v1/tournaments/{hall.tournament}/leaderboard/"
        while (answer := await phone.ask(board, accept_encoding="gzip")).status == 200:
            rows: list[dict[str, Any]] = json.loads(gzip.decompress(answer.body))
            if any(row["best_match"] == points for row in rows):
                return True
            await asyncio.sleep(0.1)
    return False
