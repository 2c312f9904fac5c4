"""Whose request it is, as far as its address and headers tell. This grants no access."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from django.urls import Resolver404, resolve

from ledger.long_requests import has_credentials, waits_long


class Kind(Enum):
    # Moves, taps and results.
    RECORDING = auto()
    # Other writes, what officials, scorers and players read, and the files that their pages need.
    OFFICIAL = auto()
    SPECTATOR = auto()
    # Long work in this process: a record to judge, a picture to scale, a restore.
    HEAVY_OFFICIAL = auto()
    HEAVY_SPECTATOR = auto()
    # Paperwork, imports and archives: another process does the work, and the thread only waits.
    WAITING_OFFICIAL = auto()
    WAITING_SPECTATOR = auto()


_HEAVY = re.compile(r"\.(xlsx|csv)$ | ^/api/v1/schema/$ | /members/[^/]+/data/$", re.VERBOSE)
_HEAVY_WRITE = re.compile(r"/(import|backups|replay|pictures|upload|record)/")
_RECORDING = re.compile(
    r"^/[tv]/ | /matches/(?!.*/(notes|share)/) | /grid/ | /confirm/$", re.VERBOSE
)
_FOR_OFFICIALS = re.compile(
    r"/(t|v|s|f|static|join|sign-in)/ | /healthz$ | /scorer-worker | .*/(seat|online/me)/$",
    re.VERBOSE,
)
# A program that polls these is a spectator, whatever token it has.
_POLLED = re.compile(r"/api/.*/(leaderboard|teams|brackets/[^/]+)/$")
# Longer than any route's.
_LONGEST_PATH = 300


def kind_of(environ: dict[str, Any]) -> Kind:
    path = environ["PATH_INFO"][:_LONGEST_PATH]
    is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    is_known = has_credentials(environ)
    if _waits_long(path):
        return Kind.WAITING_OFFICIAL if is_known else Kind.WAITING_SPECTATOR
    if (_HEAVY if is_read else _HEAVY_WRITE).search(path):
        return Kind.HEAVY_OFFICIAL if is_known else Kind.HEAVY_SPECTATOR
    if not is_read:
        return Kind.RECORDING if _RECORDING.search(path) else Kind.OFFICIAL
    if _FOR_OFFICIALS.match(path) or (is_known and not _POLLED.match(path)):
        return Kind.OFFICIAL
    return Kind.SPECTATOR


@lru_cache(4096)
def _waits_long(path: str) -> bool:
    try:
        return waits_long(resolve(path).func)
    except Resolver404:
        return False
