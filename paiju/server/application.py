"""One request's way: read on the event loop, answered on a thread, sent from the loop again."""

import asyncio
from functools import partial

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.core.handlers.wsgi import WSGIHandler

from frame.outages import outage_of
from paiju.server.pools import Overloaded, start_pools
from paiju.server.priorities import kind_of
from paiju.server.refusals import refusal
from paiju.server.requests import (
    Bodies,
    Disconnected,
    Environ,
    TooLarge,
    TooSlow,
    environ_of,
    has_body,
)
from paiju.server.responses import Answer, ask_django, send_answer
from paiju.server.streams import Streams

_CODES = {Overloaded: "busy", TooLarge: "too_large", TooSlow: "too_slow"}


class Application:
    """Django's own ASGI handler starts a thread for each request, and costs far more."""

    def __init__(self, django: WSGIHandler, most_streams: int) -> None:
        self._django = django
        self._bodies = Bodies()
        self.pools = start_pools()
        self.streams = Streams(most_streams)

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        environ, transport = environ_of(scope), scope["state"]["transport"]
        try:
            answer = await self._answer(environ, receive, transport)
            if answer.is_stream:
                await self.streams.send(answer, receive, send)
                return
        except Disconnected:
            return
        except (Overloaded, TooLarge, TooSlow) as error:
            answer = refusal(_CODES[type(error)], environ)
        except OSError as error:
            if not outage_of(error):
                raise
            answer = refusal("disk_full", environ)
        await send_answer(answer, send, transport)

    async def _answer(
        self, environ: Environ, receive: ASGIReceiveCallable, transport: asyncio.Transport
    ) -> Answer:
        pool, work = self.pools[kind_of(environ)], partial(self._ask, environ, transport)
        if not has_body(environ):
            return await pool.run(work, Answer.finish)
        async with self._bodies.read(environ, receive):
            return await pool.run(work, Answer.finish)

    def _ask(self, environ: Environ, transport: asyncio.Transport) -> Answer:
        # Nobody is left to read the page. A write that arrived whole is still carried out.
        if environ["REQUEST_METHOD"] == "GET" and transport.is_closing():
            raise Disconnected
        return ask_django(self._django, environ)
