"""Pages that show what the server gave them, or that take as long as a test likes."""

import asyncio
import hashlib
import io
import threading
import time

from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path, re_path

from frame.streams import EventStream
from ledger.long_requests import may_wait
from paiju import urls

LARGE = bytes(range(256)) * 2**15
release, held, open_streams, files = threading.Event(), [], set(), []


def reset():
    for each in (release, held, open_streams, files):
        each.clear()


def echo(request):
    body = request.read()
    digest = hashlib.sha256(body).hexdigest()
    return JsonResponse({"size": len(body), "digest": digest, "headers": dict(request.headers)})


def hold(request):
    held.append(request.get_full_path())
    release.wait(30)
    return HttpResponse("released")


@may_wait
def wait_long(request):
    return hold(request)


def made_as_it_goes(request):
    def parts():
        try:
            yield b"first\n"
            while "endless" in request.GET:
                time.sleep(0.01)
                yield b"more\n"
            release.wait(30)
            raise ValueError("made to fail")
        finally:
            held.append("ended")

    return StreamingHttpResponse(parts())


def stream(request):
    async def chunks():
        open_streams.add(request)
        try:
            yield b"data: first\n\n"
            await asyncio.Event().wait()
        finally:
            open_streams.discard(request)

    return EventStream(chunks())


def file(request):
    files.append(io.BytesIO(LARGE))
    return FileResponse(files[-1])


urlpatterns = [
    re_path("^.*echo/", echo),
    re_path("^.*hold/", hold),
    path("wait-long/", wait_long),
    path("as-it-goes/", made_as_it_goes),
    path("stream/", stream),
    path("large/file/", file),
    path("large/whole/", lambda request: HttpResponse(LARGE)),
    path("large/parts/", lambda request: StreamingHttpResponse([LARGE[:9], LARGE[9:]])),
    path("unchanged/", lambda request: HttpResponse("must not be sent", status=304)),
    *urls.urlpatterns,
]
