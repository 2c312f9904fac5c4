"""How many volunteers an event takes, by how much its tables record. Pure."""

from math import ceil
from typing import NamedTuple

from gameplay.matches.regulations import depths_of
from gameplay.rules.protocol import Game

PLAYERS_A_REFEREE = 64
# The tables that one scorer keeps up with, the fullest record first.
TABLES_A_SCORER = {"moves": 1, "winning_hand": 2, "points": 4}
PAPER = "paper"
# At a minute for each sheet, more typists than this would save next to nothing.
SHEETS_A_TYPIST = 5


class Crew(NamedTuple):
    """The volunteers. The organizer is one more referee."""

    depth: str
    referees: int
    # With paper sheets, those who type them in beside the referees.
    scorers: int

    @property
    def volunteers(self) -> int:
        return self.referees + self.scorers

    @property
    def people(self) -> int:
        return self.volunteers + 1


def referees_for(players: int) -> int:
    return ceil(players / PLAYERS_A_REFEREE) - 1


def crew_for(depth: str, players: int, tables: int) -> Crew:
    """For tables that record on phones."""
    return Crew(depth, referees_for(players), ceil(tables / TABLES_A_SCORER[depth]))


def phone_crews(game: Game, players: int, tables: int) -> list[Crew]:
    """For each way in which the game can be recorded, the fullest first."""
    depths = (each for each in TABLES_A_SCORER if each in depths_of(game))
    return [crew_for(depth, players, tables) for depth in depths]


def best_crew(game: Game, players: int, tables: int, volunteers: int) -> Crew | None:
    """The one that records most. None if there are not even enough referees."""
    for crew in phone_crews(game, players, tables):
        if crew.volunteers <= volunteers:
            return crew
    referees = referees_for(players)
    if volunteers < referees:
        return None
    return Crew(PAPER, referees, min(volunteers - referees, tables // SHEETS_A_TYPIST))
