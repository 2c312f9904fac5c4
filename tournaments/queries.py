from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import Club
from frame.refusals import Refused
from gameplay.matches.competition import Host
from gameplay.models import Match
from ledger import store
from ledger.models import Note
from scoring.tallies import Deduction
from tournaments import models
from tournaments.domain import events, state
from tournaments.domain.state import Book
from tournaments.models import Tournament
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.next_step import Step, next_step
from tournaments.ranking.pairing import check_draft


class Application(NamedTuple):
    person: UUID
    name: str
    unit: str
    contact: str
    # Its place on the waiting list, or 0 if there is room for it.
    waiting: int


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("title").order_by("-created")


def tournament_to_read(actor: str, tournament_id: UUID) -> Tournament:
    tournament = get_object_or_404(tournaments(), stream=tournament_id)
    permissions.require_reader(actor, tournament.club, tournament.public)
    return tournament


def tournament_for(actor: str, tournament_id: UUID, permission: May) -> Tournament:
    tournament = get_object_or_404(tournaments(), stream=tournament_id)
    permissions.require(actor, permission, tournament.club)
    return tournament


def tournament_to_sign_up_for(actor: str, tournament_id: UUID) -> Tournament:
    """Opening the sign-up shows its page to anyone, even if the rest is private."""
    tournament = get_object_or_404(tournaments(), stream=tournament_id)
    permissions.require_reader(
        actor, tournament.club, tournament.public or tournament.regulations.sign_up
    )
    return tournament


def as_host(tournament_id: UUID) -> Host:
    tournament = tournaments().get(stream=tournament_id)
    regulations = tournament.regulations
    return Host(
        title=tournament.title.text,
        url=reverse("tournament", args=[tournament_id]),
        public=tournament.public,
        finished=bool(tournament.fingerprint),
        invented=Club.objects.get(id=tournament.club).invented,
        hall_address=tournament.poster_address,
        depth=regulations.depth,
        second_person=regulations.second_person,
        appeal_minutes=regulations.appeal_minutes,
    )


def book_of(tournament: Tournament) -> Book:
    """In the same seven queries, whatever the size of the field."""
    stream = tournament.stream
    rows = list(models.Round.objects.filter(stream=stream).order_by("number"))
    fields = ("stream", *state.Result._fields[1:])
    matches = Match.objects.filter(tournament=stream).values_list(*fields)
    results = {str(values[0]): state.Result(*values) for values in matches}
    if any(match not in results for row in rows for match in row.matches):
        # A table was reseated between the two queries; or a rebuild is due, and won't be cured so.
        rows = list(models.Round.objects.filter(stream=stream).order_by("number"))
        results = {str(values[0]): state.Result(*values) for values in matches.all()}
    stand_ins = models.Substitute.objects.filter(stream=stream).order_by("seq")
    return Book(
        id=stream,
        regulations=tournament.regulations,
        rounds=[_round(row, results) for row in rows if row.published],
        drafts=[_round(row, results) for row in rows if not row.published],
        cuts={
            cut.stage: state.Cut(cut.eligible, cut.due, cut.qualifiers)
            for cut in models.Cut.objects.filter(stream=stream).order_by("stage")
        },
        sanctions=[
            state.Sanction(
                p.seq,
                p.entry,
                p.kind,
                p.stage,
                p.round,
                Deduction(p.hand_points, p.match_points, p.forfeit),
            )
            for p in penalties_of(stream).filter(lifted=False)
        ],
        stand_ins=[
            state.StandIn(*values)
            for values in stand_ins.values_list(
                "entry", "person", "person__name", "first_round", "last_round"
            )
        ],
        # Last, so that whoever the other rows name is among them.
        entrants=_entrants(stream),
    )


def round_numbered(book: Book, number: int) -> state.Round:
    if not 1 <= number <= len(book.rounds):
        raise Http404
    return book.rounds[number - 1]


def entrant_numbered(book: Book, number: int) -> state.Entrant:
    if number not in book.entrants:
        raise Http404
    return book.entrants[number]


def draw_of(stream: UUID, played: state.Round) -> events.RoundsDrawn:
    fact = store.read_one(stream, played.drawn_at).fact
    assert isinstance(fact, events.RoundsDrawn)
    return fact


def outdated_draft(book: Book) -> Refused | None:
    """Why the draft can't be published as it is."""
    try:
        check_draft(book, draw_of(book.id, book.drafts[0]))
    except Refused as refusal:
        return refusal
    return None


def step_due(tournament: Tournament, book: Book, disputed: bool) -> Step:
    has_draft = bool(book.drafts) and rounds_left(book) > 0 and not outdated_draft(book)
    return next_step(book, disputed, bool(tournament.fingerprint), has_draft)


def penalties_of(stream: UUID) -> QuerySet[models.Penalty]:
    return models.Penalty.objects.filter(stream=stream).order_by("seq")


def unit_names(stream: UUID) -> dict[UUID | None, str]:
    return dict(models.Unit.objects.filter(tournament=stream).values_list("id", "name"))


def applications(book: Book) -> list[Application]:
    """Those not yet entered or declined, in the order in which they came."""
    rows = models.Applicant.objects.filter(stream=book.id, state="waiting")
    waiting = list(rows.select_related("person").order_by("seq"))
    units = unit_names(book.id)
    notes = Note.objects.in_bulk([row.contact for row in waiting if row.contact])
    room = len(waiting) if book.places_left is None else book.places_left
    return [
        Application(
            row.person_id,
            row.person.name,
            units.get(row.unit, ""),
            notes[row.contact].text if row.contact in notes else "",
            max(place - room, 0),
        )
        for place, row in enumerate(waiting, 1)
    ]


def _entrants(stream: UUID) -> dict[int, state.Entrant]:
    rows = models.Entry.objects.filter(stream=stream).order_by("number")
    values = list(
        rows.values_list("number", "person", "person__name", "unit", *state.Entrant._fields[5:])
    )
    units = unit_names(stream)
    return {
        number: state.Entrant(number, person, name, unit, units.get(unit, ""), *rest)
        for number, person, name, unit, *rest in values
    }


def _round(row: models.Round, results: dict[str, state.Result]) -> state.Round:
    clock = None
    if row.clock_seconds is not None:
        clock = state.Clock(row.clock_seconds, row.clock_running_since)
    return state.Round(
        number=row.number,
        stage=row.stage,
        seed=row.seed,
        drawn_at=row.drawn_at,
        version=row.version,
        by_hand=row.by_hand,
        seating=msgspec.convert(row.seating, events.Seating),
        layout=msgspec.convert(row.layout, events.Layout),
        results=[results[match] for match in row.matches],
        due=row.due,
        clock=clock,
        extra_time={int(table): minutes for table, minutes in row.extra_time.items()},
    )
