from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Expecting, reads, writes
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Sex
from frame.api import Id, PartSerializer, PlainSerializer
from ledger.feed.responses import cached_route
from tournaments import queries
from tournaments.domain.regulations import MOST_ENTRIES, MOST_ROUNDS
from tournaments.entries import commands, removal, returns, sign_ups, substitutes, withdrawals
from tournaments.entries.applicants import NEW, queue_of
from tournaments.routes import EntrySerializer, TournamentRoute, numbers
from tournaments.scopes import of_tournament


def _text(longest: int) -> serializers.CharField:
    return serializers.CharField(max_length=longest, default="", allow_blank=True)


def _people() -> serializers.ListField:
    return serializers.ListField(child=Id(), max_length=MOST_ENTRIES)


class NewEntriesSerializer(Expecting):
    people = _people()
    unit = _text(LONGEST_TITLE)


class GuestSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    unit = _text(LONGEST_TITLE)


class GuestsSerializer(Expecting):
    guests = GuestSerializer(many=True)
    namesakes = serializers.BooleanField(
        default=False, help_text="All are new people, even if the club knows a name."
    )


class FillerSerializer(Expecting):
    name = _text(LONGEST_NAME)


class EnteredSerializer(Appended):
    entries = numbers()


class EntryChangeSerializer(FillerSerializer):
    unit = _text(LONGEST_TITLE)
    fixed_table = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MOST_ENTRIES
    )


class CheckInSerializer(Expecting):
    entries = numbers()
    present = serializers.BooleanField(default=True)


class WithdrawalSerializer(Expecting):
    remedy = serializers.ChoiceField(
        list(withdrawals.SEAT_CHOICES),
        default="",
        help_text="Needed if their table has no result yet.",
    )


class SubstitutionSerializer(FillerSerializer):
    first_round = serializers.IntegerField(min_value=1, max_value=MOST_ROUNDS)
    last_round = serializers.IntegerField(default=None, allow_null=True, min_value=1)
    namesake = serializers.BooleanField(
        default=False, help_text="Somebody new, even if the club knows the name."
    )


class ApplicantSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    sex = serializers.ChoiceField(
        Sex.values, default="", allow_blank=True, help_text="Kept only if a prize goes by it."
    )
    birth_year = serializers.IntegerField(
        default=None, allow_null=True, help_text="Kept only if a prize goes by age."
    )


class ApplicationSerializer(ApplicantSerializer):
    unit = _text(LONGEST_TITLE)
    contact = _text(sign_ups.LONGEST_CONTACT)


class TeamApplicationSerializer(PlainSerializer):
    unit = serializers.CharField(max_length=LONGEST_TITLE)
    contact = _text(sign_ups.LONGEST_CONTACT)
    players = serializers.ListField(child=ApplicantSerializer(), max_length=sign_ups.MOST_IN_A_TEAM)


class SignedUpSerializer(Created):
    key = serializers.UUIDField(help_text="It opens `/tournaments/{id}/sign-up/{key}/`.")


class TeamSignedUpSerializer(SignedUpSerializer):
    people = _people()


class WaitingSerializer(GuestSerializer):
    contact = _text(sign_ups.LONGEST_CONTACT)
    person = serializers.UUIDField()
    waiting = serializers.IntegerField(help_text="Its place on the waiting list, or 0.")


class PossibleMemberSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()
    number = serializers.CharField(help_text="Empty for a guest.")
    unit = serializers.CharField()
    phone = serializers.CharField()
    entry = serializers.IntegerField(allow_null=True, help_text="If they are entered already.")


class QueuedSerializer(WaitingSerializer):
    taken_as = serializers.CharField(
        help_text="Whom approving enters: a candidate's id, `new`, or empty until `who` says."
    )
    candidates = PossibleMemberSerializer(many=True)
    sex = serializers.CharField(source="given.sex", default="", allow_blank=True)
    birth_year = serializers.IntegerField(source="given.birth_year", default=None, allow_null=True)


class WhoSerializer(PlainSerializer):
    sign_up = Id()
    person = Id(allow_null=True, help_text="One of its candidates, or null for somebody new.")


class ApplicantsSerializer(Expecting):
    people = _people()


class SignUpAnswerSerializer(ApplicantsSerializer):
    approve = serializers.BooleanField()
    who = serializers.ListField(child=WhoSerializer(), max_length=MOST_ENTRIES, default=list)


class Entries(TournamentRoute):
    @reads("The entries", EntrySerializer(many=True), parameters=[PartSerializer])
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        entrants = self.part_of(list(self.state().entrants.values()))
        return Response(EntrySerializer(entrants, many=True).data)

    @writes("Enter members", NewEntriesSerializer, EnteredSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.enter_members, NewEntriesSerializer, 201)


class Guests(TournamentRoute):
    @writes("Enter guests", GuestsSerializer, EnteredSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(GuestsSerializer)
        guests = [(guest["name"], guest["unit"]) for guest in data["guests"]]
        return Response(
            commands.enter_guests(self.ctx(data), tournament_id, guests, data["namesakes"]), 201
        )


class Fillers(TournamentRoute):
    @writes("Add a filler", FillerSerializer, EnteredSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.add_filler, FillerSerializer, 201)


class CheckIn(TournamentRoute):
    @writes("Check players in, or out again", CheckInSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.check_in, CheckInSerializer)


class OneEntry(TournamentRoute):
    @writes("Set an entry's unit and fixed table", EntryChangeSerializer, Appended)
    def put(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(commands.change_entry, EntryChangeSerializer)

    @writes("Remove an entry that was made by mistake", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(removal.remove_entry)

    def stored(self) -> dict[str, Any]:
        entrant = queries.entrant_numbered(self.state(May.ORGANIZE), self.kwargs["number"])
        return {"unit": entrant.unit_name, "fixed_table": entrant.fixed_table}


class Withdrawal(TournamentRoute):
    @writes("Withdraw a player", WithdrawalSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(withdrawals.withdraw_player, WithdrawalSerializer)

    @writes("Let a player come back, which undoes their withdrawal", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(returns.return_player)


class Substitution(TournamentRoute):
    @writes("Have somebody else play some rounds", SubstitutionSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(substitutes.substitute, SubstitutionSerializer)


class SignUps(TournamentRoute):
    permission_classes = [AllowAny]

    @reads("Sign-ups that wait for an answer", QueuedSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        queue = queue_of(self.state(May.ORGANIZE))
        rows = [each.application._asdict() | each._asdict() for each in queue]
        return Response(QueuedSerializer(rows, many=True).data)

    @writes("Sign up, with no account", ApplicationSerializer, SignedUpSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(sign_ups.sign_up, ApplicationSerializer, 201)


class TeamSignUps(TournamentRoute):
    permission_classes = [AllowAny]

    @writes("Sign up a whole team", TeamApplicationSerializer, TeamSignedUpSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(sign_ups.sign_up_team, TeamApplicationSerializer, 201)


class SignUpAnswers(TournamentRoute):
    @writes("Approve or decline sign-ups", SignUpAnswerSerializer, EnteredSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(SignUpAnswerSerializer)
        who = {each["sign_up"]: str(each["person"] or NEW) for each in data["who"]}
        return Response(
            sign_ups.answer_sign_ups(
                self.ctx(data), tournament_id, data["people"], data["approve"], who
            )
        )


class DeclinedSignUps(TournamentRoute):
    @reads("Sign-ups that were declined", WaitingSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        declined = queries.applications(self.state(May.ORGANIZE), "declined")
        return Response(WaitingSerializer(declined, many=True).data)


class SignUpRestoring(TournamentRoute):
    @writes(
        "Put declined sign-ups back at their places in the queue", ApplicantsSerializer, Appended
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(sign_ups.restore_sign_ups, ApplicantsSerializer)
