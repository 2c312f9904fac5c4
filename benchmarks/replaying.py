"""Replaying known hands, against `json.loads` on the same lines. Target: 1/10 or better."""

import json
import subprocess
import sys
from statistics import median
from time import process_time

from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.simulation import simulate

HANDS = 600
RUNS = 5


def measure(data: bytes) -> tuple[float, float]:
    """Once only, in a process that has replayed nothing: every cache is cold."""
    lines = data.decode().splitlines()
    start = process_time()
    for line in lines:
        json.loads(line)
    parsed = process_time()
    read_record(data).replay.as_json()
    return parsed - start, process_time() - parsed


def main() -> None:
    for game in GAMES.values():
        # The first option is the one that changes a game most.
        first = game.options[0]
        for options in [{first.key: choice} for choice in first.choices] or [{}]:
            rules = rules_for(game.id, options, max(game.seats))
            lines = list(write_record(rules, ["p"] * rules.seats, simulate(rules, HANDS, "bench")))
            command = [sys.executable, "-m", "benchmarks.replaying", "-"]
            runs = [
                json.loads(subprocess.check_output(command, input="".join(lines).encode()))
                for _ in range(RUNS)
            ]
            ratio = median(replaying / parsing for parsing, replaying in runs)
            rate = len(lines) / median(replaying for _, replaying in runs)
            print(f"{game.id} {options}: 1/{ratio:.1f} of json.loads, {rate:,.0f} events a second")


if __name__ == "__main__":
    if sys.argv[1:] == ["-"]:
        print(json.dumps(measure(sys.stdin.buffer.read())))
    else:
        main()
