from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, reads, writes
from frame.api import PlainSerializer
from frame.images import LARGEST_PICTURE
from ledger.feed.responses import cached_route
from tournaments import scopes
from tournaments.publicity import announcements, pictures
from tournaments.publicity.models import LONGEST_ANNOUNCEMENT
from tournaments.routes import TournamentRoute

_KIND = OpenApiParameter("picture", location=OpenApiParameter.PATH, enum=list(pictures.KINDS))


class NewAnnouncementSerializer(PlainSerializer):
    text = serializers.CharField(max_length=LONGEST_ANNOUNCEMENT)


class AnnouncementSerializer(NewAnnouncementSerializer):
    id = serializers.UUIDField()
    posted = serializers.DateTimeField()


class PictureUploadSerializer(PlainSerializer):
    file = serializers.FileField(help_text="A JPEG, PNG, WebP, GIF or BMP.")


class Announcements(TournamentRoute):
    @reads("The announcements, newest first", AnnouncementSerializer(many=True))
    @cached_route(scopes.of_standings)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        listed = announcements.announcements_of(tournament_id)
        return Response(AnnouncementSerializer(listed, many=True).data)

    @writes("Post an announcement", NewAnnouncementSerializer, Created, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(announcements.post_announcement, NewAnnouncementSerializer, 201)


class OneAnnouncement(TournamentRoute):
    @writes("Remove an announcement", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, announcement_id: UUID) -> Response:
        return self.run(announcements.remove_announcement)


class OnePicture(TournamentRoute):
    parser_classes = [MultiPartParser]

    @reads(
        "The logo or the banner",
        {(200, "image/jpeg"): OpenApiTypes.BINARY, (200, "image/png"): OpenApiTypes.BINARY},
        parameters=[_KIND],
    )
    @cached_route(scopes.of_standings)
    def get(self, request: Request, tournament_id: UUID, picture: str) -> HttpResponse:
        return pictures.picture_response(tournament_id, picture)

    @writes("Set the logo or the banner", PictureUploadSerializer, Appended, parameters=[_KIND])
    def post(self, request: Request, tournament_id: UUID, picture: str) -> Response:
        self.tournament(May.ORGANIZE)
        data = self.given(PictureUploadSerializer)["file"].read(LARGEST_PICTURE + 1)
        return Response(pictures.set_picture(self.ctx(), tournament_id, picture, data))

    @writes("Remove the logo or the banner", None, Appended, parameters=[_KIND])
    def delete(self, request: Request, tournament_id: UUID, picture: str) -> Response:
        return self.run(pictures.remove_picture)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that asks only for images is still answered.
        return super().perform_content_negotiation(request, force=True)
