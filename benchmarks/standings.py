"""Standings for ten times the field. Target: 12 times as long at most, in the same queries."""

from uuid import UUID

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.scratch import scratch_installation
from benchmarks.timing import print_ratio, timed
from gameplay.rules.chance import Chance

FIELDS = (102, 1020)
ROUNDS = 5
RUNS = 15


def played(players: int) -> UUID:
    """With every criterion, and short tables so that there are fractions."""
    from benchmarks.sample_data import new_club, new_tournament, publish_round
    from gameplay.matches.commands import record_move
    from gameplay.models import Match
    from ledger.store import SYSTEM, CommandContext
    from scoring.standings import CRITERIA
    from tournaments.entries import commands
    from tournaments.rounds import commands as rounds

    chance = Chance("bench")
    stream = new_tournament(new_club()[0], [], hands=1, criteria=list(CRITERIA))
    commands.enter_guests(
        CommandContext(SYSTEM), stream, [(str(n), f"u{n // 6}") for n in range(players)]
    )
    for number in range(1, ROUNDS + 1):
        publish_round(stream, number)
        for match in Match.objects.filter(tournament=stream, round=number):
            deltas = [chance.below(21) - 10 for _ in match.seats[1:]]
            move = {"type": "result", "deltas": [*deltas, -sum(deltas)]}
            record_move(CommandContext(SYSTEM), match.stream, move)
        rounds.confirm_complete_tables(CommandContext(SYSTEM), stream)
    return stream


def measured(stream: UUID) -> tuple[float, int]:
    from tournaments import queries
    from tournaments.ranking.standings import standings

    with CaptureQueriesContext(connection) as made:
        seconds = timed(
            lambda: standings(queries.state_of(queries.tournaments().get(stream=stream)))
        )
        return seconds, len(made)


def main() -> None:
    with transaction.atomic():
        small, large = map(played, FIELDS)
    runs = [(measured(small), measured(large)) for _ in range(RUNS)]
    print_ratio("Standings of players", FIELDS, [(a[0], b[0]) for a, b in runs])
    print(f"Queries: {runs[0][1][1]} against {runs[0][0][1]}")


if __name__ == "__main__":
    with scratch_installation():
        main()
