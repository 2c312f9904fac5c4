"""Standings for ten times the field. Target: 12 times as long at most, in the same queries."""

from statistics import median
from time import process_time
from uuid import UUID

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.scratch import scratch_installation
from gameplay.rules.chance import Chance
from gameplay.rules.registry import DEFAULT_GAME

FIELDS = (102, 1020)
ROUNDS = 5
RUNS = 15


def played(players: int) -> UUID:
    """With every criterion, and short tables so that there are fractions."""
    from clubs.administration.commands import found_club
    from gameplay.matches.commands import record_move
    from gameplay.models import Match
    from ledger.store import SYSTEM, CommandContext
    from scoring.standings import CRITERIA
    from tournaments.domain.regulations import regulations_from
    from tournaments.entries import commands
    from tournaments.rounds import commands as rounds
    from tournaments.rounds import drawing
    from tournaments.setup import commands as setup

    chance, club = Chance("bench"), UUID(found_club(CommandContext(SYSTEM), "bench")["id"])
    rules = regulations_from({"game": DEFAULT_GAME.id, "hands": 1, "criteria": list(CRITERIA)})
    stream = UUID(setup.create_tournament(CommandContext(SYSTEM), club, "bench", rules)["id"])
    commands.enter_guests(
        CommandContext(SYSTEM), stream, [(str(n), f"u{n // 6}") for n in range(players)]
    )
    for number in range(1, ROUNDS + 1):
        version = drawing.draw_round(CommandContext(SYSTEM), stream, number, "bench")["version"]
        rounds.publish_round(CommandContext(SYSTEM), stream, number, version)
        for match in Match.objects.filter(tournament=stream, round=number):
            deltas = [chance.below(21) - 10 for _ in match.seats[1:]]
            record_move(
                CommandContext(SYSTEM),
                match.stream,
                {"type": "result", "deltas": [*deltas, -sum(deltas)]},
            )
        rounds.confirm_complete_tables(CommandContext(SYSTEM), stream)
    return stream


def measured(stream: UUID) -> tuple[float, int]:
    from tournaments import queries
    from tournaments.ranking.standings import standings

    with CaptureQueriesContext(connection) as made:
        start = process_time()
        standings(queries.state_of(queries.tournaments().get(stream=stream)))
        return process_time() - start, len(made)


def main() -> None:
    with transaction.atomic():
        small, large = map(played, FIELDS)
    runs = [(measured(small), measured(large)) for _ in range(RUNS)]
    ratio = median(big[0] / little[0] for little, big in runs)
    time = 1000 * median(big[0] for _, big in runs)
    print(
        f"Standings for {FIELDS[1]:,} players take {ratio:.1f} times as long as for {FIELDS[0]} "
        f"({time:.0f} ms), in {runs[0][1][1]} queries against {runs[0][0][1]}"
    )


if __name__ == "__main__":
    with scratch_installation():
        main()
