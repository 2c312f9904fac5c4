"""uvicorn's HTTP connection, with bounds on what a slow or endless client can hold."""

import asyncio
import socket
import sys
import time
from contextlib import suppress
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Longer than the proxy keeps a connection, so that it never sends on one that is closing.
IDLE_SECONDS = 130
STALLED_SECONDS = 60
LARGEST_HEAD = 64 * 1024
_MOST_PIPELINED = 32
_SILENT_MILLISECONDS = 1000 * STALLED_SECONDS


def notice_silence(accepted: socket.socket) -> None:
    """Linux would go on sending for a quarter of an hour to a phone that has left the Wi-Fi."""
    if sys.platform == "linux":
        with suppress(OSError):
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_MILLISECONDS)


class IdleConnections:
    """Those that wait for a request, or for the rest of its head. The longest idle is first."""

    def __init__(self) -> None:
        self._since: dict[asyncio.Transport, float] = {}

    def add(self, transport: asyncio.Transport) -> None:
        self._since[transport] = time.monotonic()

    def discard(self, transport: asyncio.Transport) -> None:
        self._since.pop(transport, None)

    def close_first(self, idle_for: float) -> bool:
        """False if none has been idle for so many seconds."""
        for transport, since in self._since.items():
            if time.monotonic() - since >= idle_for:
                self.discard(transport)
                transport.abort()
                return True
            break
        return False


class Connection(HttpToolsProtocol):
    def __init__(self, idle: IdleConnections, **given: Any) -> None:
        super().__init__(**given)
        self._idle = idle
        # None while a body is arriving.
        self._head_size: int | None = 0
        self._stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {"transport": transport}
        self._idle.add(transport)
        if sys.platform == "win32":
            # asyncio has no option for its 64 KiB a connection, which is 320 MiB in a full hall.
            transport._data = bytearray(8192)  # type: ignore[attr-defined]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._idle.discard(self.transport)
        if self._stalled:
            self._stalled.cancel()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if self._head_size is not None:
            self._head_size += len(data)
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("This is not a valid HTTP request.")
            return
        if (self._head_size or 0) > LARGEST_HEAD:
            self.send_400_response("The request's address and headers are too long.")
        elif len(self.pipeline) > _MOST_PIPELINED:
            self.transport.abort()

    def _parse(self, data: bytes) -> bytes:
        """Java and curl may offer an upgrade to HTTP/2, and the parser then skips their body.

        Such a request is given back without the offer, to be parsed again.
        """
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if (method := self.parser.get_method()) == b"CONNECT":
                raise httptools.HttpParserError from None
            lines = [b"%s %s HTTP/1.1" % (method, self.url)]
            lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            return b"\r\n".join([*lines, b"", data[upgrade.args[0] :]])
        return b""

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_size = None
            self._idle.discard(self.transport)
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_size = 0
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline and not self.cycle.disconnected:
            self._idle.add(self.transport)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def drop_if_slow(self) -> None:
        if self._head_size is None or self.transport.get_write_buffer_size():
            self.transport.abort()
