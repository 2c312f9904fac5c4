from typing import Any
from uuid import UUID

from django.urls import reverse
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Route, reads, writes
from clubs.accounts import invitations, roles
from clubs.administration.commands import delete_club, found_club, rename_club
from clubs.administration.queries import own_clubs
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Account, Role
from frame.api import PartSerializer, PlainSerializer


class AccountSerializer(PlainSerializer):
    id = serializers.UUIDField()
    username = serializers.CharField()
    is_administrator = serializers.BooleanField()


class SignUpSerializer(PlainSerializer):
    username = serializers.CharField(max_length=LONGEST_NAME)
    password = serializers.CharField(max_length=invitations.LONGEST_PASSWORD, trim_whitespace=False)


class ClubNameSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_TITLE)


class ClubSerializer(ClubNameSerializer, Created):
    invented = serializers.BooleanField()
    closed = serializers.BooleanField()
    role = serializers.ChoiceField(Role.values, help_text="The caller's role.")
    person = serializers.UUIDField(allow_null=True, help_text="The member who the caller is.")


class RoleSerializer(PlainSerializer):
    role = serializers.ChoiceField(Role.values)


class PostSerializer(RoleSerializer):
    account = serializers.UUIDField(source="account_id")
    username = serializers.CharField(source="account.username")


class LinkSerializer(PlainSerializer):
    token = serializers.CharField()
    link = serializers.URLField()


def link_data(request: Request, token: str) -> dict[str, str]:
    return {"token": token, "link": request.build_absolute_uri(reverse("invitation", args=[token]))}


class Me(Route):
    @reads("The signed-in account", AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(request.user).data)


class Acceptance(Route):
    permission_classes = [AllowAny]

    @reads(
        "Follow a one-time link",
        AccountSerializer,
        request=SignUpSerializer,
        description="Creates an account. A signed-in caller sends no body, and gains the role.",
    )
    def post(self, request: Request, token: str) -> Response:
        if isinstance(request.user, Account):
            account = request.user
            invitations.accept(token, account)
        else:
            account, _ = invitations.sign_up(token, **self.given(SignUpSerializer))
        return Response(AccountSerializer(account).data)


class Clubs(Route):
    @reads("The caller's clubs", ClubSerializer(many=True), parameters=[PartSerializer])
    def get(self, request: Request) -> Response:
        clubs = own_clubs(self.actor, self.part_of(queries.clubs_of(self.actor)))
        return Response(ClubSerializer(clubs, many=True).data)

    @writes("Create a club", ClubNameSerializer, Created, 201)
    def post(self, request: Request) -> Response:
        name = self.given(ClubNameSerializer)["name"]
        return Response(found_club(self.ctx(), name), 201)


class ClubRoute(Route):
    def resource(self) -> Any:
        club = queries.club_for(self.actor, self.kwargs["club_id"])
        return ClubSerializer(own_clubs(self.actor, [club])[0]).data


class OneClub(ClubRoute):
    @reads("One club", ClubSerializer)
    def get(self, request: Request, club_id: UUID) -> Response:
        return Response(self.resource())

    @reads("Rename a club", ClubSerializer, request=ClubNameSerializer)
    def put(self, request: Request, club_id: UUID) -> Response:
        rename_club(self.actor, club_id, self.given(ClubNameSerializer)["name"])
        return Response(self.resource())

    @writes("Delete a club that is empty", None, Appended)
    def delete(self, request: Request, club_id: UUID) -> Response:
        return Response(delete_club(self.ctx(), club_id))


class Invitations(ClubRoute):
    @reads("Make a one-time link for a role", {201: LinkSerializer}, request=RoleSerializer)
    def post(self, request: Request, club_id: UUID) -> Response:
        token = invitations.invite(self.actor, club_id, self.given(RoleSerializer)["role"])
        return Response(link_data(request, token), 201)


class Staff(ClubRoute):
    @reads("Who holds which role", PostSerializer(many=True))
    def get(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.ORGANIZE, club_id)
        return Response(PostSerializer(queries.role_assignments(club_id), many=True).data)


class StaffMember(ClubRoute):
    @writes("Take a role away", None, Appended)
    def delete(self, request: Request, club_id: UUID, account_id: UUID) -> Response:
        return Response(roles.revoke_role(self.ctx(), club_id, account_id))
