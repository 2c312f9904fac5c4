"""People who play from home, each with the player's page open on a phone.

As in `crowd`, a move's time counts from when it was due.
"""

import asyncio
import gzip
import re
from collections.abc import Sequence
from contextlib import closing
from random import Random
from secrets import token_hex
from time import monotonic
from typing import Any
from uuid import UUID

import msgspec

from benchmarks.phones import Answer, Connection
from gameplay.rules.registry import DEFAULT_GAME

MOVE_SECONDS = 2
_PATIENCE_SECONDS = 20
# For so long the practice page shows each of the bots' moves.
_BEAT_SECONDS = 0.9
_FIRST_VIEW = re.compile(rb'<script id="first-view"[^>]*>(.*?)</script>', re.DOTALL)


class Option(msgspec.Struct):
    move: dict[str, Any] | None
    picks: list[str] | None


class Decision(msgspec.Struct):
    id: str
    choices: list[Option]


class Deal(msgspec.Struct):
    commitment: str


class Frame(msgspec.Struct):
    """What a player acts on. The drawing is received, and skipped."""

    key: str = ""
    moves: int = 0
    decision: Decision | None = None
    phase: str = ""
    deal: Deal | None = None


class _Frames(msgspec.Struct):
    frames: list[Frame]


class _FirstView(msgspec.Struct):
    frame: Frame


class Browser:
    def __init__(self, port: int, cookie: str, key: str) -> None:
        self.port, self.connection, self._turn = port, Connection(port), asyncio.Lock()
        token = token_hex(16)
        self.headers = {"cookie": f"{cookie}={key}; csrftoken={token}", "x_csrftoken": token}

    async def ask(self, path: str, body: object = None, **headers: str) -> Answer:
        async with self._turn:
            answer = await self.connection.ask(
                path, body, accept_encoding="gzip", **self.headers, **headers
            )
        is_packed = answer.headers.get("content-encoding") == "gzip"
        return answer._replace(body=gzip.decompress(answer.body)) if is_packed else answer


class Seat:
    """It does what `seat.js` does."""

    def __init__(self, browser: Browser, match: UUID) -> None:
        self.browser, self.frame, self._page = browser, Frame(), f"/matches/{match}/seat/"
        # The hands and the moves that it has seen, and the bytes that it has been sent.
        self.hands = self.moves = self.received = 0
        self._changed = asyncio.Event()

    @property
    def progress(self) -> tuple[int, int]:
        return self.hands, self.frame.moves

    async def listen(self) -> None:
        offered = ""
        with closing(Connection(self.browser.port)) as stream:
            while True:
                async for data in stream.events(self._page, "view", **self.browser.headers):
                    before, frame = self.frame, msgspec.json.decode(data, type=Frame)
                    is_new = frame.key != before.key
                    self.frame, self.hands = frame, self.hands + is_new
                    self.moves += frame.moves - (0 if is_new else before.moves)
                    self.received += len(data)
                    self._changed.set()
                    if frame.deal and frame.phase == "waiting" and offered != frame.deal.commitment:
                        offered = frame.deal.commitment
                        await self.prepare(is_ready=False)

    async def get_beyond(self, progress: tuple[int, int]) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while self.progress <= progress:
                self._changed.clear()
                await self._changed.wait()

    async def prepare(self, is_ready: bool = True) -> bool:
        assert self.frame.deal
        given = {"commitment": self.frame.deal.commitment, "contribution": token_hex(32)}
        return await self._send("ready", given | {"ready": is_ready})

    async def choose(self, decision: Decision, option: Option) -> bool:
        return await self._send("choice", {"decision": decision.id, "move": option.move})

    async def _send(self, route: str, body: object) -> bool:
        """It is too late if another seat's answer has settled the claim."""
        return (await self.browser.ask(f"/api/v1{self._page}{route}/", body)).status in (200, 409)


class Table:
    def __init__(self, seats: Sequence[Seat], chance: Random, has_pauses: bool) -> None:
        self.seats, self._chance, self._has_pauses = seats, chance, has_pauses

    async def move(self) -> bool | None:
        """Every seat that is asked answers, and then all wait to see what came of it.

        None if a deliberate pause comes first, so that there is nothing to time.
        """
        before = max(seat.progress for seat in self.seats)
        if all(seat.frame.phase == "waiting" for seat in self.seats):
            sending, is_at_once = [seat.prepare() for seat in self.seats], False
        else:
            asked = [(seat, each) for seat in self.seats if (each := seat.frame.decision)]
            chosen = [(seat, each, self._chance.choice(each.choices)) for seat, each in asked]
            sending = [seat.choose(each, option) for seat, each, option in chosen]
            is_at_once = any(option.picks for _, _, option in chosen)
        if not all(await asyncio.gather(*sending)):
            return False
        if self._has_pauses and not is_at_once:
            return None
        for seat in self.seats:
            await seat.get_beyond(before)
        return True


class Learner:
    """Practises against two `strong` bots."""

    def __init__(self, browser: Browser, chance: Random) -> None:
        self.browser, self._chance, self._frame = browser, chance, Frame()
        self._page = f"/practice/{DEFAULT_GAME.id}/"

    async def sit_down(self) -> None:
        form = b"level=strong&seats=3&option_scoring=tiers&option_win_claims_set=on"
        kind = "application/x-www-form-urlencoded"
        assert (
            await self.browser.ask(f"{self._page}setup/", form, content_type=kind)
        ).status == 302
        found = _FIRST_VIEW.search((await self.browser.ask(self._page)).body)
        assert found
        self._frame = msgspec.json.decode(found[1], type=_FirstView).frame

    async def move(self) -> int:
        """It gives the number of frames that came."""
        route = "deal"
        body: dict[str, object] = {"after": self._frame.key}
        if decision := self._frame.decision:
            move = self._chance.choice(decision.choices).move
            route, body = "choice", {"decision": decision.id, "move": move}
        # As its page does.
        while (answer := await self.browser.ask(f"{self._page}{route}/", body)).status == 503:
            await asyncio.sleep(int(answer.headers["retry-after"]))
        assert answer.status == 200, answer.body
        frames = msgspec.json.decode(answer.body, type=_Frames).frames
        self._frame = frames[-1]
        return len(frames)

    async def play(self, until: float) -> list[float]:
        """The seconds that each answer took. It chooses once its page has shown the last frame."""
        took, due = [], monotonic() + self._chance.uniform(0, MOVE_SECONDS)
        while due < until:
            await asyncio.sleep(due - monotonic())
            start, frames = monotonic(), await self.move()
            took.append(monotonic() - start)
            due = max(start + MOVE_SECONDS, monotonic() + frames * _BEAT_SECONDS)
        return took
