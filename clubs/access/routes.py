"""The base class of API routes, and the decorators that describe them in OpenAPI."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access.permissions import actor_of
from frame.api import (
    ConflictSerializer,
    ErrorSerializer,
    PartSerializer,
    PlainSerializer,
    refusal_body,
)
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.notes import LONGEST_REASON
from ledger.store import CommandContext, Conflict, Precondition, new_key

F = TypeVar("F", bound=Callable[..., Any])
Row = TypeVar("Row")

_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Up to 128 ASCII characters. A retry with the same key gets the first answer.",
)
_NEEDED_KEY = OpenApiParameter(
    _KEY.name,
    location=OpenApiParameter.HEADER,
    description=f"**Required**, unless the request has `expected`. {_KEY.description}",
)
# A caller's claim about what they saw is never filled in for them.
_VERSIONS = ("expected", "version")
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


def reads(summary: str, response: Any, request: Any = empty, **more: Any) -> Callable[[F], F]:
    of_a_body = () if request in (empty, None) else (413, 415)
    errors = dict.fromkeys((400, 403, 404, 406, *of_a_body, 429, 503), ErrorSerializer)
    responses = (response if isinstance(response, dict) else {200: response}) | errors

    def describe(handler: F) -> F:
        body = request(partial=True) if handler.__name__ == "put" else request
        return extend_schema(summary=summary, request=body, responses=responses, **more)(handler)

    return describe


def writes(
    summary: str,
    request: Any,
    response: Any,
    status: int = 200,
    needs_key: bool = False,
    **more: Any,
) -> Callable[[F], F]:
    """`needs_key` is for a write that would count again if it were repeated."""
    responses = {status: response, 409: ConflictSerializer}
    responses |= more.pop("also", {})
    parameters = [_NEEDED_KEY if needs_key else _KEY, _ACCEPTS, *more.pop("parameters", ())]

    def describe(handler: F) -> F:
        handler.needs_key = needs_key  # type: ignore[attr-defined]
        return reads(summary, responses, request, parameters=parameters, **more)(handler)

    return describe


class Route(APIView):
    # What fills in a PUT's body, and what that gave before the lock was taken.
    _completion: tuple[Callable[[], Any], Any] | None = None

    @property
    def actor(self) -> str:
        return actor_of(self.request.user)

    def given(self, shape: type[PlainSerializer], data: Any = None) -> dict[str, Any]:
        """The valid body. A PUT changes only the keys that it names: the rest are as `stored`."""
        if data is None:
            data = self.request.data
            if self.request.method == "PUT":
                data = self._completed(shape, data)
        serializer = shape(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def part_of(self, rows: Sequence[Row] | QuerySet[Any, Row]) -> list[Row]:
        """The rows that `offset` and `limit` ask for. Name `PartSerializer` in `parameters`."""
        asked = self.given(PartSerializer, self.request.query_params)
        return list(rows[asked["offset"] : asked["offset"] + asked["limit"]])

    def stored(self) -> Mapping[str, Any]:
        """What a PUT would change, in the form of its body. Usually that is what a GET answers."""
        answer = self.get(self.request, **self.kwargs).data if hasattr(self, "get") else {}
        return answer if isinstance(answer, Mapping) else {}

    def ctx(self, data: dict[str, Any] | None = None) -> CommandContext:
        key, expected = self.request.headers.get("Idempotency-Key"), (data or {}).get("expected")
        handler = getattr(self, (self.request.method or "").lower())

        def is_current() -> bool:
            if getattr(handler, "needs_key", False) and not key and expected is None:
                raise _key_required()
            return not self._completion or self._completion[0]() == self._completion[1]

        accepts = self.request.headers.get("Paiju-Accepts", "")
        is_put = self.request.method == "PUT"
        sent = (self.request.path, dict(self.request.data)) if is_put else None
        return CommandContext(
            self.actor, key or new_key(), expected, accepts, Precondition(is_current), sent
        )

    def resource(self) -> Any:
        """What a 409 carries."""
        return None

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict):
            body = {**refusal_body(exc), "seq": exc.length, "state": self.resource()}
            return Response(body, status=409)
        return super().handle_exception(exc)

    def _completed(self, shape: type[PlainSerializer], body: dict[str, Any]) -> dict[str, Any]:
        def read() -> dict[str, Any]:
            stored = self.stored()
            names = shape().get_fields().keys() - _VERSIONS
            return _merged({name: stored[name] for name in stored if name in names}, body)

        completed = read()
        self._completion = read, completed
        return completed


def _merged(stored: Mapping[str, Any], named: Mapping[str, Any]) -> dict[str, Any]:
    """An object is merged key by key. A list is replaced whole."""
    merged = {**stored, **named}
    for name, value in named.items():
        if isinstance(value, Mapping) and isinstance(stored.get(name), Mapping):
            merged[name] = _merged(stored[name], value)
    return merged


def _key_required() -> Refused:
    cause = phrase(
        "This request would count twice if it were repeated. Add the header Idempotency-Key with "
        "a new random value, such as a UUID, and send the same value when you retry. "
        "Or, where the route takes it, send the last “seq” that you saw as “expected”."
    )
    return Refused("key_required", cause)
