from uuid import UUID

from django.http.response import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from clubs.access.permissions import May
from clubs.access.routes import reads
from clubs.rosters.api import RosterImport, RosterPreview, RosterRoute
from clubs.rosters.downloads import FILES, KIND
from ledger.long_requests import may_wait
from tournaments import queries
from tournaments.routes import TournamentRoute
from tournaments.spreadsheets.importing import EntryImport
from tournaments.spreadsheets.tables import TABLES, download_table

_NAME = OpenApiParameter("name", location=OpenApiParameter.PATH, enum=list(TABLES))


class _IntoTournament(RosterRoute):
    def target(self) -> EntryImport:
        tournament = queries.tournament_for(self.actor, self.kwargs["tournament_id"], May.ORGANIZE)
        return EntryImport(tournament.club, tournament)


class EntriesPreview(_IntoTournament, RosterPreview):
    pass


class EntriesImport(_IntoTournament, RosterImport):
    pass


@may_wait
class Spreadsheet(TournamentRoute):
    @reads("Seating, results or standings as a spreadsheet", FILES, parameters=[_NAME, KIND])
    def get(self, request: Request, tournament_id: UUID, name: str, kind: str) -> HttpResponseBase:
        return download_table(request._request, self.tournament(), name, kind)
