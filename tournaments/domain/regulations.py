"""A tournament's regulations, and their limits."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.matches.regulations import DEPTHS, USUAL_APPEAL_MINUTES
from gameplay.online.regulations import USUAL_SECONDS
from gameplay.rules.registry import game_named
from scoring.standings import USUAL_CRITERIA

MOST_ENTRIES = 4096
MOST_ROUNDS = 100
MOST_STAGES = 6
MOST_HANDS = 100
MOST_MINUTES = 600
MOST_MATCH_POINTS = 1000
MOST_APPEAL_MINUTES = 7 * 24 * 60
# How long an online table's first deal waits for its players. Lateness counts from that deal.
GRACE_MINUTES = 5

CARRIES = {
    "all": phrase("All points carried over"),
    "half": phrase("Half the points carried over"),
    "none": phrase("No points carried over"),
}


class Stage(Struct, frozen=True):
    # The key of its format in `formats.registry`.
    kind: str
    # A knockout has as many as its bracket needs.
    rounds: int = 1
    # The cut: how many of the stage before go on to this one. None takes them all.
    players: int | None = None
    carry: Literal["all", "half", "none"] = "all"
    groups: int = 2
    # For a knockout: how many go on from each table, and a smaller table than the tournament's.
    advance: int = 1
    table_size: int | None = None
    # The server deals and judges, and each decision may take so many seconds.
    online: bool = False
    seconds: int = USUAL_SECONDS


class Regulations(Struct, frozen=True):
    game: str
    options: dict[str, Any] = {}
    table_size: int = 4
    # A match ends after so many hands or minutes, whichever is set and comes first.
    hands: int | None = 8
    minutes: int | None = None
    # By place, best first.
    match_points: list[int] = []
    criteria: list[str] = msgspec.field(default_factory=lambda: list(USUAL_CRITERIA))
    stages: list[Stage] = msgspec.field(default_factory=lambda: [Stage("swiss", rounds=5)])
    short_tables: bool = True
    teammates_apart: bool = True
    # The first stage begins from the club's ratings, if its format can be seeded.
    seeded: bool = False
    team_method: str = "match_points"
    team_best: int | None = None
    check_in: bool = False
    sign_up: bool = False
    cap: int | None = None
    # One of `DEPTHS`: how much the tables record.
    depth: str = "moves"
    # Whoever entered any of a result may not also confirm it.
    second_person: bool = False
    appeal_minutes: int = USUAL_APPEAL_MINUTES

    @property
    def depth_name(self) -> Phrase:
        return DEPTHS[self.depth]

    @property
    def has_online_stage(self) -> bool:
        return any(stage.online for stage in self.stages)

    def seats_in(self, stage: Stage) -> int:
        return stage.table_size or self.table_size

    def may_be_short(self, stage: Stage) -> bool:
        return self.short_tables and self.seats_in(stage) - 1 in game_named(self.game).seats


# What decides a result can't change once there are results.
SETTLED = ("game", "options", "table_size", "match_points", "criteria")


def check_range(what: Phrase, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise bad_regulations(
            phrase("“%(what)s” must be %(low)s to %(high)s.", what=what, low=low, high=high)
        )


def bad_regulations(cause: Phrase) -> Refused:
    return Refused("bad_regulations", cause)
