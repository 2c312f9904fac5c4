"""The base class of API routes, and the decorators that describe them in OpenAPI."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access.permissions import actor_of
from frame.api import ConflictSerializer, ErrorSerializer, PlainSerializer, refusal_body
from ledger.notes import LONGEST_REASON
from ledger.store import CommandContext, Conflict, new_key

F = TypeVar("F", bound=Callable[..., Any])

_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Up to 128 ASCII characters. A retry with the same key gets the first answer.",
)
_ACCEPTS = OpenApiParameter(
    "Paiju-Accepts",
    location=OpenApiParameter.HEADER,
    description="The `token` of a 409 that listed this correction's consequences.",
)


class Expecting(PlainSerializer):
    expected = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The `seq` that the caller last saw. If the stream has moved on, 409.",
    )


class WithReason(Expecting):
    reason = serializers.CharField(max_length=LONGEST_REASON)


class Appended(PlainSerializer):
    seq = serializers.IntegerField(help_text="The number of the stream's last event.")


class Created(Appended):
    id = serializers.UUIDField()


def reads(summary: str, response: Any, **more: Any) -> Callable[[F], F]:
    of_a_body = (413, 415) if more.get("request") else ()
    errors = dict.fromkeys((400, 403, 404, 406, *of_a_body, 429, 503), ErrorSerializer)
    responses = response if isinstance(response, dict) else {200: response}
    return extend_schema(summary=summary, responses={**responses, **errors}, **more)


def writes(
    summary: str, request: Any, response: Any, status: int = 200, **more: Any
) -> Callable[[F], F]:
    responses = {status: response, 409: ConflictSerializer}
    responses |= more.pop("also", {})
    parameters = [_KEY, _ACCEPTS, *more.pop("parameters", ())]
    return reads(summary, responses, request=request, parameters=parameters, **more)


class Route(APIView):
    @property
    def actor(self) -> str:
        return actor_of(self.request.user)

    def given(self, shape: type[PlainSerializer], data: Any = None) -> dict[str, Any]:
        serializer = shape(data=self.request.data if data is None else data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def ctx(self, data: dict[str, Any] | None = None) -> CommandContext:
        key = self.request.headers.get("Idempotency-Key") or new_key()
        accepts = self.request.headers.get("Paiju-Accepts", "")
        return CommandContext(self.actor, key, (data or {}).get("expected"), accepts)

    def resource(self) -> Any:
        """What a 409 carries."""
        return None

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict):
            body = {**refusal_body(exc), "seq": exc.length, "state": self.resource()}
            return Response(body, status=409)
        return super().handle_exception(exc)
