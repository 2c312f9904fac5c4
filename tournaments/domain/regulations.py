"""A tournament's regulations, and their limits."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.matches.regulations import DEPTHS, USUAL_APPEAL_MINUTES
from gameplay.rules.registry import game_named, rules_for
from scoring.placement import usual_scale
from scoring.standings import CRITERIA, USUAL_CRITERIA
from scoring.teams import TEAM_METHODS

MOST_ENTRIES = 4096
MOST_ROUNDS = 100
MOST_STAGES = 6
MOST_HANDS = 100
MOST_MINUTES = 600
MOST_MATCH_POINTS = 1000
MOST_APPEAL_MINUTES = 7 * 24 * 60

STAGE_KINDS = {
    "schedule": phrase("Fixed schedule"),
    "swiss": phrase("Swiss"),
    "groups": phrase("Groups"),
    "knockout": phrase("Knockout"),
    "final": phrase("Final table"),
}
# The kinds whose rounds are drawn from the results so far.
BY_RESULTS = ("swiss", "knockout")
SEEDED_KINDS = ("swiss", "groups", "knockout")
CARRIES = {
    "all": phrase("All points carried over"),
    "half": phrase("Half the points carried over"),
    "none": phrase("No points carried over"),
}


class Stage(Struct, frozen=True):
    kind: Literal["schedule", "swiss", "groups", "knockout", "final"]
    # A knockout has as many as its bracket needs.
    rounds: int = 1
    # The cut: how many of the stage before go on to this one. None takes them all.
    players: int | None = None
    carry: Literal["all", "half", "none"] = "all"
    groups: int = 2
    # For a knockout: how many go on from each table, and a smaller table than the tournament's.
    advance: int = 1
    table_size: int | None = None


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
    # The first stage begins from the club's ratings, if it is one of `SEEDED_KINDS`.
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

    def seats_in(self, stage: Stage) -> int:
        return stage.table_size or self.table_size

    def may_be_short(self, stage: Stage) -> bool:
        return self.short_tables and self.seats_in(stage) - 1 in game_named(self.game).seats


# What decides a result can't change once there are results.
SETTLED = ("game", "options", "table_size", "match_points", "criteria")


def regulations_from(given: Mapping[str, Any]) -> Regulations:
    """With the defaults filled in. A form or a serializer has already checked the types."""
    rules = msgspec.convert(dict(given), Regulations)
    options = rules_for(rules.game, rules.options, rules.table_size).options
    scale = rules.match_points or usual_scale(rules.table_size)
    _check_scale(scale, rules.table_size)
    if not rules.hands and not rules.minutes:
        raise _bad(phrase("Give the hands in a match, or its minutes, or both."))
    _within(phrase("Hands in a match"), rules.hands, 1, MOST_HANDS)
    _within(phrase("Minutes in a match"), rules.minutes, 1, MOST_MINUTES)
    _within(phrase("Most players"), rules.cap, 2, MOST_ENTRIES)
    _within(phrase("Members who count for a team"), rules.team_best, 1, MOST_ENTRIES)
    _within(phrase("Stages"), len(rules.stages), 1, MOST_STAGES)
    _within(phrase("Minutes to appeal"), rules.appeal_minutes, 1, MOST_APPEAL_MINUTES)
    if rules.depth not in DEPTHS:
        raise _bad(phrase("The tables record one of: %(depths)s.", depths=list(DEPTHS)))
    chosen = set(rules.criteria)
    if not chosen or not chosen <= set(CRITERIA) or len(chosen) != len(rules.criteria):
        raise _bad(phrase("Choose at least one ranking criterion, and none twice."))
    if "lots" in rules.criteria[:-1]:
        raise _bad(phrase("Lots part every tie, so they can only come last."))
    if rules.team_method not in TEAM_METHODS:
        raise _bad(phrase("Teams are ranked by one of: %(methods)s.", methods=list(TEAM_METHODS)))
    return replace(rules, options=options, match_points=scale, stages=_stages(rules))


def tell_stage(stage: Stage) -> Phrase:
    parts = [STAGE_KINDS[stage.kind]]
    if stage.players:
        parts.append(phrase("the top %(count)s", count=stage.players))
    if stage.kind == "groups":
        parts.append(phrase("%(count)s groups", count=stage.groups))
    if stage.kind == "knockout":
        parts.append(phrase("%(count)s of each table go on", count=stage.advance))
    else:
        parts.append(phrase("rounds: %(count)s", count=stage.rounds))
    return phrase("%(ways)s", ways=parts)


def _stages(rules: Regulations) -> list[Stage]:
    stages: list[Stage] = []
    field = MOST_ENTRIES
    for number, given in enumerate(rules.stages, 1):
        try:
            stages.append(stage := _stage(rules, given, field, first=number == 1))
        except Refused as refusal:
            cause = phrase("Stage %(number)s: %(cause)s", number=number, cause=refusal.cause)
            raise _bad(cause) from None
        field = stage.players or field
    return stages


def _stage(rules: Regulations, given: Stage, field: int, first: bool) -> Stage:
    """With whatever its kind does not use put back to the default."""
    if first:
        stage = Stage(given.kind)
    else:
        players = given.players or (rules.table_size if given.kind == "final" else None)
        most = min(field, rules.table_size) if given.kind == "final" else field
        _within(
            phrase("Players who make the cut"), players, min(game_named(rules.game).seats), most
        )
        stage = Stage(given.kind, players=players, carry=given.carry)
    if given.kind == "knockout":
        seats = rules.seats_in(given)
        rules_for(rules.game, rules.options, seats)
        _within(phrase("Players at a table"), seats, 2, rules.table_size)
        _within(phrase("Players who go on from a table"), given.advance, 1, min(2, seats - 1))
        return replace(stage, advance=given.advance, table_size=given.table_size)
    _within(phrase("Rounds in the stage"), given.rounds, 1, MOST_ROUNDS)
    if given.kind == "groups":
        _within(phrase("Number of groups"), given.groups, 2, max(2, (stage.players or field) // 2))
        stage = replace(stage, groups=given.groups)
    return replace(stage, rounds=given.rounds)


def _check_scale(scale: list[int], table_size: int) -> None:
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
        raise _bad(cause)


def _within(what: Phrase, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise _bad(phrase("“%(what)s” must be %(low)s to %(high)s.", what=what, low=low, high=high))


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_regulations", cause)
