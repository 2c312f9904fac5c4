"""What the `strong` bot's decisions cost, and what a review finds that each level loses.

Targets: the median decision costs at most a replay of 100 hands, and the 99th percentile at most
ten of them; memory stays bounded; and a weaker level loses more.
"""

import argparse
from statistics import fmean, median, quantiles, stdev
from time import process_time

import psutil

from benchmarks.arena import at_random
from benchmarks.timing import timed
from gameplay.bots.levels import bot_at
from gameplay.bots.reviewing import decisions_of
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Choice, Observation, Rules
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import simulate, simulate_hands

REVIEWED_HANDS = 60


def costs(rules: Rules, decisions: int) -> None:
    record = "".join(write_record(rules, ["p"] * rules.seats, simulate(rules, 100, "bench")))
    seconds: list[float] = []
    replays: list[float] = []
    strong = bot_at("strong")

    def timing(seen: Observation, chance: Chance) -> Choice:
        start = process_time()
        choice = strong(seen, chance)
        seconds.append(process_time() - start)
        return choice

    hands, sizes = simulate_hands(rules, decisions, "cost", [timing] * rules.seats), []
    for tenth in range(1, 11):
        while len(seconds) < decisions * tenth // 10:
            next(hands)
        replays.append(timed(lambda: read_record(record.encode()).replay.as_json()))
        sizes.append(psutil.Process().memory_info().rss >> 20)
    cuts, replay = quantiles(seconds, n=100), median(replays)
    print(
        f"{len(seconds):,} decisions, in replays of 100 hands ({1000 * replay:.0f} ms): "
        f"median {cuts[49] / replay:.2f}, p99 {cuts[98] / replay:.1f}. MiB by tenths: {sizes}"
    )


def losses(rules: Rules) -> None:
    bots = {"random": at_random, "simple": bot_at("simple"), "steady": bot_at("steady")}
    found: list[list[float]] = [[] for _ in bots]
    for events in simulate_hands(rules, REVIEWED_HANDS, "loss", [*bots.values()]):
        for decision in decisions_of(rules, list(enumerate(events))):
            found[decision.seat].append(decision.loss or 0)
    for name, each in zip(bots, found, strict=True):
        error = stdev(each) / len(each) ** 0.5
        print(f"Reviewed, {name} loses {fmean(each):.2f} ± {error:.2f} a decision")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100_000)
    three_seats = rules_for(DEFAULT_GAME.id, {}, 3)
    losses(three_seats)
    costs(three_seats, parser.parse_args().decisions)
