"""What a tournament's routes share."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Route
from clubs.models import LONGEST_TITLE
from frame.api import PlainSerializer
from gameplay.matches.regulations import DEPTHS
from ledger import store
from ledger.models import Stream
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments import current, queries
from tournaments.domain.regulations import CARRIES, MOST_ENTRIES
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import FORMATS
from tournaments.models import Tournament


def numbers(**more: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=MOST_ENTRIES, **more)


def _optional_number() -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True)


class StageSerializer(PlainSerializer):
    kind = serializers.ChoiceField(list(FORMATS))
    rounds = serializers.IntegerField(required=False)
    players = _optional_number()
    carry = serializers.ChoiceField(list(CARRIES), required=False)
    groups = serializers.IntegerField(required=False)
    advance = serializers.IntegerField(required=False)
    table_size = _optional_number()
    online = serializers.BooleanField(required=False, help_text="The server deals and judges.")
    seconds = serializers.IntegerField(required=False, help_text="Online, for each decision.")


class RegulationsSerializer(PlainSerializer):
    options = serializers.DictField(required=False)
    table_size = serializers.IntegerField(required=False)
    hands = _optional_number()
    minutes = _optional_number()
    match_points = numbers(required=False)
    criteria = serializers.ListField(child=serializers.ChoiceField(list(CRITERIA)), required=False)
    stages = StageSerializer(many=True, required=False)
    short_tables = serializers.BooleanField(required=False)
    teammates_apart = serializers.BooleanField(required=False)
    seeded = serializers.BooleanField(required=False, help_text="By the club's ratings.")
    team_method = serializers.ChoiceField(list(TEAM_METHODS), required=False)
    team_best = _optional_number()
    check_in = serializers.BooleanField(required=False)
    sign_up = serializers.BooleanField(
        required=False,
        help_text="Opening it publishes the tournament, unless `public` is sent as false.",
    )
    cap = _optional_number()
    depth = serializers.ChoiceField(list(DEPTHS), required=False)
    second_person = serializers.BooleanField(required=False)
    appeal_minutes = serializers.IntegerField(required=False)


class PlanSerializer(RegulationsSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    public = serializers.BooleanField(default=False)
    game = serializers.CharField()


class TournamentSerializer(PlanSerializer, Created):
    club = serializers.UUIDField()
    fingerprint = serializers.CharField(allow_null=True, help_text="Set once it is finished.")


class MatchesSerializer(Appended):
    matches = serializers.ListField(child=serializers.UUIDField())


class EntrySerializer(PlainSerializer):
    number = serializers.IntegerField()
    person = serializers.UUIDField()
    name = serializers.CharField()
    unit = serializers.CharField(source="unit_name")
    filler = serializers.BooleanField()
    fixed_table = serializers.IntegerField(allow_null=True)
    checked_in = serializers.BooleanField()
    withdrawn = serializers.BooleanField()


def tournament_data(tournament: Tournament) -> Any:
    return tournaments_data([tournament])[0]


def tournaments_data(tournaments: list[Tournament]) -> Any:
    lengths = Stream.lengths_of([each.stream for each in tournaments])
    rows = [
        {
            **to_builtins(each.regulations),
            "id": each.stream,
            "seq": lengths[each.stream],
            "club": each.club,
            "title": each.title.text,
            "public": each.public,
            "fingerprint": each.fingerprint or None,
        }
        for each in tournaments
    ]
    return TournamentSerializer(rows, many=True).data


class TournamentRoute(Route):
    """Every read goes through `tournament`, `snapshot` or `state`, which check who is reading."""

    permission_classes: Any = [IsAuthenticatedOrReadOnly]

    def tournament(self, permission: May | None = None) -> Tournament:
        if permission:
            return queries.tournament_for(self.actor, self.kwargs["tournament_id"], permission)
        return queries.tournament_to_read(self.actor, self.kwargs["tournament_id"])

    def snapshot(self, permission: May | None = None) -> current.Snapshot:
        return current.snapshot_of(self.tournament(permission).stream)

    def state(self, permission: May | None = None) -> TournamentState:
        return self.snapshot(permission).state

    def run(
        self,
        command: Callable[..., store.Answer],
        shape: type[PlainSerializer] | None = None,
        status: int = 200,
    ) -> Response:
        """The path gives the command's first arguments, and the body its keyword arguments."""
        data = self.given(shape) if shape else {}
        fields = {key: value for key, value in data.items() if key != "expected"}
        return Response(command(self.ctx(data), *self.kwargs.values(), **fields), status)

    def resource(self) -> Any:
        return tournament_data(self.tournament())
