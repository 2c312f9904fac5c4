"""The one way in to a seat draw."""

from collections.abc import Callable

from gameplay.rules.chance import Chance
from tournaments.draws.field import Field
from tournaments.draws.limits import check_request
from tournaments.draws.request import Request, Round

# Raised whenever the same request could give other tables.
REVISION = 1


def draw(request: Request, progress: Callable[[int, int], None] | None = None) -> list[Round]:
    check_request(request)
    field, chance = Field.of(request), Chance(request.seed)
    ids = [player.id for player in request.players]
    rounds = []
    for _ in range(request.rounds if request.method == "schedule" else 1):
        waiting = iter(ids if request.method == "swiss" else chance.shuffled(ids))
        tables = [[next(waiting) for _ in range(size)] for size in field.sizes]
        rounds.append(Round(tables, list(waiting)))
    if progress:
        progress(1, 1)
    return rounds
