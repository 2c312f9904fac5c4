from datetime import date
from typing import Any
from uuid import UUID

from django.forms import model_to_dict
from django.utils.translation import gettext

from tournaments.domain.state import TournamentState
from tournaments.entries.terms import SignUpTerms
from tournaments.models import Tournament
from tournaments.paperwork.categories import entries_by_category
from tournaments.paperwork.chosen_awards import as_awards, chosen_in
from tournaments.paperwork.models import TEXTS, Particulars
from tournaments.paperwork.prizes import Award, Prize, awards, usual_prizes
from tournaments.ranking.changes import PrizeWinners
from tournaments.results.queries import dates_of


def particulars_of(tournament: Tournament) -> dict[str, Any]:
    """As `set_particulars` takes them."""
    return _as_given(tournament, _stored(tournament))


def public_particulars_of(tournament: Tournament) -> dict[str, Any]:
    """Those that any reader of the tournament may see."""
    stored = _stored(tournament)
    withheld = ["referees", *(["schedule", "notices"] if stored.for_paper_only else [])]
    return _as_given(tournament, stored) | dict.fromkeys(withheld, "")


def sign_up_terms(state: TournamentState) -> SignUpTerms:
    stored, rules = _stored_for(state.id), state.regulations
    prizes = usual_prizes(str) if stored.prizes is None else stored.own_prizes
    has_teams = bool(rules.team_best) or any(prize.eligible == "teams" for prize in prizes)
    return SignUpTerms(
        until=stored.sign_up_until,
        asks_sex=any(prize.by_sex for prize in prizes),
        asks_birth_year=any(prize.by_age for prize in prizes),
        asks_unit=has_teams or rules.teammates_apart,
        takes_teams=has_teams,
    )


def place_of(tournament: UUID) -> str:
    places = Particulars.objects.filter(tournament=tournament).values_list("place", flat=True)
    return places.first() or ""


def prizes_of(tournament: Tournament) -> list[Prize]:
    stored = _stored(tournament)
    return usual_prizes(gettext) if stored.prizes is None else stored.own_prizes


def announced_prizes(tournament: Tournament, state: TournamentState) -> list[Prize]:
    """The usual team prize is offered only where there are teams."""
    is_set = _stored(tournament).prizes is not None
    has_teams = any(each.unit for each in state.entrants.values())
    return [p for p in prizes_of(tournament) if is_set or has_teams or p.eligible != "teams"]


def awards_of(tournament: Tournament, state: TournamentState) -> list[Award]:
    """None before there is a result, when the whole field would tie for first."""
    if not any(r.scored_hands or r.confirmed for each in state.rounds for r in each.results):
        return []
    prizes = announced_prizes(tournament, state)
    return awards(state, prizes, entries_by_category(tournament, prizes))


def all_awards_of(tournament: Tournament, state: TournamentState) -> list[Award]:
    """Those that the standings decide, and then those chosen by hand."""
    return [*awards_of(tournament, state), *as_awards(chosen_in(tournament, state))]


def day_of_awards(tournament: Tournament) -> date:
    """The date on its certificates."""
    played = [each.day for each in dates_of(tournament).values()]
    return max([*played, tournament.last_day or tournament.day])


def prize_winners(state: TournamentState) -> PrizeWinners:
    found: PrizeWinners = {}
    for prize, winners in awards_of(Tournament.objects.get(stream=state.id), state):
        found.setdefault(prize.name, set()).update(each.entry or each.name for each in winners)
    return found


def _as_given(tournament: Tournament, stored: Particulars) -> dict[str, Any]:
    days = {"first_day": tournament.first_day, "last_day": tournament.last_day}
    return model_to_dict(stored, [*TEXTS, "sign_up_until"]) | days


def _stored(tournament: Tournament) -> Particulars:
    return _stored_for(tournament.stream)


def _stored_for(stream: UUID) -> Particulars:
    return Particulars.objects.filter(tournament=stream).first() or Particulars()
