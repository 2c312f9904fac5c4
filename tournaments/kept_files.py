"""A finished tournament's files are made once, and kept in the data folder.

A kept file is named by a digest of all that it was made from. So it is found no more after a
correction, a rename, an erasure or a restore, whichever process made that. The change feed's
versions would not do, as they also move at every start, and with a rename anywhere.
"""

import io
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import BinaryIO
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.crypto import salted_hmac

from clubs.hooks import Erasure
from clubs.models import Alias, Club
from clubs.topics import CLUB
from ledger import store
from ledger.feed.caching import Cache
from ledger.feed.topics import topic, version_of
from ledger.file_locks import holding
from ledger.long_requests import in_child, release_connection
from ledger.models import Stream
from tournaments.current import own_topics
from tournaments.models import Entry, SealedName, Substitute, Title, Tournament, Unit

_TRIES = 3
_BLOCK = 256 * 1024

# Working a name out reads every player's.
_paths: Cache[Path] = Cache(1000)


def kept_response(
    request: HttpRequest,
    tournament: Tournament,
    name: str,
    make: Callable[[], bytes],
    headers: Mapping[str, str],
) -> HttpResponseBase:
    """For somebody who may read it. `make` is called in a child process, if at all."""
    version = partial(version_of, *own_topics(tournament.stream), topic(CLUB, tournament.club))
    for _ in range(_TRIES):
        path = _paths.get((tournament.stream, name), version, partial(_path_of, tournament, name))
        own = {"ETag": f'"{path.stem}"', "Cache-Control": "private, no-cache"}
        response: HttpResponseBase | None = get_conditional_response(request, etag=own["ETag"])
        if not response and (
            file := _open(path) or _open_once_made(request, tournament, name, path, make)
        ):
            response = FileResponse(file)
            response.block_size = _BLOCK
            own = {**headers, **own}
        if response:
            for header, value in own.items():
                response[header] = value
            return response
    raise store.stale(store.length_of(tournament.stream))


def erase_from_kept_files(erasure: Erasure) -> None:
    discard(erasure.club)


def discard(club: UUID | None = None) -> None:
    """Delete one club's files, or all. Again after the commit, as one may be made meanwhile."""
    delete = partial(_delete_all, f"{club or '*'}/*/*")
    delete()
    if connection.in_atomic_block:
        transaction.on_commit(delete)


def _open_once_made(
    request: HttpRequest, tournament: Tournament, name: str, path: Path, make: Callable[[], bytes]
) -> BinaryIO | None:
    """None if the tournament changed meanwhile."""
    release_connection()
    with holding(_folder() / f"{tournament.stream}.lock"):
        if file := _open(path):
            return file
        in_child(request, _make, tournament, name, path, make)
        return _open(path)


def _make(tournament: Tournament, name: str, path: Path, make: Callable[[], bytes]) -> None:
    content = make()
    path.parent.mkdir(parents=True, exist_ok=True)
    for older in path.parent.glob(f"{name}.*"):
        # Windows refuses while somebody is downloading it. It goes with the next.
        with suppress(OSError):
            older.unlink()
    if path != _path_of(tournament, name):
        return
    draft = path.with_suffix(".unfinished")
    with suppress(FileNotFoundError):
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    if path != _path_of(tournament, name):
        _delete(path)


def _open(path: Path) -> BinaryIO | None:
    with suppress(FileNotFoundError):
        file = path.open("rb")
        if file.seek(0, io.SEEK_END):
            file.seek(0)
            return file
        file.close()
    return None


def _delete_all(pattern: str) -> None:
    for path in _folder().glob(pattern):
        _delete(path)


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        # Windows deletes no file that is being downloaded, but lets it be emptied.
        os.truncate(path, 0)


def _path_of(tournament: Tournament, name: str) -> Path:
    stream, club = tournament.stream, tournament.club
    sources = [
        Stream.objects.filter(id=stream).values_list("head"),
        Title.objects.filter(id=stream).values_list("text"),
        Club.objects.filter(id=club).values_list("name", "invented"),
        Alias.objects.filter(stream=club).order_by("person").values_list("person", "kept"),
        Entry.objects.filter(stream=stream).order_by("number").values_list("person__name"),
        Substitute.objects.filter(stream=stream).order_by("seq").values_list("person__name"),
        Unit.objects.filter(tournament=stream).order_by("id").values_list("name"),
        SealedName.objects.filter(tournament=stream)
        .order_by("subject")
        .values_list("name", "salt", "merged"),
    ]
    made_from = ascii([name, _release(), settings.TIME_ZONE, *map(list, sources)])
    digest = salted_hmac(__name__, made_from, algorithm="sha256").hexdigest()[:32]
    return _folder() / str(club) / str(stream) / f"{name}.{digest}.kept"


@cache
def _release() -> str:
    return metadata.version("paiju")


def _folder() -> Path:
    return Path(settings.DATA, "kept")
