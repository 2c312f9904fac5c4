from typing import Any
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute, follows
from clubs.access.routes import Appended, Expecting, Route, WithReason, reads, writes
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches import commands, queries
from gameplay.matches import serializers as shapes
from gameplay.matches.corrections import correct_points
from gameplay.matches.downloads import RECORD_TYPE, record_file
from gameplay.matches.scopes import of_match
from gameplay.matches.time_of_play import time_of_play
from gameplay.matches.viewer import Action, Viewer, viewer_of
from ledger.feed.responses import cached_route

# Made once: a new serializer copies its fields, which takes longer than judging a move.
_MOVE, _MOVED = shapes.MoveSerializer(), shapes.MovedSerializer()


class MatchRoute(Route):
    def viewer(self, action: Action = Action.REFEREE) -> Viewer:
        return viewer_of(self.actor, self.kwargs["match_id"], action)

    def resource(self) -> Any:
        viewer = self.viewer(Action.READ)
        seated = zip(viewer.match.people, viewer.names, strict=True)
        more = {
            "id": viewer.match.stream,
            "seq": viewer.seq,
            "players": [{"person": person, "name": name} for person, name in seated],
            "hands": viewer.hands(),
        }
        played_at = time_of_play(viewer.match)
        return shapes.MatchSerializer({**vars(viewer.match), **more, "played_at": played_at}).data


class OneMatch(MatchRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("A match's sheet, with the fouls found", shapes.MatchSerializer)
    @cached_route(of_match)
    def get(self, request: Request, match_id: UUID) -> Response:
        return Response(self.resource())


class MatchFeed(FeedRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @follows("Follow a match, as far as the caller may see it")
    def get(self, request: Request, match_id: UUID) -> HttpResponseBase:
        return self.follow(of_match)


class Moves(MatchRoute):
    @reads("The legal moves in the last hand", shapes.LegalMovesSerializer)
    def get(self, request: Request, match_id: UUID) -> Response:
        viewer = self.viewer(Action.RECORD)
        return Response({"seq": viewer.seq, "moves": queries.legal_moves(viewer.match)})

    @writes(
        "Record a deal, a move, a reveal, a penalty or a hand's points",
        shapes.MoveSerializer,
        shapes.MovedSerializer,
        201,
        needs_key=True,
    )
    def post(self, request: Request, match_id: UUID) -> Response:
        data = _MOVE.run_validation(request.data)
        answer = commands.record_move(
            self.ctx(data), match_id, data["event"], data.get("hand"), data["reason"]
        )
        return Response(_MOVED.to_representation(answer), 201)


class AnyAccept(DefaultContentNegotiation):
    """A record is not rendered, so `Accept` has nothing to choose."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Record(MatchRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]
    content_negotiation_class = AnyAccept

    @reads("Download the record", {(200, RECORD_TYPE): OpenApiTypes.STR})
    @cached_route(of_match)
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        return record_file(self.viewer(Action.READ))

    @writes(
        "Upload a record, as the body or as the form field `record`",
        {RECORD_TYPE: OpenApiTypes.BINARY},
        shapes.UploadedSerializer,
        201,
        parameters=[OpenApiParameter("expected", int)],
        needs_key=True,
    )
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        ctx = self.ctx(self.given(Expecting, request.query_params))
        data = uploaded_record(request, commands.LARGEST_UPLOAD)
        return Response(commands.upload_record(ctx, match_id, data), 201)


def uploaded_record(request: Request, largest: int) -> bytes:
    """With a byte more than `largest`, if it has that many."""
    plain = request._request
    file = plain.FILES.get("record") if plain.content_type == "multipart/form-data" else plain
    if file is None:
        raise Refused("no_file", phrase("Send the file in a form field named “record”."))
    return file.read(largest + 1)


class Undo(MatchRoute):
    @writes("Take back a hand's last move", shapes.UndoSerializer, Appended, needs_key=True)
    def post(self, request: Request, match_id: UUID) -> Response:
        data = self.given(shapes.UndoSerializer)
        ctx = self.ctx(data)
        return Response(commands.undo_move(ctx, match_id, data.get("hand"), data["reason"]))


class Void(MatchRoute):
    @writes("Void a hand", WithReason, Appended)
    def post(self, request: Request, match_id: UUID, hand_id: UUID) -> Response:
        data = self.given(WithReason)
        return Response(commands.void_hand(self.ctx(data), match_id, hand_id, data["reason"]))


class Correction(MatchRoute):
    @writes("Put other points in a hand's place", shapes.CorrectionSerializer, Appended)
    def post(self, request: Request, match_id: UUID, hand_id: UUID) -> Response:
        data = self.given(shapes.CorrectionSerializer)
        result = {"deltas": data["deltas"], "winner": data["winner"]}
        return Response(correct_points(self.ctx(data), match_id, hand_id, result, data["reason"]))


class Confirm(MatchRoute):
    @writes("Confirm the match's result", Expecting, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        return Response(commands.confirm_match(self.ctx(self.given(Expecting)), match_id))


class Reopen(MatchRoute):
    @writes("Reopen a confirmed match", WithReason, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        data = self.given(WithReason)
        return Response(commands.reopen_match(self.ctx(data), match_id, data["reason"]))
