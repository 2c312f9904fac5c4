"""Regulations to start from, borrowed from mahjong, 掼蛋 and xiangqi events."""

from math import ceil
from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.protocol import Game
from gameplay.rules.registry import usual_seats
from tournaments.domain.regulations import Regulations
from tournaments.formats.regulations import regulations_from
from tournaments.setup.staffing import crew_for
from tournaments.setup.timing import HOUR, minutes_needed, tables_for


class Preset(NamedTuple):
    name: Phrase
    summary: Phrase
    # A field of the size that it is meant for.
    players: int
    regulations: dict[str, Any]

    def for_game(self, game: Game) -> Regulations:
        given = {**self.regulations, "game": game.id, "table_size": usual_seats(game)}
        return regulations_from(given)

    def takes(self, game: Game) -> Phrase:
        rules = self.for_game(game)
        crew = crew_for(rules.depth, self.players, len(tables_for(rules, self.players)))
        return phrase(
            "For %(players)s players it takes about %(hours)s hours without meals, "
            "and %(scorers)s scorers.",
            players=self.players,
            hours=ceil(minutes_needed(rules, self.players, crew) / HOUR),
            scorers=crew.scorers,
        )


PRESETS = {
    "evening": Preset(
        phrase("Club evening"),
        phrase("Three rounds of eight hands, on a fixed schedule."),
        16,
        {"hands": 8, "stages": [{"kind": "schedule", "rounds": 3}]},
    ),
    "open": Preset(
        phrase("One-day open"),
        phrase("Check-in, five Swiss rounds of 50 minutes, and a final table."),
        48,
        {
            "hands": 8,
            "minutes": 50,
            "check_in": True,
            "criteria": ["match_points", "opponents", "hand_points", "best_match", "lots"],
            "stages": [{"kind": "swiss", "rounds": 5}, {"kind": "final", "carry": "none"}],
        },
    ),
    "championship": Preset(
        phrase("Two-day championship"),
        phrase("Seven Swiss rounds, a knockout of the top sixteen, and a final table."),
        96,
        {
            "hands": 16,
            "minutes": 90,
            "check_in": True,
            "criteria": ["match_points", "opponents", "hand_points", "progressive", "lots"],
            "team_best": 3,
            "stages": [
                {"kind": "swiss", "rounds": 7},
                {"kind": "knockout", "players": 16, "advance": 2, "carry": "none"},
                {"kind": "final", "carry": "none"},
            ],
        },
    ),
}
