from uuid import UUID

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute, follows
from clubs.access.permissions import May
from clubs.access.routes import Appended, Expecting, Route, WithReason, reads, writes
from clubs.queries import club_for
from gameplay.appeals import calls, commands
from gameplay.desk import fouls
from gameplay.desk import serializers as shapes
from gameplay.desk.queue import club_queue
from gameplay.desk.scopes import of_club_desk
from gameplay.desk.seats import mend_seats
from gameplay.matches import corrections
from gameplay.matches.api import MatchRoute
from gameplay.models import FoulKey
from gameplay.scoresheet.history import history_of
from ledger.consistent_reads import consistent_read


class ClubDesk(Route):
    @reads("What is waiting for a referee at the club's tables", shapes.QueueSerializer)
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.REFEREE)
        # Each result's `seq` must be that of its totals.
        with consistent_read():
            return Response(shapes.QueueSerializer(club_queue(self.actor, club_id)).data)


class ClubDeskFeed(FeedRoute):
    @follows("Follow what is waiting for a referee at the club's tables")
    def get(self, request: Request, club_id: UUID) -> HttpResponseBase:
        return self.follow(of_club_desk)


class Calling(MatchRoute):
    @writes("Call a referee to the table", Expecting, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        return Response(calls.call_referee(self.ctx(self.given(Expecting)), match_id))


class Answering(MatchRoute):
    @writes("Answer the table's call", shapes.RemarkSerializer, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        data = self.given(shapes.RemarkSerializer)
        return Response(calls.answer_call(self.ctx(data), match_id, data["reason"]))


class FoulRuling(MatchRoute):
    @writes("Penalise or dismiss a foul that was found", shapes.FoulRulingSerializer, Appended)
    def post(
        self, request: Request, match_id: UUID, hand_id: UUID, move: int, seat: int, code: str
    ) -> Response:
        data = self.given(shapes.FoulRulingSerializer)
        rule, foul_key = fouls.RULINGS[data["ruling"]], FoulKey(move, seat, code)
        return Response(rule(self.ctx(data), match_id, hand_id, foul_key, data["reason"]))


class Appeals(MatchRoute):
    @reads("The match's appeals", shapes.AppealSerializer(many=True))
    def get(self, request: Request, match_id: UUID) -> Response:
        filed = commands.appeals_in(self.viewer().match)
        return Response(shapes.AppealSerializer(filed, many=True).data)

    @writes("File an appeal", shapes.NewAppealSerializer, shapes.AppealFiledSerializer, 201)
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        data = self.given(shapes.NewAppealSerializer)
        asked = data["hand"], data["seat"], data["text"]
        return Response(commands.file_appeal(self.ctx(data), match_id, *asked), 201)


class AppealRuling(MatchRoute):
    @writes("Uphold or reject an appeal", shapes.AppealRulingSerializer, Appended)
    def post(self, request: Request, match_id: UUID, number: int) -> Response:
        data = self.given(shapes.AppealRulingSerializer)
        asked = number, data["upheld"], data["reason"], data["needs_correction"]
        return Response(commands.rule_on_appeal(self.ctx(data), match_id, *asked))


class RecordingAgain(MatchRoute):
    @writes(
        "Take a hand back to its deal", shapes.RecordingAgainSerializer, Appended, needs_key=True
    )
    def post(self, request: Request, match_id: UUID, hand_id: UUID) -> Response:
        data = self.given(shapes.RecordingAgainSerializer)
        asked = hand_id, data["dealer"], data["keep_cards"], data["reason"]
        return Response(corrections.record_again(self.ctx(data), match_id, *asked))


class Adoption(MatchRoute):
    @writes("Adopt today's verdict on a hand", WithReason, Appended)
    def post(self, request: Request, match_id: UUID, hand_id: UUID) -> Response:
        data = self.given(WithReason)
        ctx = self.ctx(data)
        return Response(corrections.adopt_verdict(ctx, match_id, hand_id, data["reason"]))


class SwappedSeats(MatchRoute):
    @writes("Mend swapped seats", shapes.SwappedSeatsSerializer, Appended, needs_key=True)
    def post(self, request: Request, match_id: UUID) -> Response:
        data = self.given(shapes.SwappedSeatsSerializer)
        asked = data["one"], data["other"], data["hands"], data["reason"]
        return Response(mend_seats(self.ctx(data), match_id, *asked))


class History(MatchRoute):
    @reads("Who did what to the match, and when", shapes.HistoryEntrySerializer(many=True))
    def get(self, request: Request, match_id: UUID) -> Response:
        viewer = self.viewer()
        entries, context = history_of(viewer.match), {"names": viewer.names}
        return Response(shapes.HistoryEntrySerializer(entries, many=True, context=context).data)
