"""Many phones in one event loop. They share the cores with the service, so they do little."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any, NamedTuple
from uuid import uuid4


class Answer(NamedTuple):
    status: int
    # By their names in lower case.
    headers: dict[str, str]
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Connection:
    """Kept open, and opened again once the server has closed it, as a browser's is."""

    def __init__(self, port: int, token: str = "") -> None:
        self._port, self._token = port, token
        self._pipes: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None, **headers: str) -> Answer:
        """A POST if it has a body, which is sent as JSON unless it is bytes."""
        reader, status, found = await self._send(path, body, headers)
        if found.get("transfer-encoding") == "chunked":
            return Answer(status, found, b"".join([each async for each in _chunks(reader)]))
        length = 0 if status == 304 else int(found.get("content-length", 0))
        return Answer(status, found, await reader.readexactly(length))

    async def versions(self, path: str) -> AsyncIterator[str]:
        """What a live page's stream announces."""
        async for data in self.events(path, "version"):
            yield json.loads(data)["version"]

    async def events(self, path: str, name: str, **headers: str) -> AsyncIterator[bytes]:
        """The data of each that has this name."""
        reader, status, _ = await self._send(path, None, headers | {"accept": "text/event-stream"})
        if status != 200:
            raise ConnectionError(f"The stream was answered with {status}.")
        async for chunk in _chunks(reader):
            if chunk.startswith(f"event: {name}".encode()):
                yield chunk.partition(b"data: ")[2]

    def close(self) -> None:
        if self._pipes:
            self._pipes[1].close()
        self._pipes = None

    async def _send(
        self, path: str, body: object, headers: dict[str, str]
    ) -> tuple[asyncio.StreamReader, int, dict[str, str]]:
        if self._pipes is None or self._pipes[0].at_eof():
            self.close()
            self._pipes = await asyncio.open_connection("127.0.0.1", self._port, limit=1 << 20)
        reader, writer = self._pipes
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        named = {"host": "127.0.0.1"}
        if self._token:
            named["authorization"] = f"Bearer {self._token}"
        if body is not None:
            named |= {"content_type": "application/json", "content_length": str(len(data))}
            named["idempotency_key"] = uuid4().hex
        lines = [f"{k.replace('_', '-')}: {v}\r\n" for k, v in (named | headers).items() if v]
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{''.join(lines)}\r\n"
        writer.write(head.encode() + (b"" if body is None else data))
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")
        found = {k.lower(): v for k, _, v in (line.partition(": ") for line in rest)}
        return reader, int(first.split()[1]), found


async def _chunks(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    while size := int(await reader.readuntil(b"\r\n"), 16):
        yield (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
