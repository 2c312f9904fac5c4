"""What a draw is asked and what it gives. Both are stored in the ledger as JSON."""

from typing import Literal

import msgspec

Method = Literal["schedule", "swiss"]


class Player(msgspec.Struct, frozen=True):
    id: str
    club: str | None = None
    fixed_table: int | None = None
    filler: bool = False


class Round(msgspec.Struct, frozen=True):
    """Tables in the order of their numbers, and players in the order of their seats."""

    tables: list[list[str]]
    byes: list[str]


class Request(msgspec.Struct, frozen=True):
    """`played` and `byes` (one id for each earlier bye) may name players who have left."""

    method: Method
    table_size: int
    seed: str
    players: list[Player]
    rounds: int = 1
    played: list[list[str]] = []
    byes: list[str] = []
    short_tables: bool = True
    apart: bool = True
