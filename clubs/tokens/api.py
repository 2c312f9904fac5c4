from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads
from clubs.models import LONGEST_NAME
from clubs.tokens import commands
from clubs.tokens.models import Scope
from frame.api import PlainSerializer


class NewTokenSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    scope = serializers.ChoiceField(Scope.values)
    days = serializers.IntegerField(
        min_value=1, max_value=commands.MOST_DAYS, default=commands.USUAL_DAYS
    )


class TokenSerializer(PlainSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    scope = serializers.ChoiceField(Scope.values)
    expires = serializers.DateTimeField()
    last_used = serializers.DateField(allow_null=True)


class IssuedTokenSerializer(TokenSerializer):
    secret = serializers.CharField(help_text="For `Authorization: Bearer`. It is shown only once.")


class Tokens(Route):
    @reads("The caller's API tokens", TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(TokenSerializer(commands.tokens_of(self.actor), many=True).data)

    @reads("Make an API token", {201: IssuedTokenSerializer}, request=NewTokenSerializer)
    def post(self, request: Request) -> Response:
        token, secret = commands.issue_token(self.actor, **self.given(NewTokenSerializer))
        return Response(IssuedTokenSerializer({**vars(token), "secret": secret}).data, 201)


class OneToken(Route):
    @reads("Revoke an API token", {204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        commands.revoke_token(self.actor, token_id)
        return Response(status=204)
