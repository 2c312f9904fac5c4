"""What every API route shares: bounded JSON in, and one shape of error out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import IO, Any
from uuid import UUID

from django.utils.translation import gettext
from rest_framework import exceptions, parsers, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from frame import jsonlines
from frame.decoding import decode
from frame.previews import PreviewRequired
from frame.refusals import Refused

LARGEST_BODY = jsonlines.MIB
MOST_ROWS = 1_000_000


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(LARGEST_BODY + 1)
        jsonlines.check_size(len(body), LARGEST_BODY)
        return jsonlines.read_object(_text_of(body).lstrip("\ufeff"), None, LARGEST_BODY)


def _text_of(body: bytes) -> str:
    """JSON is UTF-8 by its standard, and detecting that takes longer than judging a move."""
    # In UTF-16 and UTF-32 even a brace has a zero byte.
    if b"\0" not in body:
        with suppress(UnicodeDecodeError):
            return body.decode()
    return decode(body)


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField(help_text="In the language of Accept-Language.")
    line = serializers.IntegerField(required=False, help_text="The line of an uploaded record.")
    problems = serializers.DictField(required=False, help_text="The messages for each bad field.")


class ConflictSerializer(ErrorSerializer):
    consequences = serializers.ListField(child=serializers.CharField(), required=False)
    token = serializers.CharField(required=False, help_text="To send as `Paiju-Accepts`.")
    seq = serializers.IntegerField(required=False, help_text="The stream's last event.")
    state = serializers.DictField(
        required=False, allow_null=True, help_text="The club, tournament or match as it stands now."
    )


def refusal_body(refusal: Refused) -> dict[str, Any]:
    body: dict[str, Any] = {"code": refusal.code, "message": refusal.say(gettext)}
    if refusal.line is not None:
        body["line"] = refusal.line
    return body


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response(refusal_body(error), status=413 if error.code == "too_large" else 400)
    if isinstance(error, PreviewRequired):
        body = {
            "code": "consequences",
            "message": gettext("What this will change"),
            "consequences": [line.say(gettext) for line in error.lines],
            "token": error.token,
        }
        return Response(body, status=409)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        message = " ".join(_flattened(response.data))
        response.data = {"code": "invalid", "message": message, "problems": response.data}
    elif response.status_code == 404:
        response.data = {"code": "not_found", "message": gettext("There is nothing here.")}
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "message": str(detail)}
    return response


def _flattened(problems: Any, name: str = "") -> Iterator[str]:
    if isinstance(problems, dict):
        for key, value in problems.items():
            yield from _flattened(value, f"{name}.{key}" if name else str(key))
    elif isinstance(problems, list):
        for value in problems:
            yield from _flattened(value, name)
    else:
        yield f"{name}: {problems}"


# The API has no model serializers, since only commands write. A docstring here would become the
# description of every schema in the OpenAPI document.
class PlainSerializer(serializers.Serializer[Any]):
    pass


class Id(serializers.UUIDField):
    """DRF's own takes a number too, and fails on `true`."""

    def to_internal_value(self, data: Any) -> UUID:
        return super().to_internal_value(str(data))


class PartSerializer(PlainSerializer):
    """Which rows of a long list. Without either key, all of them."""

    offset = serializers.IntegerField(min_value=0, max_value=MOST_ROWS, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=MOST_ROWS, default=MOST_ROWS)
