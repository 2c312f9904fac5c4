"""The requests that can be drawn. None of them takes much more than a minute."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from tournaments.draws.request import Request

FEWEST_PLAYERS, MOST_PLAYERS = 2, 5000
SMALLEST_TABLE, LARGEST_TABLE = 2, 8
MOST_ROUNDS = 100
# Pairs of players at one table, earlier and asked for: the work grows with this.
MOST_MEETINGS = 1_000_000


def check_field(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        cause = phrase(
            "A draw takes from %(low)s to %(high)s players, not %(count)s.",
            low=FEWEST_PLAYERS,
            high=MOST_PLAYERS,
            count=players,
        )
        raise Refused("bad_value", cause)


def check_table_size(table_size: int) -> None:
    _check_range("table_size", table_size, SMALLEST_TABLE, LARGEST_TABLE)


def check_request(request: Request) -> None:
    check_field(len(request.players))
    check_table_size(request.table_size)
    _check_range("rounds", request.rounds, 1, MOST_ROUNDS)
    _check_once("players", (player.id for player in request.players))
    _check_fixed_tables(request)
    for at, table in enumerate(request.played):
        if len(table) > LARGEST_TABLE:
            cause = phrase(
                "“%(key)s” has more than %(limit)s players: give one list for each table.",
                key=f"played[{at}]",
                limit=LARGEST_TABLE,
            )
            raise Refused("bad_value", cause)
        _check_once(f"played[{at}]", table)
    _check_work(request)


def _check_range(key: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        cause = phrase(
            "“%(key)s” must be from %(low)s to %(high)s, not %(value)s.",
            key=key,
            low=low,
            high=high,
            value=quoted(value),
        )
        raise Refused("bad_value", cause)


def _check_once(key: str, ids: Iterable[str]) -> None:
    seen = set()
    for each in ids:
        if each in seen:
            cause = phrase("“%(key)s” names the player “%(id)s” twice.", key=key, id=quoted(each))
            raise Refused("bad_value", cause)
        seen.add(each)


def _check_fixed_tables(request: Request) -> None:
    fixed = Counter(each.fixed_table for each in request.players if each.fixed_table is not None)
    for number, count in fixed.items():
        _check_range("fixed_table", number, 1, MOST_PLAYERS)
        if count > request.table_size:
            cause = phrase(
                "%(count)s players are fixed at table %(number)s, which has %(seats)s seats.",
                count=count,
                number=number,
                seats=request.table_size,
            )
            raise Refused("bad_value", cause)


def _check_work(request: Request) -> None:
    rounds = request.rounds if request.method == "schedule" else 1
    meetings = len(request.players) * rounds * (request.table_size - 1) // 2
    meetings += sum(comb(len(table), 2) for table in request.played)
    if meetings > MOST_MEETINGS:
        cause = phrase(
            "This draw is too large: it has %(count)s meetings of two players, and the limit is "
            "%(limit)s. Draw fewer rounds, or split the field into groups.",
            count=meetings,
            limit=MOST_MEETINGS,
        )
        raise Refused("too_large", cause)
