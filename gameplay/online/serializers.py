"""A `PlayerView` as the API gives it, and what a seat sends."""

from typing import Any

from rest_framework import serializers

from frame.api import PlainSerializer
from gameplay.online.player_view import PlayerView
from gameplay.online.regulations import GREETINGS
from gameplay.online.rulings import MOST_MINUTES_ADDED
from gameplay.rules.observation import NO_SEAT


def as_json(view: PlayerView) -> dict[str, Any]:
    match, seen, last = view.match, view.seen, view.last
    seat = None if view.seat == NO_SEAT else view.seat
    position = {"game": match.game, "options": match.options, "players": len(view.names)}
    return {
        "match": match.stream,
        "seat": seat,
        "players": view.names,
        "phase": view.phase,
        "paused": view.is_paused,
        "hand": view.hand,
        "number": view.number,
        "planned_hands": match.planned_hands,
        "totals": view.totals,
        "away": view.away,
        "ready": view.ready,
        "position": position | {"seat": seat, "events": seen.events},
        "result": seen.verdict and seen.verdict.as_json(),
        "decision": view.decision or None,
        "choices": view.choices,
        "deadline": view.deadline,
        "deal": view.deal and view.deal._asdict(),
        "revealed": last
        and {"hand": last.hand, "secret": last.secret, "contributions": last.contributions},
        "greetings": [{"seat": n, "greeting": name, "at": at} for n, name, at in view.greetings],
    }


def _list_of(child: Any, about: str = "") -> serializers.ListField:
    return serializers.ListField(child=child, help_text=about or None)


class NextDealSerializer(PlainSerializer):
    commitment = serializers.CharField()
    dealer = serializers.IntegerField()
    places = _list_of(serializers.IntegerField(), "Of this seat's cards, in the shuffled pack.")
    contribution = serializers.CharField(allow_blank=True, help_text="This seat's, so far.")


class RevealedDealSerializer(PlainSerializer):
    hand = serializers.UUIDField()
    secret = serializers.CharField()
    contributions = _list_of(serializers.CharField(allow_blank=True))


class TableViewSerializer(PlainSerializer):
    now = serializers.FloatField(help_text="The server's time, in seconds since 1970.")
    match = serializers.UUIDField()
    seat = serializers.IntegerField(allow_null=True)
    players = _list_of(serializers.CharField())
    phase = serializers.ChoiceField(["waiting", "playing", "over"])
    paused = serializers.BooleanField()
    hand = serializers.UUIDField(allow_null=True, help_text="In play, or else the last.")
    number = serializers.IntegerField(help_text="That hand's, from 1.")
    planned_hands = serializers.IntegerField()
    totals = _list_of(serializers.IntegerField())
    away = _list_of(serializers.BooleanField(), "Whether a bot plays for each seat's player.")
    ready = _list_of(serializers.BooleanField())
    position = serializers.DictField(
        help_text="The hand as this seat has seen it, as `paiju advise` reads it; then all of it."
    )
    result = serializers.DictField(allow_null=True, help_text="As `paiju replay` gives a hand.")
    decision = serializers.CharField(allow_null=True, help_text="Set when this seat must choose.")
    choices = _list_of(serializers.DictField(allow_null=True), "Record events. `null` is passing.")
    deadline = serializers.FloatField(allow_null=True, help_text="Of the decision or the deal.")
    deal = NextDealSerializer(allow_null=True)
    revealed = RevealedDealSerializer(allow_null=True)
    greetings = _list_of(serializers.DictField())


class ReadySerializer(PlainSerializer):
    commitment = serializers.CharField(max_length=64)
    contribution = serializers.RegexField(
        "^[0-9a-f]{0,64}$", default="", allow_blank=True, help_text="Random hex. The first stands."
    )
    ready = serializers.BooleanField(default=True, help_text="False only adds to the shuffle.")


class SeatChoiceSerializer(PlainSerializer):
    decision = serializers.CharField(max_length=32)
    move = serializers.DictField(allow_null=True, help_text="One of `choices`, as it was given.")


class AwaySerializer(PlainSerializer):
    away = serializers.BooleanField(help_text="Whether a bot is to play for this seat.")


class GreetingSerializer(PlainSerializer):
    greeting = serializers.ChoiceField(list(GREETINGS))


class TakenSerializer(PlainSerializer):
    taken = serializers.BooleanField(help_text="It is on the disk. The next view shows the rest.")


class DeviceLinkSerializer(PlainSerializer):
    path = serializers.CharField()
    token = serializers.CharField()


class BoundSeatSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()


class OwnSeatSerializer(PlainSerializer):
    match = serializers.UUIDField()
    seat = serializers.IntegerField()
    tournament = serializers.UUIDField(allow_null=True)
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)


class SeatStatusSerializer(PlainSerializer):
    name = serializers.CharField()
    bot = serializers.CharField(allow_blank=True, help_text="Its level, if a bot fills the seat.")
    connected = serializers.BooleanField()
    ready = serializers.BooleanField()
    away = serializers.BooleanField()


class PauseSerializer(PlainSerializer):
    paused = serializers.BooleanField()


class TableStatusSerializer(PauseSerializer):
    match = serializers.UUIDField()
    phase = serializers.CharField()
    hand = serializers.UUIDField(allow_null=True, help_text="The one in play.")
    seats = SeatStatusSerializer(many=True)


class TableTimeSerializer(PlainSerializer):
    minutes = serializers.IntegerField(min_value=1, max_value=MOST_MINUTES_ADDED)
