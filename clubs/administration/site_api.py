"""Every club for the administrator; handing one over, closing it and opening it again."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Appended, Route, reads, writes
from clubs.accounts import invitations
from clubs.administration import commands, queries
from clubs.administration.api import LinkSerializer, link_data
from frame.api import PartSerializer, PlainSerializer
from ledger.store import CommandContext


class ListedClubSerializer(PlainSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    owners = serializers.ListField(child=serializers.CharField(), help_text="Their usernames.")
    closed = serializers.BooleanField()


class AllClubs(Route):
    @reads(
        "Every club, with its owners", ListedClubSerializer(many=True), parameters=[PartSerializer]
    )
    def get(self, request: Request) -> Response:
        clubs = self.part_of(queries.all_clubs(self.actor))
        return Response(ListedClubSerializer(clubs, many=True).data)


class OwnerInvitation(Route):
    @reads("As the administrator, make a link for a new owner", {201: LinkSerializer}, request=None)
    def post(self, request: Request, club_id: UUID) -> Response:
        token = invitations.invite_owner(CommandContext(self.actor), club_id)
        return Response(link_data(request, token), 201)


class Closing(Route):
    @writes("Close a club: it becomes read-only, and hidden from visitors", None, Appended)
    def post(self, request: Request, club_id: UUID) -> Response:
        return Response(commands.set_closed(self.ctx(), club_id, True))

    @writes("Open a closed club again", None, Appended)
    def delete(self, request: Request, club_id: UUID) -> Response:
        return Response(commands.set_closed(self.ctx(), club_id, False))
