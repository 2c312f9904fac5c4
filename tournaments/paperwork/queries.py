import msgspec
from django.utils import timezone
from django.utils.translation import gettext

from clubs.queries import profiles_of
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.paperwork.models import Particulars
from tournaments.paperwork.prizes import Award, Prize, SexAndAge, awards, usual_prizes


def particulars_of(tournament: Tournament) -> Particulars:
    stored = Particulars.objects.filter(tournament=tournament.stream).first()
    return stored or Particulars(tournament=tournament.stream)


def prizes_of(tournament: Tournament) -> list[Prize]:
    stored = particulars_of(tournament).prizes
    return usual_prizes(gettext) if stored is None else msgspec.convert(stored, list[Prize])


def traits_of(tournament: Tournament, state: TournamentState) -> dict[int, SexAndAge]:
    """By entry. A player's age is the one that they reach in the tournament's year."""
    year = (particulars_of(tournament).first_day or timezone.localdate(tournament.created)).year
    known = {
        person: SexAndAge(each.sex, year - each.birth_year if each.birth_year else None)
        for person, each in profiles_of(tournament.club).items()
    }
    return {
        e.number: known.get(e.person, SexAndAge()) for e in state.entrants.values() if not e.filler
    }


def awards_of(tournament: Tournament, state: TournamentState) -> list[Award]:
    """None before there is a result, when the whole field would tie for first."""
    if not any(result.scored_hands for each in state.rounds for result in each.results):
        return []
    found = awards(state, prizes_of(tournament), traits_of(tournament, state))
    return [award for award in found if award.winners]
