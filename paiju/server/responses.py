"""Taking an answer from Django's thread, and sending it at the visitor's own pace."""

import asyncio
import io
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing, closing
from typing import IO, NamedTuple

from asgiref.typing import ASGISendCallable
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse

from frame.jsonlines import MIB
from frame.streams import EventStream
from paiju.server.requests import Environ
from paiju.server.spools import PIECE, Spool

# A larger answer waits for a slow reader in a temporary file.
_IN_MEMORY = MIB

Chunks = AsyncGenerator[bytes, None]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | Chunks
    is_stream: bool = False
    spool: Spool | None = None

    def finish(self) -> None:
        """What the request's thread has still to do, while the answer is being sent."""
        if self.spool:
            self.spool.fill()


def ask_django(django: WSGIHandler, environ: Environ) -> Answer:
    """No thread and no database connection waits for the answer's reader."""
    response = django(environ, lambda *status_and_headers: None)  # type: ignore[arg-type]
    if isinstance(response, HttpResponse):
        with closing(response):
            return answer_of(response)
    answer = Answer(response.status_code, _headers(response), b"")
    if environ["REQUEST_METHOD"] == "HEAD":
        response.close()
        return answer
    if isinstance(response, EventStream):
        response.close()
        return answer._replace(body=response.chunks, is_stream=True)
    assert isinstance(response, StreamingHttpResponse)
    if not isinstance(response, FileResponse):
        spool = Spool(response)
        return answer._replace(body=spool.pieces(), spool=spool)
    response.block_size = PIECE
    if int(response.get("Content-Length", "0")) <= PIECE:
        with closing(response):
            return answer._replace(body=response.getvalue())
    close_old_connections()
    return answer._replace(body=_file_pieces(response))


def answer_of(response: HttpResponse) -> Answer:
    body = response.content
    # Neither may have a body, and the next answer on the connection would begin with it.
    if response.status_code in (204, 304):
        body = b""
        del response["Content-Length"]
    else:
        response["Content-Length"] = len(body)
    is_large = len(body) > _IN_MEMORY
    return Answer(response.status_code, _headers(response), _on_disk(body) if is_large else body)


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [
        (name.encode("latin-1"), value.encode("latin-1"))
        for name, value in (*response.items(), *cookies)
    ]


def _on_disk(content: bytes) -> Chunks:
    try:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        if file.write(content) == len(content):
            file.seek(0)
            return _pieces(file)
    except OSError:
        pass
    # Reading goes on while the disk is full.
    return _pieces(io.BytesIO(content))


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
