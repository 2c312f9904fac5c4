"""A tournament's seating, results and standings as tables. They hold only what its pages show."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from uuid import UUID

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _

from clubs.rosters.downloads import TYPES, attachment, attachment_headers, content_of
from frame.jsonlines import MIB
from gameplay.topics import MATCHES
from ledger.feed.caching import Cache
from ledger.feed.topics import topic, version_of
from ledger.long_requests import in_child, release_connection
from scoring.standings import CRITERIA
from sheets.writing import Cell, ExportTable
from tournaments import queries
from tournaments.current import own_topics
from tournaments.domain.state import TournamentState
from tournaments.formats.stage_names import stage_name
from tournaments.kept_files import kept_response
from tournaments.models import Tournament
from tournaments.queries import announced
from tournaments.ranking import standings as ranking
from tournaments.spreadsheets.results import results, who, who_header
from tournaments.standings.columns import figures_of
from tournaments.standings.team_lines import team_lines


def seating(state: TournamentState) -> ExportTable:
    rows: list[list[Cell]] = []
    for each in announced(state):
        for table in each.seating.tables:
            seats = enumerate(table.entries, 1)
            rows += [
                [each.number, table.number, seat, *who(state, each.number, e)] for seat, e in seats
            ]
        rows += [
            [each.number, _("Bye"), None, *who(state, each.number, e)] for e in each.seating.byes
        ]
    return ExportTable(_("Seating"), [_("Round"), _("Table"), _("Seat"), *who_header()], rows)


def standings(state: TournamentState) -> ExportTable:
    figures, tables = figures_of(state.regulations), ranking.stage_tables(state)
    stages = [stage_name(state.regulations, n).say(_) for n in range(len(tables))]
    in_stages = [{row.entrant.number: row for row in table} for table in tables]

    def by_stage(row: ranking.Standing) -> Iterator[Cell]:
        yield stages[row.stage]
        for own in (each.get(row.entrant.number) for each in in_stages):
            yield from (
                (own.rank, own.tally.match_points, own.tally.hand_points) if own else [None] * 3
            )

    rows: list[list[Cell]] = [
        [
            *(row.rank, row.entrant.number, row.entrant.name, row.entrant.unit_name),
            *(getattr(row.tally, name) for name in figures),
            _parting(row.parted_by),
            *(by_stage(row) if len(stages) > 1 else ()),
        ]
        for row in ranking.overall(state, tables, None)
    ]
    header = [_("Rank"), *who_header(), *(CRITERIA[name].say(_) for name in figures)]
    header.append(_("Parted from the row above by"))
    if len(stages) > 1:
        each = (_("%(stage)s: rank"), _("%(stage)s: match points"), _("%(stage)s: hand points"))
        header += [_("Stage reached"), *(text % {"stage": s} for s in stages for text in each)]
    return ExportTable(_("Individual standings"), header, rows)


def teams(state: TournamentState) -> ExportTable:
    table = ranking.team_table(state)
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.team, row.total, row.hand_points),
            _(", ").join(state.entrants[member.entry].label for member in row.counted),
            _parting(row.parted_by),
            " + ".join(figure for _name, figure in line.parts),
        ]
        for row, line in zip(table, team_lines(state, table), strict=True)
    ]
    header = [_("Rank"), _("Unit"), _("Team total"), _("Hand points"), _("Players who count")]
    header += [_("Parted from the row above by"), _("The total's parts")]
    return ExportTable(_("Team standings"), header, rows)


TABLES: dict[str, Callable[[TournamentState], ExportTable]] = {
    "seating": seating,
    "results": results,
    "standings": standings,
    "teams": teams,
}
TITLES = {
    "seating": gettext_lazy("Seating"),
    "results": gettext_lazy("Results"),
    "standings": gettext_lazy("Individual standings"),
    "teams": gettext_lazy("Team standings"),
}


_files: Cache[tuple[bytes, str]] = Cache(16 * MIB, lambda file: len(file[0]))


def download_table(
    request: HttpRequest, tournament: Tournament, name: str, kind: str
) -> HttpResponseBase:
    if name not in TABLES or kind not in TYPES:
        raise Http404
    language, owner, title = get_language(), tournament.title.text, str(TITLES[name])
    make = partial(_file_of, tournament.stream, name, kind, language)
    if not tournament.fingerprint:
        content, etag = _as_it_stands(request, tournament.stream, (name, kind, language), make)
        response = get_conditional_response(request, etag) or attachment(
            content, owner, title, kind
        )
        response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
        return response
    headers = attachment_headers(owner, title, kind)
    return kept_response(request, tournament, f"{name}-{kind}-{language}", make, headers)


def _as_it_stands(
    request: HttpRequest, stream: UUID, which: object, make: Callable[[], bytes]
) -> tuple[bytes, str]:
    """The file and its ETag, made once for each change."""

    def version() -> object:
        found = version_of(*own_topics(stream), topic(MATCHES, stream))
        release_connection()
        return found

    def made() -> tuple[bytes, str]:
        content = in_child(request, make)
        return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'

    return _files.get((stream, which), version, made)


def _file_of(stream: UUID, name: str, kind: str, language: str) -> bytes:
    with override(language):
        table = TABLES[name](queries.state_of(Tournament.objects.get(stream=stream)))
        return content_of(table, kind)


def _parting(criterion: str | None) -> str | None:
    return ranking.criterion_names()[criterion].say(_) if criterion else None
