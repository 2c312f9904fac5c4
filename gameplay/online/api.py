"""A seat's routes, which the table's page uses too; an onlooker's; and an official's."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute
from clubs.access.routes import Appended, Route, reads, writes
from clubs.queries import names_of
from frame.api import refusal_body
from gameplay.matches.api import MatchRoute
from gameplay.online import commands, feeds, rulings, seat_links
from gameplay.online import serializers as shapes
from gameplay.online.devices import DeviceAuthentication, device_of
from gameplay.online.models import SeatLink
from gameplay.online.seat_links import Seated, SpentLink
from gameplay.online.status import status_of
from gameplay.online.table import TooLate
from ledger.feed.responses import EVENT_STREAM
from ledger.store import Conflict

_VIEWS = {
    (200, "application/json"): shapes.TableViewSerializer,
    (200, EVENT_STREAM): OpenApiResponse({"type": "string"}, "The view, as each event's data."),
}
_STREAMS = (
    "With `Accept: text/event-stream`, the event `view` comes at once, after each change that the "
    "caller may see, and every 15 s. The stream ends within ten minutes: open it again."
)
# Made once: a new serializer copies its fields, which takes longer than judging a move.
_CHOICE = shapes.SeatChoiceSerializer()


class DeviceRoute(Route):
    authentication_classes = [DeviceAuthentication]
    # Each asks for its `device`. With `AllowAny`, OpenAPI would say that it needs none.
    permission_classes = []

    @property
    def device(self) -> str:
        if device := device_of(self.request._request):
            return device
        raise PermissionDenied(_("Send this device's key as “Authorization: Device <key>”."))

    def seated(self) -> Seated:
        return seat_links.seat_of(self.device, self.kwargs["match_id"])

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TooLate | Conflict):
            return Response(refusal_body(exc), status=409)
        if isinstance(exc, SpentLink):
            exc = PermissionDenied(_("This link no longer works."))
        return super().handle_exception(exc)


class OpeningLink(DeviceRoute):
    @writes("Bind a player's link to this device", None, shapes.BoundSeatSerializer)
    def post(self, request: Request, token: str) -> Response:
        person = seat_links.open_link(token, self.device).person
        return Response({"person": person, "name": names_of([person])[0]})


class OwnSeats(DeviceRoute):
    @reads("This device's seats at tables that are not over", shapes.OwnSeatSerializer(many=True))
    def get(self, request: Request) -> Response:
        places = ("tournament", "round", "table")
        return Response(
            [
                {"match": each.match.stream, "seat": each.seat}
                | {name: getattr(each.match, name) for name in places}
                for each in seat_links.open_seats_of(self.device)
            ]
        )


class SeatsView(DeviceRoute, FeedRoute):
    @reads("The table, as this seat may know it", _VIEWS, description=_STREAMS)
    def get(self, request: Request, match_id: UUID) -> HttpResponseBase:
        return feeds.send_view(request._request, feeds.of_seat(shapes.as_json), match_id)


class OnlookersView(FeedRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("An online table's face-up cards", _VIEWS, description=_STREAMS)
    def get(self, request: Request, match_id: UUID) -> HttpResponseBase:
        scope_of = feeds.of_onlooker(shapes.as_json)
        return feeds.send_view(request._request, scope_of, match_id, self.stream_seconds)


class Readiness(DeviceRoute):
    @writes("Add to the next shuffle, and be ready", shapes.ReadySerializer, shapes.TakenSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        seated = self.seated()
        commands.prepare(self.ctx().key, seated, **self.given(shapes.ReadySerializer))
        return _taken()


class Choosing(DeviceRoute):
    @writes("Answer this seat's decision", shapes.SeatChoiceSerializer, shapes.TakenSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        seated = self.seated()
        commands.choose(self.ctx().key, seated, **_CHOICE.run_validation(request.data))
        return _taken()


class Absence(DeviceRoute):
    @writes("Let a bot play, or take the seat back", shapes.AwaySerializer, shapes.TakenSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        seated = self.seated()
        commands.set_away(self.ctx().key, seated, **self.given(shapes.AwaySerializer))
        return _taken()


class Greeting(DeviceRoute):
    @writes("Greet the table", shapes.GreetingSerializer, shapes.TakenSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        seated = self.seated()
        commands.greet(self.ctx().key, seated, **self.given(shapes.GreetingSerializer))
        return _taken()


class Devices(DeviceRoute):
    @writes("A link for another device of this player", None, shapes.DeviceLinkSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        link = seat_links.link_for_another_device(SeatLink.objects.get(id=self.seated().link))
        return Response({"path": link.path, "token": link.token})


class TableControl(MatchRoute):
    @reads("Who is at an online table", shapes.TableStatusSerializer)
    def get(self, request: Request, match_id: UUID) -> Response:
        return Response(shapes.TableStatusSerializer(status_of(self.viewer().match)).data)


class Pausing(MatchRoute):
    @writes("Pause an online table, or let it go on", shapes.PauseSerializer, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        paused = self.given(shapes.PauseSerializer)["paused"]
        return Response(rulings.set_paused(self.ctx(), match_id, paused))


class AddingTime(MatchRoute):
    @writes(
        "Have an online table wait longer", shapes.TableTimeSerializer, Appended, needs_key=True
    )
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        minutes = self.given(shapes.TableTimeSerializer)["minutes"]
        return Response(rulings.add_time(self.ctx(), match_id, minutes))


def _taken() -> Response:
    return Response({"taken": True})
