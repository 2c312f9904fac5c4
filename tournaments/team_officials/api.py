from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, reads, writes
from frame.api import PlainSerializer
from tournaments.routes import TournamentRoute
from tournaments.team_officials.commands import remove_official
from tournaments.team_officials.queries import officials_of


class TeamOfficialSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()
    phone = serializers.CharField(allow_blank=True)
    unit = serializers.CharField(allow_blank=True)
    role = serializers.CharField()


class TeamOfficials(TournamentRoute):
    @reads("The units' leaders and coaches", TeamOfficialSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        officials = officials_of(self.tournament(May.SEE_DETAILS))
        return Response(TeamOfficialSerializer(officials, many=True).data)


class OneTeamOfficial(TournamentRoute):
    @writes("Take a leader or coach off the list", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, person_id: UUID) -> Response:
        return self.run(remove_official)
