"""One move over HTTP, judged, stored and projected, against a bare view that inserts one row;
and the same move as a tap on a table's link, which also answers with the page's new state.

One client sends them by turns to one web process. The bare view checks no token and no role.
"""

import json
from contextlib import closing
from statistics import median
from time import perf_counter
from typing import Any
from uuid import UUID, uuid4

from benchmarks.hall import Hall, Phone, open_hall, serving
from benchmarks.scratch import Rows, on_both_databases
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import as_observed, simulate_hands

TABLES = 7
HANDS = 4


def measure() -> Rows:
    hall = open_hall(2 * TABLES)
    with serving("benchmarks.bare", "{port}") as port, closing(Phone(port)) as phone:
        pairs = zip(hall.matches[::2], hall.matches[1::2], strict=True)
        runs = [play(phone, hall, *pair, seed=str(seed)) for seed, pair in enumerate(pairs)]
    rates = [f"{1 / median(side):,.0f}" for side in zip(*runs, strict=True)]
    move_to_bare = median(bare / move for bare, move, _ in runs)
    tap_to_move = median(tap / move for _, move, tap in runs)
    return [[*rates, f"{move_to_bare:.2f}", f"{tap_to_move:.2f}"]]


def play(phone: Phone, hall: Hall, by_api: UUID, by_taps: UUID, seed: str) -> list[float]:
    """The mean seconds of a bare insert, a move and a tap, over the hands that a scorer sees."""
    from gameplay.links.commands import table_paths
    from gameplay.matches.queries import match_of
    from gameplay.scorer.forms import as_fields
    from ledger.store import SYSTEM

    rules = rules_for(DEFAULT_GAME.id, {}, 4)
    moves = [m for hand in simulate_hands(rules, HANDS, seed) for m in as_observed(rules, hand)]
    taps = f"{table_paths(SYSTEM, [match_of(by_taps)])[by_taps]}taps/"
    answer = json.loads(_tap(phone, taps, "", []))
    seconds = [0.0] * 3
    for move in moves:
        tap = {"key": uuid4().hex, "type": move["type"], "fields": as_fields(move)}
        times = [perf_counter()]
        inserted = phone.ask("/bare/", {"event": move})
        times.append(perf_counter())
        moved = phone.send_move(hall, by_api, move)
        times.append(perf_counter())
        body = _tap(phone, taps, answer["state"]["position"], [tap])
        times.append(perf_counter())
        answer = json.loads(body)
        assert (inserted.status, moved.status, answer["saved"]) == (201, 201, 1)
        seconds = [each + times[at + 1] - times[at] for at, each in enumerate(seconds)]
    return [each / len(moves) for each in seconds]


def _tap(phone: Phone, address: str, position: str, taps: list[dict[str, Any]]) -> bytes:
    body = json.dumps({"position": position, "taps": taps}).encode()
    phone.request("POST", address, body, {"Content-Type": "application/json"})
    return phone.getresponse().read()


if __name__ == "__main__":
    rates = ["Bare inserts a second", "Moves a second", "Taps a second"]
    on_both_databases(
        [*rates, "Moves to bare (0.6 at least)", "A tap in moves (1.5 at most)"], measure
    )
