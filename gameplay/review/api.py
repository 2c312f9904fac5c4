"""`paiju advise` and `paiju review`, with the same JSON."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads
from frame import jsonlines
from frame.api import refusal_body
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.bots.positions import known_hands, read_position
from gameplay.matches.api import MatchRoute, uploaded_record
from gameplay.matches.downloads import RECORD_TYPE
from gameplay.matches.viewer import Action
from gameplay.review import serializers as shapes
from gameplay.review.accuracy import count_for_players
from gameplay.review.commands import ask_for_reviews
from gameplay.review.judging import HandReview
from gameplay.review.limits import TooMany, charge_for_advice
from gameplay.review.plays import Play, ended_play, play_of
from gameplay.rules.record import read_record
from ledger.long_requests import in_child, long_running, may_wait
from ledger.models import Job
from ledger.serializers import JobSerializer, job_data

LARGEST_RECORD = 256 * 1024
MOST_HANDS = 32

_REVIEW_OR_JOB = {200: shapes.ReviewSerializer, 202: JobSerializer}
_ASK_AGAIN = "While the answer is 202, send the same request again."


class ThinkingRoute(Route):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TooMany):
            return Response(refusal_body(exc), 429, headers={"Retry-After": str(exc.seconds)})
        return super().handle_exception(exc)


@may_wait
class Advising(ThinkingRoute):
    @reads("A seat's choices in one position", shapes.AdviceSerializer, shapes.PositionSerializer)
    def post(self, request: Request) -> Response:
        position = dict(request.data)
        charge_for_advice(request._request)
        return Response(in_child(request._request, _advise, position, translation.get_language()))


@long_running
class RecordReview(ThinkingRoute):
    permission_classes = [AllowAny]

    @reads(
        "Review a record, sent as the body or as the form field `record`",
        _REVIEW_OR_JOB,
        {RECORD_TYPE: OpenApiTypes.BINARY},
        description=f"{_ASK_AGAIN} A hand that has not ended has no decisions.",
    )
    def post(self, request: Request) -> Response:
        data = uploaded_record(request, LARGEST_RECORD)
        jsonlines.check_size(len(data), LARGEST_RECORD)
        record = read_record(data)
        if len(record.replay.hands) > MOST_HANDS:
            cause = phrase(
                "At most %(limit)s hands are reviewed at a time. "
                "Send fewer, or use “paiju review”.",
                limit=MOST_HANDS,
            )
            raise Refused("too_large", cause)
        plays = [
            play_of(record.rules, events if hand.over else [])
            for events, hand in zip(known_hands(record), record.replay.hands, strict=True)
        ]
        return _answer(plays, ask_for_reviews(request._request, [p for p in plays if p.events]))


class HandReviewRoute(ThinkingRoute, MatchRoute):
    permission_classes = [AllowAny]

    @reads(
        "Review one ended hand of a match",
        _REVIEW_OR_JOB,
        None,
        description=f"{_ASK_AGAIN} It then counts towards its players' accuracy.",
    )
    def post(self, request: Request, match_id: UUID, number: int) -> Response:
        viewer = self.viewer(Action.READ)
        hand, rules = viewer.hand_numbered(number), viewer.match.rules
        if hand.in_progress:
            raise Refused("hand_in_progress", phrase("A hand is reviewed only once it has ended."))
        if (play := ended_play(rules, hand.moves)) is None:
            return _answer([Play(rules, [])], [])
        found = ask_for_reviews(request._request, [play])
        if not isinstance(found, Job):
            count_for_players(viewer.match, hand.id, play, found[0])
        return _answer([play], found)


def _advise(position: Mapping[str, Any], language: str) -> dict[str, Any]:
    with translation.override(language):
        return read_position(position).as_json(translation.gettext)


def _answer(plays: Sequence[Play], found: list[HandReview] | Job) -> Response:
    """`found` has a review for each play that has events."""
    if isinstance(found, Job):
        return Response(job_data(found), 202, headers={"Retry-After": "1"})
    reviews = iter(found)
    hands = [
        [each.as_json(play) for each in next(reviews).decisions] if play.events else []
        for play in plays
    ]
    return Response({"hands": [{"decisions": decisions} for decisions in hands]})
