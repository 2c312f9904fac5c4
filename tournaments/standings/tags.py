from django import template

from frame.phrases import Phrase
from scoring.tallies import Tally
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.standings import criterion_names
from tournaments.standings.columns import Column

register = template.Library()


@register.filter
def parting(name: str | None) -> Phrase | None:
    return criterion_names()[name] if name else None


@register.filter
def figure(tally: Tally, column: Column) -> str:
    return column.of(tally)


register.filter(stage_name)


@register.filter
def as_clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(max(seconds, 0), 60))
