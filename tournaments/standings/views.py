"""The leaderboard, the teams, the chart, the bracket, and the list of penalties."""

from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frame.paging import page_of
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from scoring.official import Deduction
from scoring.teams import TEAM_METHODS
from tournaments.domain.state import TournamentState, summed
from tournaments.formats.registry import brackets_of, ranking_rules
from tournaments.pages import TournamentPage
from tournaments.ranking import standings
from tournaments.scopes import of_standings
from tournaments.standings.bracket import bracket_picture, bracket_sections
from tournaments.standings.chart import rank_chart
from tournaments.standings.columns import columns_of
from tournaments.standings.final import final_of
from tournaments.standings.team_lines import team_lines, team_notes

_ROWS_A_PAGE = 128
_ROWS_A_SHEET = 16


class _Line(NamedTuple):
    row: standings.Standing
    # What parts the next row from this one.
    parts_next: str | None
    goes_on: bool
    deduction: Deduction | None
    is_first: bool

    @property
    def unplaced(self) -> standings.Standing:
        """A result moves many ranks, and leaves the rest of those rows as they were drawn."""
        return self.row._replace(rank=self.row.rank and 1)


@login_not_required
@require_safe
@cached_view(of_standings)
@live_page(of_standings)
def leaderboard(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state, through = page.state, page.round_in_query()
    rows = page.snapshot.once(standings.standings, through)
    shown = page_of(rows, request.GET.get("page"), _ROWS_A_PAGE)
    rounds = state.rounds[:through]
    stage = rounds[-1].stage if rounds else 0
    ends_stage = rounds and rounds[-1] == state.rounds_in(stage)[-1]
    deductions = summed(s for s in state.penalties if through is None or s.round <= through)
    qualified = state.cuts[stage + 1].qualifiers if ends_stage and stage + 1 in state.cuts else ()
    lines = [
        _Line(
            row,
            below and below.parted_by,
            row.entrant.number in qualified,
            deductions.get(row.entrant.number),
            row is rows[0],
        )
        for row, below in zip_longest(shown, shown.object_list[1:])
    ]
    return page.show(
        "standings/leaderboard.html",
        "leaderboard",
        rows=shown.object_list,
        shown=shown,
        lines=lines,
        ranking_rules=ranking_rules(state.regulations),
        has_stages=bool(stage),
        columns=columns_of(state.regulations, rows),
        **_choices(state, through, "players"),
    )


@login_not_required
@require_safe
@cached_view(of_standings)
@live_page(of_standings)
def teams(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state, through = page.state, page.round_in_query()
    rows = page.snapshot.once(standings.team_table, through)
    method = TEAM_METHODS[state.regulations.team_method]
    return page.show(
        "standings/teams.html",
        "leaderboard",
        rows=team_lines(state, rows),
        method=method,
        notes=team_notes(state, rows),
        **_choices(state, through, "teams"),
    )


@login_not_required
@require_safe
@cached_view(of_standings)
def chart(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    follow = page.number_in_query("player")
    drawn = rank_chart(page.state, follow)
    return page.show(
        "standings/chart.html",
        "leaderboard",
        chart=drawn,
        follow=follow,
        **_choices(page.state, None, "chart"),
    )


@login_not_required
@require_safe
@cached_view(of_standings)
@live_page(of_standings)
def bracket(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    brackets = list(page.snapshot.once(brackets_of).values())
    if not brackets:
        raise Http404
    final = page.snapshot.once(final_of, bool(page.tournament.fingerprint))
    return page.show(
        "standings/bracket.html",
        "bracket",
        final=final,
        pictures=[bracket_picture(each, final) for each in brackets[::-1]],
        sheets=[
            sheet for each in brackets for sheet in bracket_sections(each, final, _ROWS_A_SHEET)
        ],
    )


def _choices(state: TournamentState, through: int | None, view: str) -> dict[str, Any]:
    results = (result for each in state.rounds[:through] for result in each.results)
    return {
        "through": through,
        "view": view,
        "has_teams": any(each.unit for each in state.entrants.values()),
        "unconfirmed": sum(bool(r.scored_hands) and not r.confirmed for r in results),
    }
