"""The kinds of stage. Their keys are stored in the ledger."""

from frame.phrases import Phrase
from tournaments.domain.regulations import Regulations, Stage
from tournaments.domain.state import TournamentState
from tournaments.formats.base import Format
from tournaments.formats.bracket import StageBracket
from tournaments.formats.final import Final
from tournaments.formats.groups import Groups
from tournaments.formats.knockout import Knockout
from tournaments.formats.schedule import Schedule
from tournaments.formats.swiss import Swiss

FORMATS: dict[str, type[Format]] = {
    "schedule": Schedule,
    "swiss": Swiss,
    "groups": Groups,
    "knockout": Knockout,
    "final": Final,
}


def format_class(stage: Stage) -> type[Format]:
    """For what the regulations alone can tell."""
    return FORMATS[stage.kind]


def format_of(state: TournamentState, stage: int | None = None) -> Format:
    """By default, of the stage under way."""
    number = state.stage_number if stage is None else stage
    return FORMATS[state.regulations.stages[number].kind](state, number)


def formats_begun(state: TournamentState) -> list[Format]:
    return [format_of(state, stage) for stage in range(state.stage_number + 1)]


def brackets_of(state: TournamentState) -> dict[int, StageBracket]:
    """By stage, of those begun that have one."""
    return {each.number: found for each in formats_begun(state) if (found := each.bracket())}


def ranking_rules(rules: Regulations) -> list[Phrase]:
    """Of those of its formats that rank by something before points."""
    kinds = dict.fromkeys(FORMATS[stage.kind] for stage in rules.stages)
    return [kind.ranking_rule for kind in kinds if kind.ranking_rule]
