from django import template

from frame.phrases import Phrase
from scoring.official import Points
from scoring.tallies import Tally
from tournaments.ranking.standings import criterion_names

register = template.Library()


@register.filter
def parting(name: str | None) -> Phrase | None:
    return criterion_names()[name] if name else None


@register.filter
def figure(tally: Tally, criterion: str) -> Points:
    value: Points = getattr(tally, criterion)
    return value


@register.filter
def as_clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(max(seconds, 0), 60))
