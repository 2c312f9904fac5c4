"""The event streams that are open."""

import asyncio
from contextlib import aclosing

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

from paiju.server.pools import Overloaded
from paiju.server.responses import Answer, Chunks, send_head, send_part


class Streams:
    def __init__(self, most: int) -> None:
        self._most = most
        self._sending: set[asyncio.Task[None]] = set()

    async def send(
        self, answer: Answer, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        """Until the stream ends, its reader leaves, or the server stops."""
        assert not isinstance(answer.body, bytes)
        if len(self._sending) >= self._most:
            raise Overloaded
        await send_head(answer, send)
        sending = asyncio.create_task(_send_all(answer.body, send))
        watching = asyncio.create_task(_cancel_when_gone(sending, receive))
        self._sending.add(sending)
        try:
            await asyncio.wait([sending])
        finally:
            self._sending.discard(sending)
            sending.cancel()
            watching.cancel()
        if not sending.cancelled():
            sending.result()
        await send_part(b"", send, is_last=True)

    def end_all(self) -> None:
        self._most = 0
        for sending in self._sending:
            sending.cancel()


async def _send_all(chunks: Chunks, send: ASGISendCallable) -> None:
    async with aclosing(chunks):
        async for chunk in chunks:
            await send_part(chunk, send)


async def _cancel_when_gone(sending: asyncio.Task[None], receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    sending.cancel()
