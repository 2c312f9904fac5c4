"""Checking a tournament's regulations."""

from collections.abc import Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.registry import rules_for
from scoring.placement import usual_scale
from tournaments.events import Regulations

MOST_HANDS = 100
MOST_MATCH_POINTS = 1000
USUAL_HANDS = 8


def regulations_for(
    game: str,
    options: object = None,
    table_size: int = 4,
    hands: int = USUAL_HANDS,
    match_points: Sequence[int] | None = None,
) -> Regulations:
    rules = rules_for(game, options, table_size)
    if not 1 <= hands <= MOST_HANDS:
        cause = phrase("A match is planned for 1 to %(limit)s hands.", limit=MOST_HANDS)
        raise Refused("bad_hands", cause)
    scale = list(match_points or usual_scale(table_size))
    if (
        len(scale) != table_size
        or scale != sorted(scale, reverse=True)
        or not 0 <= scale[-1] < scale[0] <= MOST_MATCH_POINTS
    ):
        cause = phrase(
            "Match points must be %(count)s whole numbers from 0 to %(limit)s, "
            "highest first and not all equal, such as %(example)s.",
            count=table_size,
            limit=MOST_MATCH_POINTS,
            example="/".join(map(str, usual_scale(table_size))),
        )
        raise Refused("bad_match_points", cause)
    return Regulations(game, rules.options, table_size, hands, scale)
