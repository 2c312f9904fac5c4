"""Checking a tournament's regulations, each stage by its format."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.matches.regulations import DEPTHS
from gameplay.online.regulations import SECONDS
from gameplay.rules.registry import game_named, require_playable, rules_for
from scoring.placement import usual_scale
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments.domain.regulations import (
    MOST_APPEAL_MINUTES,
    MOST_ENTRIES,
    MOST_HANDS,
    MOST_MATCH_POINTS,
    MOST_MINUTES,
    MOST_STAGES,
    Regulations,
    Stage,
    bad_regulations,
    check_range,
)
from tournaments.formats.registry import FORMATS


def regulations_from(given: Mapping[str, Any]) -> Regulations:
    """With the defaults filled in. A form or a serializer has already checked the types."""
    rules = msgspec.convert(dict(given), Regulations)
    options = rules_for(rules.game, rules.options, rules.table_size).options
    scale = rules.match_points or usual_scale(rules.table_size)
    _check_scale(scale, rules.table_size)
    if not rules.hands and not rules.minutes:
        raise bad_regulations(phrase("Give the hands in a match, or its minutes, or both."))
    check_range(phrase("Hands in a match"), rules.hands, 1, MOST_HANDS)
    check_range(phrase("Minutes in a match"), rules.minutes, 1, MOST_MINUTES)
    check_range(phrase("Most players"), rules.cap, 2, MOST_ENTRIES)
    check_range(phrase("Members who count for a team"), rules.team_best, 1, MOST_ENTRIES)
    check_range(phrase("Stages"), len(rules.stages), 1, MOST_STAGES)
    check_range(phrase("Minutes to appeal"), rules.appeal_minutes, 1, MOST_APPEAL_MINUTES)
    if rules.depth not in DEPTHS:
        raise bad_regulations(phrase("The tables record one of: %(depths)s.", depths=list(DEPTHS)))
    chosen = set(rules.criteria)
    if not chosen or not chosen <= set(CRITERIA) or len(chosen) != len(rules.criteria):
        raise bad_regulations(phrase("Choose at least one ranking criterion, and none twice."))
    if "lots" in rules.criteria[:-1]:
        raise bad_regulations(phrase("Lots part every tie, so they can only come last."))
    if rules.team_method not in TEAM_METHODS:
        raise bad_regulations(
            phrase("Teams are ranked by one of: %(methods)s.", methods=list(TEAM_METHODS))
        )
    return replace(rules, options=options, match_points=scale, stages=_stages(rules))


def describe_stage(stage: Stage) -> Phrase:
    kind = FORMATS[stage.kind]
    cut = [phrase("the top %(count)s", count=stage.players)] if stage.players else []
    return phrase("%(ways)s", ways=[kind.name, *cut, *details_of(stage)])


def details_of(stage: Stage) -> list[Phrase]:
    online = phrase("online, with %(count)s seconds for a decision", count=stage.seconds)
    return [*FORMATS[stage.kind].describe(stage), *[online] * stage.online]


def _stages(rules: Regulations) -> list[Stage]:
    stages: list[Stage] = []
    field = MOST_ENTRIES
    for number, given in enumerate(rules.stages, 1):
        try:
            stages.append(stage := _stage(rules, given, field, first=number == 1))
        except Refused as refusal:
            cause = phrase("Stage %(number)s: %(cause)s", number=number, cause=refusal.cause)
            raise bad_regulations(cause) from None
        field = stage.players or field
    return stages


def _stage(rules: Regulations, given: Stage, field: int, first: bool) -> Stage:
    """With whatever its kind does not use put back to the default."""
    if not (kind := FORMATS.get(given.kind)):
        raise bad_regulations(phrase("The format is one of: %(kinds)s.", kinds=list(FORMATS)))
    stage = Stage(given.kind)
    if not first:
        players, most = kind.cut_size(rules, given, field)
        fewest = min(game_named(rules.game).seats)
        check_range(phrase("Players who make the cut"), players, fewest, most)
        stage = Stage(given.kind, players=players, carry=given.carry)
    if given.online:
        require_playable(game_named(rules.game))
        check_range(phrase("Seconds for a decision"), given.seconds, *SECONDS)
        stage = replace(stage, online=True, seconds=given.seconds)
    return replace(stage, **kind.settings(rules, given, stage.players or field))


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
        raise bad_regulations(cause)
