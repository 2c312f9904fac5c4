"""Replaying each game, against `json.loads` on the same lines. Target: 1/10 for known hands."""

import json
import subprocess
import sys
from itertools import chain
from statistics import median
from time import process_time

from gameplay.rules.protocol import Event, Rules
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from paiju.cli.records import disable_gc

HANDS = 600
# A game of short hands gets more of them, so that its time can be told from noise.
FEWEST_EVENTS = 10_000
RUNS = 5


def measure(data: bytes) -> tuple[float, float]:
    """Once only, in a process that has replayed nothing: every cache is cold."""
    lines = data.decode().splitlines()
    # As `paiju replay` runs, and for both sides of the ratio.
    disable_gc()
    start = process_time()
    for line in lines:
        json.loads(line)
    parsed = process_time()
    read_record(data).replay.as_json()
    return parsed - start, process_time() - parsed


def timed(rules: Rules, hands: list[list[Event]]) -> str:
    lines = list(write_record(rules, ["p"] * rules.seats, chain.from_iterable(hands)))
    command = [sys.executable, "-m", "benchmarks.replaying", "-"]
    runs = [
        json.loads(subprocess.check_output(command, input="".join(lines).encode()))
        for _ in range(RUNS)
    ]
    ratio = median(replaying / parsing for parsing, replaying in runs)
    rate = len(lines) / median(replaying for _, replaying in runs)
    return f"1/{ratio:.1f} of json.loads, {rate:,.0f} events a second"


def main() -> None:
    for game in GAMES.values():
        # The first option is the one that changes a game most.
        first = game.options[0]
        for options in [{first.key: choice} for choice in first.choices] or [{}]:
            rules = rules_for(game.id, options, max(game.seats))
            length = len(next(simulate_hands(rules, 1, "bench")))
            known = list(simulate_hands(rules, max(HANDS, FEWEST_EVENTS // length), "bench"))
            observed = [as_observed(rules, hand) for hand in known]
            print(f"{game.id} {options}: {timed(rules, known)}")
            print(f"  observed, with every seat revealed: {timed(rules, observed)}")


if __name__ == "__main__":
    if sys.argv[1:] == ["-"]:
        print(json.dumps(measure(sys.stdin.buffer.read())))
    else:
        main()
