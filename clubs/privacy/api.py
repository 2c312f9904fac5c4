from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Appended, reads, writes
from clubs.administration.api import ClubRoute
from clubs.privacy import erasing, exporting


class ErasedSerializer(Appended):
    name = serializers.CharField(help_text="What their results now read.")


class PersonalData(ClubRoute):
    @reads("All that the club keeps about one person", OpenApiTypes.OBJECT)
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(exporting.data_of(self.actor, club_id, person_id))

    @writes("Erase a person, for good. Their results stay", None, ErasedSerializer)
    def delete(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(erasing.erase(self.ctx(), club_id, person_id))
