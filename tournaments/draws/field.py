"""A request in numbers. Players are their places in the list, so no id can sway a draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from tournaments.draws.request import Request

Table = list[int]
Tables = list[Table]


@dataclass(frozen=True, slots=True)
class Field:
    count: int
    table_size: int
    sizes: list[int]
    # The members of each club that is to be kept apart.
    clubs: list[list[int]]
    # Player to table, counted from 0.
    fixed: dict[int, int]
    # Earlier tables, without those who have left.
    played: Tables
    # For each player: earlier byes, earlier short tables, and how often they had each seat.
    byes: list[int]
    shorts: list[int]
    seats: list[list[int]]

    @classmethod
    def of(cls, request: Request) -> Self:
        count, size = len(request.players), request.table_size
        place = {player.id: at for at, player in enumerate(request.players)}
        clubs: dict[str, list[int]] = {}
        for at, player in enumerate(request.players):
            if player.club and request.apart:
                clubs.setdefault(player.club, []).append(at)
        field = cls(
            count=count,
            table_size=size,
            sizes=table_sizes(count, size, request.short_tables),
            clubs=[members for members in clubs.values() if len(members) > 1],
            fixed={place[p.id]: p.fixed_table - 1 for p in request.players if p.fixed_table},
            played=[[place[p] for p in table if p in place] for table in request.played],
            byes=[0] * count,
            shorts=[0] * count,
            seats=[[0] * size for _ in range(count)],
        )
        for each in request.byes:
            if each in place:
                field.byes[place[each]] += 1
        for table in request.played:
            for seat, each in enumerate(table[:size]):
                if each in place:
                    field.seats[place[each]][seat] += 1
                    field.shorts[place[each]] += len(table) < size
        return field

    def left_out(self, tables: Sequence[Table]) -> list[int]:
        seated = {player for table in tables for player in table}
        return [player for player in range(self.count) if player not in seated]


def table_sizes(players: int, size: int, short_tables: bool) -> list[int]:
    """Full tables, then tables one short if that seats everybody. Whoever is left has a bye."""
    full, left = divmod(players, size)
    short = size - left
    if left and short_tables and size > 2 and short <= full + 1:
        return [size] * (full + 1 - short) + [size - 1] * short
    return [size] * full
