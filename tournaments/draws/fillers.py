"""Fillers are not drawn. The players are spread evenly, and fillers take the empty seats."""

from msgspec.structs import replace

from tournaments.draws.field import Tables, table_sizes
from tournaments.draws.request import Request


def seats_for_players(players: int, fillers: int, size: int, short_tables: bool) -> int | None:
    """The most players at one table, or None if the fillers are drawn like anybody else."""
    sizes = table_sizes(players + fillers, size, short_tables)
    if not fillers or sum(sizes) < players + fillers:
        return None
    seats = -(-players // len(sizes))
    return seats if seats > 2 else None


def without_fillers(request: Request) -> Request:
    """The request for the players alone. They keep their order, and the tables their number."""
    players = [each for each in request.players if not each.filler]
    fillers = {each.id for each in request.players if each.filler}
    seats = seats_for_players(len(players), len(fillers), request.table_size, request.short_tables)
    if not seats:
        return request
    played = [[each for each in table if each not in fillers] for table in request.played]
    return replace(request, players=players, table_size=seats, played=played, short_tables=True)


def seat_fillers(tables: Tables, fillers: range) -> None:
    for filler in fillers:
        min(tables, key=len).append(filler)
