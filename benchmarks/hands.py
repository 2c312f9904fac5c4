"""Finding and downloading among ten times the hands.

Targets: a page takes twice as long at most, and a download 11 times the time and 1.5 the memory.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import perf_counter, process_time
from typing import Any
from unittest.mock import patch
from uuid import UUID

import django
import psutil
from django.test import Client

from benchmarks.scratch import Rows, on_both_databases
from benchmarks.timing import timed

SIZES = (10_000, 100_000)
RUNS = 7
HEADINGS = ("What", *(f"{size:,} hands" for size in SIZES), "Ratio")

# By what is measured: the figure, and its unit.
Figures = dict[str, tuple[float, str]]


def measure() -> Rows:
    from benchmarks.many_hands import ManyHands

    hands, found = ManyHands(), []
    for size in SIZES:
        hands.grow_to(size)
        figures = pages(hands.account, hands.club, hands.searches())
        for kind in ("csv", "zip"):
            # In a new process, whose memory holds nothing else.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                figures |= process.submit(download, hands.account, hands.club, kind).result()
        found.append(figures)
    return [
        [what, f"{small:.1f} {unit}", f"{large:.1f} {unit}", f"{large / small:.1f}"]
        for what, (small, unit) in found[0].items()
        for large, _ in [found[1][what]]
    ]


def pages(account: UUID, club: UUID, searches: dict[str, dict[str, Any]]) -> Figures:
    """By the clock, so that the database's own process counts. The quickest of a few."""
    client, figures = signed_in(account), {}
    for name, filters in searches.items():
        load = partial(client.get, f"/clubs/{club}/hands/", filters)
        assert b"/replay/" in load().content, name
        figures[f"Page: {name}"] = 1000 * min(timed(load, perf_counter) for _ in range(RUNS)), "ms"
    return figures


def download(account: UUID, club: UUID, kind: str) -> Figures:
    django.setup()
    client, process = signed_in(account), psutil.Process()
    client.get(f"/clubs/{club}/hands/")
    start, peak = process_time(), 0
    response = client.get(f"/clubs/{club}/hands.{kind}")
    # A download rests as long as it works, which takes no processor time and needn't be awaited.
    with patch("time.sleep", lambda seconds: None):
        for _ in response.streaming_content:  # type: ignore[attr-defined]
            peak = max(peak, process.memory_info().rss)
    return {
        f"{kind.upper()}: processor time": (process_time() - start, "s"),
        f"{kind.upper()}: the process's peak memory": (peak / 2**20, "MiB"),
    }


def signed_in(account: UUID) -> Client:
    from clubs.models import Account

    client = Client(SERVER_NAME="localhost")
    client.force_login(Account.objects.get(id=account), "django.contrib.auth.backends.ModelBackend")
    return client


if __name__ == "__main__":
    on_both_databases(HEADINGS, measure)
