from typing import get_args
from uuid import UUID

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import require_administrator
from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.archives import LARGEST_ARCHIVE
from ledger.long_requests import long_running, may_wait
from tournaments.archive.format import Archive
from tournaments.archive.importing import Outcome, hide_import, import_archive, publish_import
from tournaments.archive.queries import imported
from tournaments.archive.views import ARCHIVE_TYPE, archive_file
from tournaments.models import Tournament
from tournaments.routes import TournamentRoute


class ImportAudienceSerializer(PlainSerializer):
    public = serializers.BooleanField(help_text="If not, only the administrator can read it.")


class ImportSerializer(ImportAudienceSerializer):
    id = serializers.UUIDField(
        source="stream", help_text="The tournament's, which is the same everywhere."
    )
    fingerprint = serializers.CharField()


class ArchiveImportedSerializer(ImportSerializer):
    outcome = serializers.ChoiceField(get_args(Outcome))
    remarks = serializers.ListField(
        child=serializers.CharField(),
        help_text="What was decided by hand, and each name that is not as it was sealed.",
    )


@may_wait
class TournamentArchive(TournamentRoute):
    @reads("Download a finished tournament's archive", {(200, ARCHIVE_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponseBase:
        return archive_file(request._request, self.actor, tournament_id)


@long_running
class Archives(Route):
    @reads(
        "Import an archive, as the body or as the form field `archive`. Only the administrator "
        "can read it until it is published. 200 if it is here already, or corrects one that is",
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
        outcome, proof = import_archive(self.actor, archive)
        stored = ImportSerializer(Tournament.objects.get(stream=archive.manifest.tournament)).data
        remarks = [each.say(gettext) for each in (*proof.remarks, *proof.about_names)]
        answer = {**stored, "outcome": outcome, "remarks": remarks}
        return Response(answer, 201 if outcome == "added" else 200)


class OneArchive(Route):
    @reads("An imported tournament's fingerprint and audience", ImportSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        require_administrator(self.actor)
        return Response(ImportSerializer(get_object_or_404(imported(), stream=tournament_id)).data)

    @reads(
        "Publish an imported tournament, or stop doing so",
        ImportSerializer,
        ImportAudienceSerializer,
    )
    def put(self, request: Request, tournament_id: UUID) -> Response:
        require_administrator(self.actor)
        publish_import(self.actor, tournament_id, self.given(ImportAudienceSerializer)["public"])
        return self.get(request, tournament_id)

    @reads("Take an imported tournament off the site, and erase its names", {204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        hide_import(self.actor, tournament_id)
        return Response(status=204)
