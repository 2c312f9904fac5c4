"""How the time of a Swiss round grows with the field: python -m benchmarks.swiss"""

import sys
import time

import msgspec

from gameplay.rules.chance import Chance
from tournaments.draws.drawing import draw
from tournaments.draws.quality import assess
from tournaments.draws.request import Player, Request, Round

SMALL, LARGE, TARGET = 1024, 4096, 6
MATCH_POINTS = (4, 2, 1, 0)
TIMINGS = 3


def after_five_rounds(players: int, seed: str) -> Request:
    """A first round by lot and four Swiss rounds, each with results by chance."""
    chance = Chance(seed)
    standing = chance.shuffled(str(number) for number in range(players))
    points = dict.fromkeys(standing, 0)
    request = Request("swiss", 4, seed, [Player(each) for each in standing])
    for _ in range(5):
        tables = draw(request)[0].tables
        for table in tables:
            for player, won in zip(chance.shuffled(table), MATCH_POINTS, strict=True):
                points[player] += won
        standing = sorted(chance.shuffled(standing), key=points.__getitem__, reverse=True)
        request = msgspec.structs.replace(
            request, players=[Player(each) for each in standing], played=request.played + tables
        )
    return request


def mean_spread(request: Request, drawn: Round) -> float:
    rank = {player.id: at for at, player in enumerate(request.players)}
    ranks = [[rank[player] for player in table] for table in drawn.tables]
    return sum(max(table) - min(table) for table in ranks) / len(ranks)


def measure(players: int) -> float:
    request, times = after_five_rounds(players, "benchmark"), []
    for _ in range(TIMINGS):
        start = time.process_time()
        rounds = draw(request)
        times.append(time.process_time() - start)
    print(
        f"{players:>5,} players: {min(times):.2f} s, "
        f"{assess(request.players, request.played, rounds).repeats} repeats, "
        f"mean spread {mean_spread(request, rounds[0]):.2f}"
    )
    return min(times)


def main() -> int:
    small, large = measure(SMALL), measure(LARGE)
    print(f"{LARGE:,} over {SMALL:,}: {large / small:.1f} times as long (target: at most {TARGET})")
    return 0 if large <= TARGET * small else 1


if __name__ == "__main__":
    sys.exit(main())
