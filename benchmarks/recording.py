"""Recording a hand as the 100th of a match, against the same hand as the first. Target: 1.5."""

from statistics import median
from time import perf_counter
from uuid import UUID

from benchmarks.scratch import scratch_installation
from gameplay.rules.record import write_record
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import simulate_hands

PAIRS = 9


def main() -> None:
    from benchmarks.sample_data import new_club, new_tournament, publish_round
    from gameplay.matches.commands import record_move, upload_record
    from ledger.store import SYSTEM, CommandContext

    matches = publish_round(new_tournament(*new_club(8 * PAIRS)))

    rules = rules_for(DEFAULT_GAME.id, {}, 4)
    *earlier, hand = simulate_hands(rules, 100, "bench")
    record = write_record(rules, [""] * 4, (event for each in earlier for event in each))
    data = "".join(record).encode()

    def timed(match: UUID) -> float:
        start = perf_counter()
        for event in hand:
            record_move(CommandContext(SYSTEM), match, event)
        return perf_counter() - start

    for match in matches[PAIRS:]:
        upload_record(CommandContext(SYSTEM), match, data)
    times = [(timed(a), timed(b)) for a, b in zip(matches[:PAIRS], matches[PAIRS:], strict=True)]
    ratio = median(late / first for first, late in times)
    each = 1000 * median(first for first, _ in times) / len(hand)
    print(f"The 100th hand costs {ratio:.2f} times the first, at {each:.1f} ms a move")


if __name__ == "__main__":
    with scratch_installation():
        main()
