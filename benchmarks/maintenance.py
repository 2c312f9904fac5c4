"""`paiju rebuild`, `verify` and `backup` on a small ledger and a large one, as real commands.

It uses SQLite, or the empty database in DATABASE_URL, and needs Linux or macOS.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.scratch import scratch_installation

# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024))
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float


def cost_of(*arguments: str) -> Cost:
    command = [sys.executable, "-S", "-c", _MEASURER, sys.executable, "-m", "paiju", *arguments]
    start = time.perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return Cost(time.perf_counter() - start, *map(float, printed.split()))


def costs_at(size: int, backup: Path) -> dict[str, Cost]:
    costs = {
        "rebuild": cost_of("rebuild"),
        "verify": cost_of("verify"),
        "backup": cost_of("backup", str(backup)),
    }
    for name, cost in costs.items():
        print(
            f"{name:8}{size:>10,} events {cost.wall:7.1f} s {cost.cpu:7.1f} s of CPU"
            f" {cost.mib:5.0f} MiB",
            flush=True,
        )
    print(f"The backup is {backup.stat().st_size / 2**20:.1f} MiB.", flush=True)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=100_000, metavar="EVENTS")
    parser.add_argument("--large", type=int, default=1_000_000, metavar="EVENTS")
    sizes = parser.parse_args()
    with scratch_installation():
        from django.conf import settings
        from django.db import connection

        from benchmarks.long_history import History
        from paiju.backups.snapshots import snapshot

        print(connection.display_name)
        history, costs = History(), []
        for size in (sizes.small, sizes.large):
            history.grow_to(size)
            costs.append(costs_at(history.events, settings.DATA / f"{size}.paiju-backup"))
            start = time.perf_counter()
            with snapshot():
                print(f"Its snapshot takes {time.perf_counter() - start:.2f} s.", flush=True)
    for name, small in costs[0].items():
        wall, cpu, memory = (b / a for a, b in zip(small, costs[1][name], strict=True))
        print(f"{name:8}{wall:5.1f}× the time {cpu:5.1f}× the CPU {memory:5.2f}× the memory")


if __name__ == "__main__":
    main()
