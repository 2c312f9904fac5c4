from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from uuid import UUID

from django.db.models import Max, Min
from django.utils import timezone

from gameplay.models import Match
from scoring.ratings.official_results import Rulings
from tournaments.models import Tournament
from tournaments.queries import state_of
from tournaments.results.dates import EventDays, RoundDate, event_days, round_dates


def dates_of(tournament: Tournament) -> dict[int, RoundDate]:
    """By the number of each published round."""
    return dates_in([tournament])[tournament.stream]


def days_of(tournament: Tournament) -> EventDays:
    return with_days([tournament])[0][1]


def with_days(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, EventDays]]:
    """In one query, however many there are."""
    listed = list(tournaments)
    dates = dates_in(listed)
    return [
        (each, event_days(each.first_day, each.last_day, dates[each.stream].values()))
        for each in listed
    ]


def dates_in(tournaments: Sequence[Tournament]) -> dict[UUID | None, dict[int, RoundDate]]:
    matches = Match.objects.filter(tournament__in=[each.stream for each in tournaments])
    by_round = matches.values_list("tournament", "round")
    spans: defaultdict[UUID | None, dict[int, tuple[datetime, datetime]]] = defaultdict(dict)
    for stream, number, first, last in by_round.annotate(
        first=Min("played_at"), last=Max("played_at")
    ):
        spans[stream][number or 0] = first, last
    return {
        each.stream: round_dates(
            each.first_day,
            each.last_day,
            {int(number): date.fromisoformat(day) for number, day in each.round_days.items()},
            spans[each.stream],
            timezone.get_default_timezone(),
        )
        for each in tournaments
    }


def times_of_play(tournament: Tournament) -> dict[UUID, datetime]:
    matches = Match.objects.filter(tournament=tournament.stream)
    opened = list(matches.values_list("stream", "round", "played_at"))
    dates = dates_of(tournament)
    return {match: dates[n].time_of(time) for match, n, time in opened if n in dates}


def date_matches(matches: Sequence[Match]) -> dict[UUID, datetime]:
    """The times of play of those whose rounds are published, in any number of tournaments."""
    dates = dates_in(list(Tournament.objects.filter(stream__in={m.tournament for m in matches})))
    return {
        match.stream: dated.time_of(match.played_at)
        for match in matches
        if (dated := dates.get(match.tournament, {}).get(match.round or 0))
    }


def rulings_of(tournament_id: UUID) -> dict[UUID, Rulings]:
    """By match. None while a rebuild has yet to reach the tournament or one of its matches."""
    try:
        tournament = Tournament.objects.get(stream=tournament_id)
        state = state_of(tournament)
    except (Tournament.DoesNotExist, KeyError):
        return {}
    times, found = times_of_play(tournament), {}
    for played in state.rounds:
        deductions = state.deductions_in(played.stage, played.number)
        for table, result in played.tables:
            if result.match in times:
                found[result.match] = Rulings(
                    times[result.match],
                    state.regulations.table_size,
                    [deductions.get(entry) for entry in table.entries],
                    [seat for seat, e in enumerate(table.entries) if state.entrants[e].filler],
                )
    return found
