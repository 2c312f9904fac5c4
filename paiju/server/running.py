"""One process of the server, from its first connection to its last."""

import asyncio
import gc
import multiprocessing
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver

from paiju.server import connections
from paiju.server.application import Application
from paiju.server.listening import make_room_for_connections

STOP_SECONDS = 15
# A move lets go of Python's lock at each query, and waits this long for it behind a long page.
# Windows can't wait for less than a millisecond.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002
_NEW_OBJECTS_A_COLLECTION = 10_000
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# Windows' errors for a connection that broke off: unexpected, gone, aborted, reset.
_BROKEN_OFF = {59, 64, 1236, 10053, 10054}


def prepare(django: WSGIHandler, listener: socket.socket) -> "Server":
    """Tune this process for serving."""
    server = Server(django, listener, make_room_for_connections())
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Load every view now. What is loaded stays, so the garbage collector need not search it.
    get_resolver().reverse_dict  # noqa: B018
    gc.collect()
    gc.freeze()
    # The caches hold many small objects, and little is left in cycles.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Nor need it search the caches so often: every move waits while it does.
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
    return server


class Server(uvicorn.Server):
    """It accepts connections itself.

    asyncio would take any number of them, and on Windows it stops listening for good if one
    breaks off while it is being accepted.
    """

    def __init__(self, django: WSGIHandler, listener: socket.socket, most_connections: int) -> None:
        self._listener, self._most_connections = listener, most_connections
        # Streams leave room for moves.
        self._application = Application(django, most_streams=most_connections * 4 // 5)
        self._idle = connections.IdleConnections()
        config = uvicorn.Config(
            self._application,
            interface="asgi3",
            # On Windows this is the loop that uses no select(), which takes only 512 sockets.
            loop="asyncio" if sys.platform == "win32" else "uvloop",
            http="httptools",
            ws="none",
            lifespan="off",
            workers=1,
            log_config=None,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=connections.IDLE_SECONDS,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        super().__init__(config)

    def run_until_stopped(self, on_stop: Callable[[], None] = lambda: None) -> None:
        """Ctrl+C or SIGTERM stops it. `on_stop` is called once it no longer listens."""
        self._on_stop = on_stop
        self.run(sockets=[])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        asyncio.get_running_loop().set_exception_handler(_log_unless_broken_off)
        self._accepting = asyncio.create_task(self._accept())

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        self._listener.setblocking(False)
        while True:
            try:
                accepted, _ = await loop.sock_accept(self._listener)
                connections.notice_silence(accepted)
                await self._make_room()
                await loop.connect_accepted_socket(self._connection, accepted)
            except OSError:
                await asyncio.sleep(0.01)

    async def _make_room(self) -> None:
        while len(self.server_state.connections) >= self._most_connections:
            # A browser opens another when it needs one.
            await asyncio.sleep(0 if self._idle.close_first(idle_for=1) else 0.05)

    def _connection(self) -> connections.Connection:
        return connections.Connection(
            self._idle, config=self.config, server_state=self.server_state, app_state={}
        )

    async def on_tick(self, counter: int) -> bool:
        while self._idle.close_first(idle_for=connections.IDLE_SECONDS):
            pass
        supervisor = multiprocessing.parent_process()
        if supervisor and counter % 10 == 0 and not supervisor.is_alive():
            return True
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again, before the caller has tidied up."""
        self.force_exit, self.should_exit = self.should_exit and sig == signal.SIGINT, True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests that have arrived are answered. Slow senders and readers are not waited for."""
        self._accepting.cancel()
        with suppress(asyncio.CancelledError):
            await self._accepting
        self._listener.close()
        self._on_stop()
        self._application.streams.end_all()
        hurrying = asyncio.create_task(self._drop_the_slow())
        await super().shutdown(sockets)
        hurrying.cancel()
        for pool in self._application.pools.values():
            pool.close()

    async def _drop_the_slow(self) -> None:
        while True:
            await asyncio.sleep(1)
            for connection in list(self.server_state.connections):
                if isinstance(connection, connections.Connection):
                    connection.drop_if_slow()


def _log_unless_broken_off(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio would print a traceback for each phone that leaves the Wi-Fi."""
    if getattr(context.get("exception"), "winerror", None) not in _BROKEN_OFF:
        loop.default_exception_handler(context)
