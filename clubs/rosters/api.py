from typing import Any, get_args
from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Route, reads, writes
from clubs.queries import club_for
from clubs.rosters.downloads import FILES, KIND, download
from clubs.rosters.exporting import members_table
from clubs.rosters.forms import choices_in, rows_from
from clubs.rosters.importing import MemberImport
from clubs.rosters.planning import ImportOptions, Outcome
from clubs.rosters.previews import preview_of
from clubs.rosters.rows import ImportRow
from frame.api import JSONParser, PlainSerializer


def _texts(**more: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **more)


class RosterSerializer(PlainSerializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    choices = _texts(
        default=list,
        help_text="For an unsettled row: its `index`, a colon, and a person's id, `new` or `skip`.",
    )
    columns = _texts(default=list, help_text="The `new_columns` to keep as the club's own.")
    leave_out_refused = serializers.BooleanField(default=False)
    seen = serializers.CharField(
        default="", help_text="The preview's `token`. If its people have changed since, 409."
    )


class DetailChangeSerializer(PlainSerializer):
    detail = serializers.CharField()
    old = serializers.CharField(allow_blank=True)
    new = serializers.CharField()


class CandidateSerializer(PlainSerializer):
    person = serializers.UUIDField()
    details = serializers.CharField(allow_blank=True)


class RosterRowSerializer(PlainSerializer):
    index = serializers.IntegerField()
    file = serializers.CharField(allow_blank=True)
    place = serializers.CharField()
    outcome = serializers.CharField(help_text=", ".join(get_args(Outcome)))
    name = serializers.CharField(allow_blank=True)
    details = serializers.CharField(allow_blank=True)
    person = serializers.UUIDField(allow_null=True)
    already_entered = serializers.BooleanField()
    changes = DetailChangeSerializer(many=True)
    candidates = CandidateSerializer(many=True)
    notes = _texts()


class RosterPreviewSerializer(PlainSerializer):
    rows = RosterRowSerializer(many=True)
    counts = serializers.DictField(child=serializers.IntegerField())
    new_columns = _texts()
    token = serializers.CharField()


class RosterImportedSerializer(Appended):
    added = serializers.IntegerField()
    matched = serializers.IntegerField()
    changed = serializers.IntegerField()


class RosterRoute(Route):
    parser_classes = [JSONParser, MultiPartParser]

    def target(self) -> MemberImport:
        return MemberImport(club_for(self.actor, self.kwargs["club_id"], May.ORGANIZE).id)

    def roster(self) -> tuple[list[ImportRow], ImportOptions]:
        data = self.given(RosterSerializer)
        choices = choices_in(data["choices"])
        options = ImportOptions(choices, data["columns"], data["leave_out_refused"], data["seen"])
        return rows_from(data["files"], data["text"]), options


class RosterPreview(RosterRoute):
    @writes("What importing these lists would do", RosterSerializer, RosterPreviewSerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        return Response(preview_of(self.target().plan(*self.roster())))


class RosterImport(RosterRoute):
    @writes("Import these lists: all or nothing", RosterSerializer, RosterImportedSerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        return Response(self.target().run(self.ctx(), *self.roster()))


class MembersFile(Route):
    @reads("The members as a spreadsheet", FILES, parameters=[KIND], operation_id="members_file")
    def get(self, request: Request, club_id: UUID, kind: str) -> HttpResponse:
        club = club_for(self.actor, club_id, May.SEE_DETAILS)
        return download(club.name, members_table(club), kind)
