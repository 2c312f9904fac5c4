"""The one way in to a seat draw."""

from collections.abc import Callable

from msgspec.structs import replace

from gameplay.rules.chance import Chance
from tournaments.draws.field import Field
from tournaments.draws.fillers import seat_fillers, without_fillers
from tournaments.draws.limits import check_request
from tournaments.draws.request import Request, Round
from tournaments.draws.rotation import numbered
from tournaments.draws.schedule import draw_schedule
from tournaments.draws.seats import balance_seats
from tournaments.draws.swiss import draw_swiss

# Raised whenever the same request could give other tables.
REVISION = 1

_STEPS = 100


def draw(request: Request, progress: Callable[[int, int], None] | None = None) -> list[Round]:
    """`progress` is told (done, total), rising, and at most a hundred times."""
    check_request(request)
    told = -1

    def report(done: int, total: int) -> None:
        nonlocal told
        if progress and (step := done * (_STEPS - 1) // total) > told:
            told = step
            progress(step, _STEPS)

    request = replace(request, players=sorted(request.players, key=lambda each: each.filler))
    field, chance = Field.of(without_fillers(request)), Chance(request.seed)
    if request.method == "swiss":
        rounds = [draw_swiss(field, chance, report)]
    else:
        rounds = draw_schedule(field, request.rounds, chance, report)
        # The short tables get the last numbers.
        rounds = [sorted(tables, key=len, reverse=True) for tables in rounds]
    rounds = [numbered(field, tables) for tables in rounds]
    for tables in rounds:
        seat_fillers(tables, range(field.count, len(request.players)))
    field = Field.of(request)
    balance_seats(field, rounds, chance)
    if progress:
        progress(_STEPS, _STEPS)
    ids = [player.id for player in request.players]
    return [
        Round(
            [[ids[p] for p in table] for table in tables], [ids[p] for p in field.left_out(tables)]
        )
        for tables in rounds
    ]
