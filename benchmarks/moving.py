"""One move over HTTP, judged, stored and projected, against a bare view that inserts one row.

One client sends them by turns to one web process. The bare view checks no token and no role.
"""

from contextlib import closing
from statistics import median
from time import perf_counter

from benchmarks.hall import Phone, open_hall, played_moves, serving
from benchmarks.scratch import Rows, on_both_databases

TABLES = 7
HANDS = 4


def measure() -> Rows:
    hall, rates = open_hall(TABLES), []
    with serving("benchmarks.bare", "{port}") as port, closing(Phone(port)) as phone:
        for table, match in enumerate(hall.matches):
            moves, ours, bare = played_moves(HANDS, str(table)), 0.0, 0.0
            for move in moves:
                start = perf_counter()
                moved = phone.send_move(hall, match, move)
                between = perf_counter()
                inserted = phone.ask("/bare/", {"event": move})
                ours, bare = ours + between - start, bare + perf_counter() - between
                assert moved.status == inserted.status == 201
            rates.append((len(moves) / ours, len(moves) / bare))
    sides = [f"{median(side):,.0f}" for side in zip(*rates, strict=True)]
    return [[*sides, f"{median(a / b for a, b in rates):.2f}", "0.5"]]


if __name__ == "__main__":
    on_both_databases(["Moves a second", "Bare inserts a second", "Ratio", "Target"], measure)
