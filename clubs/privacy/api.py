from uuid import UUID

from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Appended, Expecting, reads, writes
from clubs.administration.api import ClubRoute
from clubs.privacy import erasing, exporting
from frame.api import Id, PlainSerializer


class ErasedSerializer(Appended):
    name = serializers.CharField(help_text="What their results now read.")
    spared = serializers.IntegerField(help_text="How many texts still hold the name.")


class MentionSerializer(PlainSerializer):
    id = serializers.UUIDField()
    where = serializers.CharField()
    text = serializers.CharField()
    suggested = serializers.BooleanField(help_text="It surely means this person.")


class ErasureSerializer(Expecting):
    blot = serializers.ListField(child=Id(), help_text="The texts to take the name out of.")


class PersonalData(ClubRoute):
    @reads("All that the club keeps about one person", OpenApiTypes.OBJECT)
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(exporting.data_of(self.actor, club_id, person_id))

    @writes(
        "Erase a person for good, and their name from the suggested texts", None, ErasedSerializer
    )
    def delete(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        return Response(erasing.erase(self.ctx(), club_id, person_id))


class PersonErasure(ClubRoute):
    @reads("The texts that hold a person's name", MentionSerializer(many=True))
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        found = erasing.mentions_of(self.actor, club_id, person_id)
        rows = [each._asdict() | {"where": each.where.say(gettext)} for each in found]
        return Response(MentionSerializer(rows, many=True).data)

    @writes(
        "Erase a person for good, and their name from chosen texts",
        ErasureSerializer,
        ErasedSerializer,
    )
    def post(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        data = self.given(ErasureSerializer)
        return Response(erasing.erase(self.ctx(data), club_id, person_id, data["blot"]))
