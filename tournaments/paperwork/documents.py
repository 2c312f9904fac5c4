"""The documents, each a page that prints on A4. They are for staff, who hand them out."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from clubs.queries import pinyin_keys
from frame.qr_codes import qr_code, site_for_phones
from gameplay.links.commands import table_paths
from gameplay.matches.queries import fouls_of_tournament
from gameplay.models import Match
from ledger.long_requests import long_running
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments import steady_time
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.domain.state import Round
from tournaments.formats.registry import ranking_rules
from tournaments.pages import TournamentPage
from tournaments.paperwork import contents, queries
from tournaments.paperwork.closing_report import download_report
from tournaments.paperwork.rank_tables import rank_tables
from tournaments.paperwork.rosters import rosters_of
from tournaments.queries import announced
from tournaments.ranking import standings
from tournaments.results.queries import dates_of, days_of
from tournaments.rounds.seating import tables_of
from tournaments.setup.views import regulations_context
from tournaments.standings.team_lines import team_lines, team_notes
from tournaments.team_officials.queries import officials_of

PLAYERS_ON_A_FORM = 14
# Where only the clock ends a match.
HANDS_ON_A_SHEET = 16


@require_safe
def entry_form(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    duties = [_("Team leader"), _("Coach"), *[_("Team member")] * PLAYERS_ON_A_FORM]
    return _print(page, "entry_form", _("Entry form"), duties=duties)


@long_running
@require_safe
def programme(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    tournament = page.tournament
    rosters = rosters_of(page.state, officials_of(tournament))
    has_teams = any(each.unit and each.players for each in rosters)
    return _print(
        page,
        "programme",
        _("Programme"),
        **regulations_context(tournament),
        has_teams=has_teams,
        prizes=queries.announced_prizes(tournament, page.state),
        rosters=rosters,
        ranking_rules=ranking_rules(tournament.regulations),
    )


@long_running
@require_safe
def cards(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    site = site_for_phones(request, page.tournament.poster_address)
    printed = [
        (*card, site and qr_code(site + reverse("my_day", args=[page.id, card.entrant.number])))
        for card in contents.cards(page.state, announced(page.state))
    ]
    return _print(page, "cards", _("Players' cards"), cards=printed, lacks_address=not site)


@long_running
@require_safe
def seating_by_table(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    played = _numbered(announced(page.state), number)
    boards = tables_of(page.state, played, steady_time.now())
    return _print(
        page,
        "seating_by_table",
        _("Seating by table"),
        number=number,
        boards=boards,
        seats=range(1, max((len(board.seats) for board in boards), default=1) + 1),
        byes=[page.state.entrants[entry] for entry in played.seating.byes],
    )


@long_running
@require_safe
def seating_by_name(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    state = page.state
    places = contents.places_in(_numbered(announced(state), number))
    players = {entry: state.player_for(entry, number) for entry in places}
    by_person = pinyin_keys(each.person for each in players.values())
    keys = {entry: by_person[each.person] for entry, each in players.items()}
    lines = [
        contents.SeatingByNameRow(
            state.entrants[entry],
            players[entry].name,
            keys[entry][0][0][:1].upper() if keys[entry] else "",
            places[entry],
        )
        for entry in sorted(places, key=lambda entry: (keys[entry], entry))
    ]
    return _print(page, "seating_by_name", _("Seating by name"), number=number, lines=lines)


@long_running
@require_safe
@never_cache
def score_sheets(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    """Whoever holds a sheet can record at its table. A finished tournament's have no code."""
    page = TournamentPage(request, tournament_id, May.REFEREE)
    tournament = page.tournament
    played = _numbered(page.state.rounds, number)
    if page.state.stage_of(number).online:
        messages.info(request, _("It is played online, so there is no sheet to enter."))
        return page.to("print")
    site = "" if tournament.fingerprint else site_for_phones(request, tournament.poster_address)
    matches = Match.objects.filter(tournament=page.id, round=number, confirmed=False)
    paths = table_paths(page.actor, list(matches)) if site else {}
    boards = zip(tables_of(page.state, played, steady_time.now()), played.results, strict=True)
    return _print(
        page,
        "score_sheets",
        _("Score sheets"),
        number=number,
        sheets=[
            (board, qr_code(site + paths[result.match]) if result.match in paths else None)
            for board, result in boards
        ],
        hands=range(1, (tournament.regulations.hands or HANDS_ON_A_SHEET) + 1),
        on_paper=tournament.regulations.depth == "paper",
        lacks_address=not site and not tournament.fingerprint,
    )


@long_running
@require_safe
def results_book(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    state, rules = page.state, page.state.regulations
    overall, earlier_stages = rank_tables(state)
    teams = standings.team_table(state)
    dates = dates_of(page.tournament)
    fouls = (each for each in fouls_of_tournament(page.id) if each.penalised)
    return _print(
        page,
        "results_book",
        _("Results book"),
        awards=queries.all_awards_of(page.tournament, state),
        overall=overall,
        earlier_stages=earlier_stages,
        ranking_rules=ranking_rules(rules),
        criteria=[CRITERIA[name] for name in rules.criteria],
        has_stages=bool(state.rounds and state.rounds[-1].stage),
        teams=team_lines(state, teams),
        team_notes=team_notes(state, teams),
        team_method=TEAM_METHODS[rules.team_method],
        rounds=[(contents.results_of(state, r), dates.get(r.number)) for r in state.rounds],
        seats=range(1, rules.table_size + 1),
        penalties=[(s, state.entrants[s.entry], PENALTY_KINDS[s.kind]) for s in state.penalties],
        fouls=sorted(fouls, key=lambda foul: (foul.match.round, foul.match.table)),
    )


@long_running
@require_safe
def certificates(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    awards = queries.all_awards_of(page.tournament, page.state)
    return _print(
        page,
        "certificates",
        _("Certificates"),
        awards=[a for a in awards if a.winners],
        day=queries.day_of_awards(page.tournament),
    )


@long_running
@require_safe
def closing_report(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return download_report(TournamentPage(request, tournament_id, May.ORGANIZE).tournament)


def _numbered(rounds: list[Round], number: int) -> Round:
    if not 1 <= number <= len(rounds):
        raise Http404
    return rounds[number - 1]


def _print(page: TournamentPage, template: str, name: str, **context: Any) -> HttpResponse:
    particulars = queries.particulars_of(page.tournament)
    context |= {"document": name, "particulars": particulars, "days": days_of(page.tournament)}
    return page.show(f"paperwork/{template}.html", "print", **context)
