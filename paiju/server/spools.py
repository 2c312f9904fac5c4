"""A download that is made as it goes: written at its thread's pace, and read at its reader's."""

import asyncio
import io
import threading
from collections.abc import AsyncGenerator
from contextlib import closing
from tempfile import SpooledTemporaryFile

from django.http import StreamingHttpResponse

PIECE = 64 * 1024


class Spool:
    def __init__(self, response: StreamingHttpResponse) -> None:
        self._response = response
        self._file = SpooledTemporaryFile(PIECE)  # noqa: SIM115
        self._lock = threading.Lock()
        self._is_filled = False
        self._error: Exception | None = None

    def fill(self) -> None:
        """On the request's own thread, whose database connection the response may be using."""
        try:
            with closing(self._response):
                for part in self._response:
                    with self._lock:
                        if self._file.closed:
                            return
                        self._file.seek(0, io.SEEK_END)
                        self._file.write(part)
        except Exception as error:
            self._error = error
        finally:
            self._is_filled = True

    async def pieces(self) -> AsyncGenerator[bytes, None]:
        sent = 0
        try:
            while True:
                is_filled = self._is_filled
                with self._lock:
                    self._file.seek(sent)
                    piece = self._file.read(PIECE)
                if not piece and is_filled:
                    break
                # Even an empty one, so that the sender notices a reader who has left.
                yield piece
                sent += len(piece)
                if len(piece) < PIECE and not is_filled:
                    await asyncio.sleep(0.05)
        finally:
            with self._lock:
                self._file.close()
        # The connection is then broken off, so that a part does not pass for the whole.
        if self._error:
            raise self._error
