"""Taking an answer from Django's thread, and sending it at the visitor's own pace."""

import asyncio
import io
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing, closing
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from asgiref.typing import ASGISendCallable
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponse, HttpResponseBase

from frame.jsonlines import MIB
from frame.streams import EventStream
from paiju.server.requests import Environ

PIECE = 64 * 1024
# A larger answer waits for a slow reader in a temporary file.
_IN_MEMORY = MIB

Chunks = AsyncGenerator[bytes, None]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | Chunks
    is_stream: bool = False


def ask_django(django: WSGIHandler, environ: Environ) -> Answer:
    """Afterwards the thread and its database connection are free, whatever is still to be sent."""
    response = django(environ, lambda *status_and_headers: None)  # type: ignore[arg-type]
    if response.streaming and environ["REQUEST_METHOD"] == "HEAD":
        response.close()
        return Answer(response.status_code, _headers(response), b"")
    if isinstance(response, FileResponse) and int(response.get("Content-Length", 0)) > PIECE:
        close_old_connections()
        response.block_size = PIECE
        return Answer(response.status_code, _headers(response), _file_pieces(response))
    with closing(response):
        return answer_of(response)


def answer_of(response: HttpResponseBase) -> Answer:
    body: bytes | Chunks
    if isinstance(response, EventStream):
        return Answer(response.status_code, _headers(response), response.chunks, is_stream=True)
    if isinstance(response, HttpResponse):
        body = response.content
        # Neither may have a body, and the next answer on the connection would begin with it.
        if response.status_code in (204, 304):
            body = b""
            del response["Content-Length"]
        else:
            response["Content-Length"] = len(body)
        if len(body) > _IN_MEMORY:
            body = _off_the_heap(body)
    else:
        body = _spooled(response)  # type: ignore[arg-type]
    return Answer(response.status_code, _headers(response), body)


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [
        (name.encode("latin-1"), value.encode("latin-1"))
        for name, value in (*response.items(), *cookies)
    ]


def _off_the_heap(content: bytes) -> bytes | Chunks:
    try:
        return _spooled([content])
    except OSError:
        # Reading goes on while the disk is full.
        return _pieces(io.BytesIO(content))


def _spooled(parts: Iterable[bytes]) -> bytes | Chunks:
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    for part in parts:
        file.write(part)
    size = file.tell()
    file.seek(0)
    if size > PIECE:
        return _pieces(file)
    with file:
        return file.read()


async def _pieces(file: IO[bytes]) -> Chunks:
    with file:
        while piece := file.read(PIECE):
            yield piece


async def _file_pieces(response: FileResponse) -> Chunks:
    try:
        for piece in response:
            yield piece
    finally:
        # Closing makes Django tidy up the thread's database connections.
        await asyncio.to_thread(response.close)


async def send_answer(answer: Answer, send: ASGISendCallable, transport: asyncio.Transport) -> None:
    await send_head(answer, send)
    if isinstance(answer.body, bytes):
        await send_part(answer.body, send, is_last=True)
        return
    async with aclosing(answer.body) as pieces:
        async for piece in pieces:
            await send_part(piece, send)
            # A fast reader must leave the other connections their turn.
            await asyncio.sleep(0)
            if transport.is_closing():
                # So that uvicorn hears of it, and takes the short answer for no fault.
                await asyncio.sleep(0)
                return
    await send_part(b"", send, is_last=True)


async def send_head(answer: Answer, send: ASGISendCallable) -> None:
    status, headers = answer.status, answer.headers
    await send(
        {"type": "http.response.start", "status": status, "headers": headers, "trailers": False}
    )


async def send_part(body: bytes, send: ASGISendCallable, is_last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not is_last})
