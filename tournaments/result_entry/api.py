"""Paper sheets and volunteers' links, for programs."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute, follows
from clubs.access.permissions import May
from clubs.access.routes import Appended, Route, reads, writes
from clubs.models import LONGEST_NAME
from frame.api import PlainSerializer
from gameplay.desk.serializers import QueueSerializer
from gameplay.matches.commands import MOST_HANDS
from gameplay.matches.queries import fouls_of_tournament
from gameplay.matches.serializers import ListedFoulSerializer
from gameplay.matches.viewer import own_tables, viewer_of
from gameplay.rules.events import MOST_POINTS
from ledger.consistent_reads import consistent_read
from tournaments.result_entry import volunteers
from tournaments.result_entry.commands import enter_sheet
from tournaments.result_entry.rows import rows_of
from tournaments.result_entry.scopes import of_desk
from tournaments.rounds import commands
from tournaments.routes import TournamentRoute


class PaperSheetSerializer(PlainSerializer):
    lines = serializers.ListField(
        child=serializers.ListField(
            child=serializers.IntegerField(min_value=-MOST_POINTS, max_value=MOST_POINTS)
        ),
        max_length=MOST_HANDS,
        help_text="Each seat's points: one line of totals, or a line for each hand. None clears.",
    )
    by_hand = serializers.BooleanField(default=False)
    version = serializers.CharField(help_text="As last read. If the sheet has changed since, 409.")


class StoredPaperSheetSerializer(PaperSheetSerializer):
    locked = serializers.CharField(allow_null=True, help_text="Why it can't be entered.")


class PaperSheetEnteredSerializer(Appended):
    version = serializers.CharField()


class VolunteerSerializer(PlainSerializer):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=LONGEST_NAME)
    path = serializers.CharField(read_only=True, allow_null=True, help_text="Null once revoked.")


class PaperSheet(Route):
    @reads("A table's paper sheet", StoredPaperSheetSerializer)
    def get(self, request: Request, match_id: UUID) -> Response:
        return Response(self.resource())

    @writes("Enter or correct a paper sheet", PaperSheetSerializer, PaperSheetEnteredSerializer)
    def put(self, request: Request, match_id: UUID) -> Response:
        data = self.given(PaperSheetSerializer)
        return Response(
            enter_sheet(self.ctx(), match_id, data["lines"], data["by_hand"], data["version"])
        )

    def resource(self) -> Any:
        [row] = rows_of([viewer_of(self.actor, self.kwargs["match_id"]).match])
        locked = row.locked.say(gettext) if row.locked else None
        return StoredPaperSheetSerializer(row).data | {"locked": locked}


class Volunteers(Route):
    @reads("A tournament's volunteers and their links", VolunteerSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        return Response([*map(volunteers.describe, volunteers.links_of(self.actor, tournament_id))])

    @writes("Make a link that only enters results", VolunteerSerializer, VolunteerSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        name = self.given(VolunteerSerializer)["name"]
        return Response(volunteers.make_link(self.ctx(), tournament_id, name), 201)


class RevokeVolunteer(Route):
    @writes("Revoke a volunteer's link", None, VolunteerSerializer)
    def post(self, request: Request, tournament_id: UUID, link_id: UUID) -> Response:
        return Response(volunteers.revoke_link(self.ctx(), tournament_id, link_id))


class Desk(TournamentRoute):
    @reads("What is waiting for a referee", QueueSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        state = self.state(May.REFEREE)
        # Each result's `seq` must be that of its totals.
        with consistent_read():
            return Response(QueueSerializer(commands.referees_queue(self.actor, state)).data)


class DeskFeed(FeedRoute):
    @follows("Follow what is waiting for a referee")
    def get(self, request: Request, tournament_id: UUID) -> HttpResponseBase:
        return self.follow(of_desk)


class Fouls(TournamentRoute):
    @reads("Every foul found or called", ListedFoulSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        club = self.tournament(May.REFEREE).club
        found = fouls_of_tournament(tournament_id)
        aside = own_tables(self.actor, club, {foul.match for foul in found})
        found = [foul for foul in found if foul.match.stream not in aside]
        return Response(ListedFoulSerializer(found, many=True).data)
