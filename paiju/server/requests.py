"""Reading a request on the event loop. Django gets it only when all of it has come."""

import asyncio
import io
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import unquote_to_bytes

from asgiref.typing import ASGIReceiveCallable, HTTPScope

from frame.jsonlines import MIB
from paiju.server.pools import Overloaded

Environ = dict[str, Any]

# Well above any upload, so that the page, and not the server, is what refuses a large file.
LARGEST_BODY = 64 * MIB
# A larger body is kept in a temporary file.
IN_MEMORY = 32 * 1024
MOST_ON_DISK = 1024 * MIB
SILENT_SECONDS = 60
_SLOWEST_BYTES_A_SECOND = 2048


class TooLarge(Exception):
    pass


class TooSlow(Exception):
    pass


class Disconnected(Exception):
    pass


def environ_of(scope: HTTPScope) -> Environ:
    host, port = scope["server"] or ("", 0)
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        if b"_" in name:
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        if key in environ:
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    return environ


def has_body(environ: Environ) -> bool:
    return "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ


class Bodies:
    """The bodies that are arriving or being answered, which share a limited room on the disk."""

    def __init__(self) -> None:
        self._on_disk = 0

    @asynccontextmanager
    async def read(self, environ: Environ, receive: ASGIReceiveCallable) -> AsyncIterator[None]:
        """Put the body into `environ`, with its length, however it was sent."""
        if int(environ.get("CONTENT_LENGTH", 0)) > LARGEST_BODY:
            raise TooLarge
        clock = asyncio.get_running_loop().time
        start, size, counted, has_more = clock(), 0, 0, True
        try:
            with SpooledTemporaryFile(IN_MEMORY) as file:
                while has_more:
                    due = min(clock(), start + size / _SLOWEST_BYTES_A_SECOND) + SILENT_SECONDS
                    part, has_more = await _next_part(receive, due)
                    size += len(part)
                    if size > LARGEST_BODY:
                        raise TooLarge
                    if size > IN_MEMORY:
                        self._on_disk, counted = self._on_disk + size - counted, size
                        if self._on_disk > MOST_ON_DISK:
                            raise Overloaded
                    file.write(part)
                file.seek(0)
                environ.pop("HTTP_TRANSFER_ENCODING", None)
                environ.update({"wsgi.input": file, "CONTENT_LENGTH": str(size)})
                yield
        finally:
            self._on_disk -= counted


async def _next_part(receive: ASGIReceiveCallable, due: float) -> tuple[bytes, bool]:
    try:
        async with asyncio.timeout_at(due):
            message = await receive()
    except TimeoutError:
        raise TooSlow from None
    if message["type"] != "http.request":
        raise Disconnected
    return message["body"], message["more_body"]
