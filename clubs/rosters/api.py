from typing import Any, get_args
from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Route, reads, writes
from clubs.queries import club_for
from clubs.rosters.downloads import FILES, KIND, download
from clubs.rosters.exporting import members_table
from clubs.rosters.forms import answers_in, choices_in
from clubs.rosters.importing import MemberImport
from clubs.rosters.planning import ImportOptions, Outcome
from clubs.rosters.previews import preview_of
from clubs.rosters.rows import Reading, read_rows
from clubs.rosters.uploads import open_files
from frame.api import JSONParser, PlainSerializer
from frame.phrases import phrase, quoted
from frame.refusals import Refused
from ledger.long_requests import long_running


def _texts(**more: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **more)


class RosterSerializer(PlainSerializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    answers = _texts(
        default=list,
        help_text="To overrule a guess: its `key`, a colon, and the `value` of one of its options. "
        "Where it `takes_text`, `=` and any text will do.",
    )
    choices = _texts(
        default=list,
        help_text="A row's `index`, a colon, and `skip`, `include`, `plays` or `sits_out`; "
        "for an unsettled row, a person's id, `new` or `skip`.",
    )
    columns = _texts(default=list, help_text="The `new_columns` to keep as the club's own.")
    leave_out_refused = serializers.BooleanField(default=False)
    as_guests = serializers.BooleanField(
        default=False, help_text="For entries: new players don't become members."
    )
    withdraw = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        help_text="For entries: the numbers of those of the preview's `missing` to withdraw.",
    )
    seen = serializers.CharField(
        default="", help_text="The preview's `token`. If its people have changed since, 409."
    )


class DetailChangeSerializer(PlainSerializer):
    detail = serializers.CharField()
    old = serializers.CharField(allow_blank=True)
    new = serializers.CharField()


class CandidateSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()
    details = serializers.CharField(allow_blank=True)


class RosterRowSerializer(PlainSerializer):
    index = serializers.IntegerField()
    file = serializers.CharField(allow_blank=True)
    place = serializers.CharField()
    outcome = serializers.CharField(help_text=", ".join(get_args(Outcome)))
    name = serializers.CharField(allow_blank=True)
    details = serializers.CharField(allow_blank=True)
    role = serializers.CharField(allow_blank=True, help_text="A leader's or a coach's.")
    plays = serializers.BooleanField()
    may_include = serializers.CharField(
        allow_blank=True, help_text="The name under which `include` would import a row left out."
    )
    person = serializers.UUIDField(allow_null=True)
    already_entered = serializers.BooleanField()
    changes = DetailChangeSerializer(many=True)
    candidates = CandidateSerializer(many=True)
    notes = _texts()


class GuessOptionSerializer(PlainSerializer):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class GuessSerializer(GuessOptionSerializer):
    key = serializers.CharField()
    file = serializers.CharField(allow_blank=True)
    sheet = serializers.CharField(allow_blank=True)
    question = serializers.CharField()
    options = GuessOptionSerializer(many=True)
    guessed = serializers.CharField(help_text="The `value` that it has without an answer.")
    is_ambiguous = serializers.BooleanField(help_text="The page insists on an answer to these.")
    takes_text = serializers.BooleanField()


class MissingEntrySerializer(PlainSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    unit = serializers.CharField()


class RosterPreviewSerializer(PlainSerializer):
    guesses = GuessSerializer(many=True)
    rows = RosterRowSerializer(many=True)
    counts = serializers.DictField(child=serializers.IntegerField())
    new_columns = _texts()
    missing = MissingEntrySerializer(
        many=True, help_text="Entered players whom their unit's form no longer has."
    )
    obstacle = serializers.CharField(
        allow_blank=True, help_text="Why the import as a whole would be refused."
    )
    token = serializers.CharField()


class RosterImportedSerializer(Appended):
    added = serializers.IntegerField()
    matched = serializers.IntegerField()
    changed = serializers.IntegerField()


@long_running
class RosterRoute(Route):
    parser_classes = [JSONParser, MultiPartParser]

    def target(self) -> MemberImport:
        return MemberImport(club_for(self.actor, self.kwargs["club_id"], May.ORGANIZE).id)

    def roster(self) -> tuple[Reading, ImportOptions]:
        data = self.given(RosterSerializer)
        answers = answers_in(data["answers"])
        reading = read_rows(open_files(data["files"], data["text"]), answers)
        if reading.unread:
            raise reading.unread[0]
        taken = {guess.key: guess.value for *_, guess in reading.guesses}
        if wrong := [
            each for each in data["answers"] if not answers_in([each]).items() & taken.items()
        ]:
            cause = phrase("“%(answer)s” answers none of the guesses.", answer=quoted(wrong[0]))
            raise Refused("bad_answer", cause)
        given = {key: data[key] for key in ("columns", "leave_out_refused", "seen", "as_guests")}
        return reading, ImportOptions(
            choices_in(data["choices"]), **given, withdraw=data["withdraw"]
        )


class RosterPreview(RosterRoute):
    @writes("What importing these lists would do", RosterSerializer, RosterPreviewSerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        target, (reading, options) = self.target(), self.roster()
        plan = target.plan(reading.rows, options)
        return Response(preview_of(reading, plan, target.for_entry))


class RosterImport(RosterRoute):
    @writes("Import these lists: all or nothing", RosterSerializer, RosterImportedSerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        target, (reading, options) = self.target(), self.roster()
        return Response(target.run(self.ctx(), reading.rows, options))


@long_running
class MembersFile(Route):
    @reads("The members as a spreadsheet", FILES, parameters=[KIND], operation_id="members_file")
    def get(self, request: Request, club_id: UUID, kind: str) -> HttpResponse:
        club = club_for(self.actor, club_id, May.SEE_DETAILS)
        return download(club.name, members_table(club), kind)
