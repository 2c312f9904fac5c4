"""Listening to a change feed as the server's event loop would, without a server."""

import asyncio
import json
import queue
import threading
from contextlib import contextmanager

PATIENCE = 10


class Heard:
    def __init__(self):
        self.events = queue.Queue()

    def next(self):
        """A version, "denied", or None once the stream has ended."""
        chunk = self.events.get(timeout=PATIENCE)
        if chunk is None:
            return None
        name, data = (line.partition(": ")[2] for line in chunk.decode().strip().splitlines())
        return json.loads(data)["version"] if name == "version" else name


@contextmanager
def listening(client, address, **headers):
    """The test must really commit, since the feed reads on a thread of its own."""
    response = client.get(address, headers={"accept": "text/event-stream", **headers})
    assert response["Content-Type"] == "text/event-stream", response.content
    heard, loop = Heard(), asyncio.new_event_loop()

    async def read():
        async for chunk in response.chunks:
            heard.events.put(chunk)
        heard.events.put(None)

    task = loop.create_task(read())
    thread = threading.Thread(target=lambda: loop.run_until_complete(asyncio.wait([task])))
    thread.start()
    try:
        heard.first = heard.next()
        yield heard
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()
        loop.close()


def wait_for_the_watcher():
    """Its thread has a connection to the test's database, and ends with the last stream."""
    for thread in threading.enumerate():
        if thread.name == "feed":
            thread.join(PATIENCE)
