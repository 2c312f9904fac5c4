"""Dating an event and its rounds. A date changes no standing, so it can be set after the finish."""

from collections.abc import Mapping
from datetime import date
from uuid import UUID

from django.http import Http404

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.domain import events
from tournaments.models import Tournament
from tournaments.queries import tournament_for
from tournaments.results.dates import check_day
from tournaments.results.queries import dates_of


def date_event(ctx: CommandContext, stream: UUID, first: date | None, last: date | None) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)
    if last and (not first or last < first):
        raise Refused("bad_days", phrase("The last day needs a first day that is not after it."))
    check_day(first)
    check_day(last)
    days = first, None if last == first else last

    def decide(ledger: Ledger) -> None:
        tournament = Tournament.objects.get(stream=stream)
        if days != (tournament.first_day, tournament.last_day):
            ledger.append(stream, events.EventDated(*days))

    return execute(ctx, stream, ("date_event", days), decide)


def date_rounds(ctx: CommandContext, stream: UUID, days: Mapping[int, date | None]) -> Answer:
    """A round whose day is None follows the event's date again."""
    tournament_for(ctx.actor, stream, May.ORGANIZE)
    for day in days.values():
        check_day(day)

    def decide(ledger: Ledger) -> None:
        tournament = Tournament.objects.get(stream=stream)
        if not days.keys() <= dates_of(tournament).keys():
            raise Http404
        for number, day in days.items():
            if (day and day.isoformat()) != tournament.round_days.get(str(number)):
                ledger.append(stream, events.RoundDated(number, day))

    return execute(ctx, stream, ("date_rounds", sorted(days.items())), decide)
