"""A response that stays open, and holds no thread meanwhile."""

from collections.abc import AsyncGenerator

from django.http import StreamingHttpResponse


class EventStream(StreamingHttpResponse):
    """An ordinary view checks who is asking, and returns this.

    The server runs `chunks` on its event loop, which serves every connection: so `chunks` must
    never block, nor use the database. It is cancelled when the visitor leaves or the server stops.
    It may never be started at all, so it takes what it needs inside its own `try`.
    """

    def __init__(self, chunks: AsyncGenerator[bytes, None]) -> None:
        # The second tells nginx not to hold the events back. Caddy goes by the type.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        super().__init__(chunks, content_type="text/event-stream", headers=headers)
        self.chunks = chunks
