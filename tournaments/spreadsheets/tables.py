"""A tournament's seating, results and standings as tables. They hold only what its pages show."""

from collections.abc import Callable, Iterator

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from clubs.rosters.downloads import download
from gameplay.models import Match
from scoring.standings import CRITERIA
from sheets.writing import Cell, ExportTable
from tournaments import queries
from tournaments.domain.state import Round, TournamentState
from tournaments.models import Tournament
from tournaments.ranking import standings as ranking
from tournaments.rounds.seating import announced


def seating(state: TournamentState) -> ExportTable:
    rows: list[list[Cell]] = []
    for each in announced(state):
        for table in each.seating.tables:
            seats = enumerate(table.entries, 1)
            rows += [[each.number, table.number, seat, *_who(state, each, e)] for seat, e in seats]
        rows += [[each.number, _("Bye"), None, *_who(state, each, e)] for e in each.seating.byes]
    return ExportTable(_("Seating"), [_("Round"), _("Table"), _("Seat"), *_who_header()], rows)


def results(state: TournamentState) -> ExportTable:
    """A row for each player in each round, with the points as they count: after penalties."""
    header = [_("Round"), _("Table"), _("Seat"), *_who_header(), _("Points at the table")]
    header += [_("Hand points"), _("Match points"), _("Status"), _("Time of play")]
    return ExportTable(_("Results"), header, [*_result_rows(state)])


def standings(state: TournamentState) -> ExportTable:
    chosen = ["match_points", "hand_points", *state.regulations.criteria]
    figures = [name for name in dict.fromkeys(chosen) if name != "lots"]
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.entrant.number, row.entrant.name, row.entrant.unit_name),
            *(getattr(row.tally, name) for name in figures),
            _parting(row.parted_by),
        ]
        for row in ranking.standings(state)
    ]
    header = [_("Rank"), *_who_header(), *(CRITERIA[name].say(_) for name in figures)]
    return ExportTable(
        _("Individual standings"), [*header, _("Parted from the row above by")], rows
    )


def teams(state: TournamentState) -> ExportTable:
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.team, row.total, row.hand_points),
            _(", ").join(state.entrants[member.entry].name for member in row.counted),
            _parting(row.parted_by),
        ]
        for row in ranking.team_table(state)
    ]
    header = [_("Rank"), _("Unit"), _("Team total"), _("Hand points"), _("Players who count")]
    return ExportTable(_("Team standings"), [*header, _("Parted from the row above by")], rows)


TABLES: dict[str, Callable[[TournamentState], ExportTable]] = {
    "seating": seating,
    "results": results,
    "standings": standings,
    "teams": teams,
}


def download_table(tournament: Tournament, name: str, kind: str) -> HttpResponse:
    if name not in TABLES:
        raise Http404
    return download(tournament.title.text, TABLES[name](queries.state_of(tournament)), kind)


def _result_rows(state: TournamentState) -> Iterator[list[Cell]]:
    times = dict(Match.objects.filter(tournament=state.id).values_list("stream", "played_at"))
    for each in state.rounds:
        tallies = {
            entry: tally
            for entry, tally in ranking.tallies_in(state, each).items()
            if not state.entrants[entry].filler
        }
        for table, result in each.tables:
            if not (result.scored_hands or result.confirmed):
                continue
            status = _("Confirmed") if result.confirmed else _("Not confirmed")
            for seat, entry in enumerate(table.entries):
                tally = tallies.get(entry)
                points = (tally.hand_points, tally.match_points) if tally else (None, None)
                place = [each.number, table.number, seat + 1, *_who(state, each, entry)]
                yield [*place, result.totals[seat], *points, status, times[result.match]]
        for entry in each.seating.byes:
            if tally := tallies.get(entry):
                place = [each.number, _("Bye"), None, *_who(state, each, entry)]
                yield [*place, None, tally.hand_points, tally.match_points, None, None]


def _who_header() -> list[str]:
    return [_("Entry number"), _("Name"), _("Unit")]


def _who(state: TournamentState, played: Round, entry: int) -> list[Cell]:
    return [entry, state.player_for(entry, played.number).name, state.entrants[entry].unit_name]


def _parting(criterion: str | None) -> str | None:
    return ranking.criterion_names()[criterion].say(_) if criterion else None
