from typing import Any, cast
from uuid import UUID

from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.access.routes import Appended, reads, writes
from clubs.accounts import invitations, roles
from clubs.administration.api import ClubRoute, LinkSerializer, link_data
from clubs.members import columns, commands, listing, merging
from clubs.members import serializers as shapes
from clubs.members.people import profile_in
from clubs.members.serializers import MemberSerializer, member_data
from clubs.names.details import Details


class Members(ClubRoute):
    @reads(
        "A club's members",
        MemberSerializer(many=True),
        parameters=[shapes.ListingSerializer],
        operation_id="clubs_members_list",
    )
    def get(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.SEE_CLUB, club_id)
        asked = self.given(shapes.ListingSerializer, request.query_params)
        found = listing.listed(
            self.actor, club_id, asked["show"], asked.get("q", ""), asked.get("sort", "")
        )
        with_details = permissions.may(self.actor, May.SEE_DETAILS, club_id)
        return Response([member_data(each, with_details) for each in self.part_of(found)])

    @writes("Add members by name", shapes.NewMembersSerializer, shapes.SavedMembersSerializer, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        data = self.given(shapes.NewMembersSerializer)
        answer = commands.add_members(self.ctx(data), club_id, data["names"], data["namesakes"])
        return Response(answer, 201)

    @writes(
        "Add and change many members: all, or none",
        shapes.RowsSerializer,
        shapes.SavedMembersSerializer,
        operation_id="clubs_members_save",
    )
    def put(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.ORGANIZE, club_id)
        data = self.given(shapes.RowsSerializer)
        return Response(commands.save_members(self.ctx(data), club_id, data["members"]))


class OneMember(ClubRoute):
    @reads("One member or guest", MemberSerializer)
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        permissions.require_self_or(self.actor, May.SEE_DETAILS, club_id, person_id)
        return Response(member_data(profile_in(club_id, person_id)))

    @writes("Change a member's or guest's details", shapes.DetailsSerializer, MemberSerializer)
    def put(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        details = cast(Details, self.given(shapes.DetailsSerializer))
        commands.change_details(self.ctx(), club_id, person_id, details)
        return self.get(request, club_id, person_id)

    def stored(self) -> dict[str, Any]:
        """The command itself leaves alone what is not named, and lets pinyin follow a new name."""
        return {}

    @writes("Let a member leave", None, Appended, parameters=[shapes.LeavingSerializer])
    def delete(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        keep = self.given(shapes.LeavingSerializer, request.query_params)["keep_role"]
        return Response(commands.remove_member(self.ctx(), club_id, person_id, keep))


class Rejoining(ClubRoute):
    @writes("Let a former member rejoin", None, Appended)
    def post(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(commands.rejoin_member(self.ctx(), club_id, person_id))


class Publicity(ClubRoute):
    @reads(
        "Open a player's page to anyone, or close it",
        shapes.PublicSerializer,
        request=shapes.PublicSerializer,
    )
    def put(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        permissions.require_self_or(self.actor, May.ORGANIZE, club_id, person_id)
        data = self.given(shapes.PublicSerializer)
        commands.set_public(self.actor, club_id, person_id, data["public"])
        return Response(data)


class MembersAccount(ClubRoute):
    @reads("Make a member's one-time link to an account", {201: LinkSerializer}, request=None)
    def post(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        token = invitations.invite_member(self.actor, club_id, person_id)
        return Response(link_data(request, token), 201)

    @writes("Unlink a member's account", None, Appended)
    def delete(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(roles.unlink_account(self.ctx(), club_id, person_id))


class Merge(ClubRoute):
    @reads("The member as a merge would leave them", MemberSerializer)
    def get(self, request: Request, club_id: UUID, person_id: UUID, duplicate_id: UUID) -> Response:
        permissions.require(self.actor, May.ORGANIZE, club_id)
        return Response(member_data(merging.merged(club_id, person_id, duplicate_id)[0]))

    @writes("Merge a duplicate into a member", None, Appended)
    def post(
        self, request: Request, club_id: UUID, person_id: UUID, duplicate_id: UUID
    ) -> Response:
        return Response(merging.merge(self.ctx(), club_id, person_id, duplicate_id))

    @writes("Undo a merge", None, Appended)
    def delete(
        self, request: Request, club_id: UUID, person_id: UUID, duplicate_id: UUID
    ) -> Response:
        return Response(merging.undo_merge(self.ctx(), club_id, person_id, duplicate_id))


class ColumnsRoute(ClubRoute):
    def columns(self, permission: May = May.ORGANIZE) -> list[str]:
        return list(queries.club_for(self.actor, self.kwargs["club_id"], permission).columns)


class Columns(ColumnsRoute):
    @reads("The headings of the club's own columns", shapes.ColumnsSerializer)
    def get(self, request: Request, club_id: UUID) -> Response:
        return Response({"columns": self.columns(May.SEE_DETAILS)})

    @reads("Add a column", {201: shapes.ColumnsSerializer}, request=shapes.HeadingSerializer)
    def post(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.ORGANIZE, club_id)
        columns.add_column(self.actor, club_id, self.given(shapes.HeadingSerializer)["heading"])
        return Response({"columns": self.columns()}, 201)


class OneColumn(ColumnsRoute):
    @reads(
        "Rename a column, counted from 1",
        shapes.ColumnsSerializer,
        request=shapes.HeadingSerializer,
    )
    def put(self, request: Request, club_id: UUID, number: int) -> Response:
        old = self._heading(number)
        new = self.given(shapes.HeadingSerializer)["heading"]
        columns.rename_column(self.actor, club_id, old, new)
        return Response({"columns": self.columns()})

    @reads("Delete a column, with what is in it", shapes.ColumnsSerializer)
    def delete(self, request: Request, club_id: UUID, number: int) -> Response:
        columns.remove_column(self.actor, club_id, self._heading(number))
        return Response({"columns": self.columns()})

    def _heading(self, number: int) -> str:
        headings = self.columns()
        if not 1 <= number <= len(headings):
            raise Http404
        return headings[number - 1]
