from django import template

from frame.phrases import Phrase
from scoring.tallies import Tally
from tournaments.formats.registry import FORMATS
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.standings import criterion_names
from tournaments.standings.columns import Column

register = template.Library()


@register.filter
def tie_break(parted_by: str, first_criterion: str) -> Phrase | None:
    """What parted two rows, unless they were never level."""
    plain = {first_criterion, "stage", "disqualified"}
    plain.update(name for kind in FORMATS.values() for name in kind.criteria)
    return None if parted_by in plain else criterion_names()[parted_by]


@register.filter
def figure(tally: Tally, column: Column) -> str:
    return column.of(tally)


register.filter(stage_name)


@register.filter
def as_clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(max(seconds, 0), 60))
