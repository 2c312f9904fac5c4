from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import require_administrator
from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.archive.format import LARGEST_ARCHIVE, Archive
from tournaments.archive.importing import hide_import, import_archive
from tournaments.archive.views import ARCHIVE_TYPE, archive_file
from tournaments.routes import TournamentRoute


class ArchiveImportedSerializer(PlainSerializer):
    id = serializers.UUIDField(help_text="The tournament's, which is the same everywhere.")
    fingerprint = serializers.CharField()


class TournamentArchive(TournamentRoute):
    @reads("Download a finished tournament's archive", {(200, ARCHIVE_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        return archive_file(self.actor, tournament_id)


class Archives(Route):
    @reads(
        "Import an archive, as the body or as the form field `archive`. 200 if it is here already",
        {200: ArchiveImportedSerializer, 201: ArchiveImportedSerializer},
        request={ARCHIVE_TYPE: OpenApiTypes.BINARY},
    )
    def post(self, request: Request) -> Response:
        require_administrator(self.actor)
        plain = request._request
        file = plain.FILES.get("archive") if plain.content_type == "multipart/form-data" else plain
        if file is None:
            raise Refused("no_file", phrase("Send the file in a form field named “archive”."))
        archive = Archive(file.read(LARGEST_ARCHIVE + 1))
        imported = import_archive(self.actor, archive)
        answer = {"id": archive.manifest.tournament, "fingerprint": archive.manifest.fingerprint}
        return Response(answer, 201 if imported.added else 200)


class OneArchive(Route):
    @reads("Take an imported tournament off the site, and erase its names", {204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        hide_import(self.actor, tournament_id)
        return Response(status=204)
