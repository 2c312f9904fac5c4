from datetime import date, datetime
from uuid import UUID

from django.db.models import Max, Min
from django.utils import timezone

from gameplay.models import Match
from scoring.ratings.official_results import Rulings
from tournaments.models import Tournament
from tournaments.queries import state_of
from tournaments.results.dates import RoundDate, round_dates


def dates_of(tournament: Tournament) -> dict[int, RoundDate]:
    """By the number of each published round."""
    by_round = Match.objects.filter(tournament=tournament.stream).values_list("round")
    spans = by_round.annotate(first=Min("played_at"), last=Max("played_at"))
    return round_dates(
        tournament.first_day,
        tournament.last_day,
        {int(number): date.fromisoformat(day) for number, day in tournament.round_days.items()},
        {number or 0: (first, last) for number, first, last in spans},
        timezone.get_default_timezone(),
    )


def times_of_play(tournament: Tournament) -> dict[UUID, datetime]:
    matches = Match.objects.filter(tournament=tournament.stream)
    opened = list(matches.values_list("stream", "round", "played_at"))
    dates = dates_of(tournament)
    return {match: dates[n].time_of(time) for match, n, time in opened if n in dates}


def time_of_play(tournament: UUID, match: Match) -> datetime:
    dated = dates_of(Tournament.objects.get(stream=tournament)).get(match.round or 0)
    return dated.time_of(match.played_at) if dated else match.played_at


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
