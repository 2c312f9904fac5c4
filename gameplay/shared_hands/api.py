from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Route, reads, writes
from frame.api import Id, PartSerializer, PlainSerializer
from gameplay.shared_hands import commands
from gameplay.shared_hands.queries import links_of

_PATH = "The hand's page, on this same site. Its record is at `record/` under it."


class SharingSerializer(PlainSerializer):
    hand = Id()
    with_names = serializers.BooleanField(
        default=False, help_text="With the players' names, the event, and the notes as they are."
    )


class SharedLinkSerializer(SharingSerializer):
    id = serializers.UUIDField()
    path = serializers.CharField(help_text=_PATH)
    created = serializers.DateTimeField()


class HandSharedSerializer(Created):
    path = serializers.CharField(help_text=_PATH)


class SharedLinks(Route):
    @reads(
        "The links to hands in use", SharedLinkSerializer(many=True), parameters=[PartSerializer]
    )
    def get(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.ORGANIZE, club_id)
        return Response(SharedLinkSerializer(self.part_of(links_of(club_id)), many=True).data)

    @writes("Share an ended hand by a link", SharingSerializer, HandSharedSerializer, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        data = self.given(SharingSerializer)
        return Response(commands.share_hand(self.ctx(), club_id, **data), 201)


class OneSharedLink(Route):
    @writes("Revoke a link to a hand", None, Appended)
    def delete(self, request: Request, club_id: UUID, shared_id: UUID) -> Response:
        return Response(commands.revoke_link(self.ctx(), club_id, shared_id))
