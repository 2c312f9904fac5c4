"""Regulations to start from, borrowed from mahjong, 掼蛋 and xiangqi events."""

from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase


class Preset(NamedTuple):
    name: Phrase
    summary: Phrase
    regulations: dict[str, Any]


PRESETS = {
    "evening": Preset(
        phrase("Club evening"),
        phrase("Three rounds of eight hands, on a fixed schedule."),
        {"hands": 8, "stages": [{"kind": "schedule", "rounds": 3}]},
    ),
    "open": Preset(
        phrase("One-day open"),
        phrase("Check-in, five Swiss rounds of 50 minutes, and a final table."),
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
