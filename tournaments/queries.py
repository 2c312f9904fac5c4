from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Coalesce, TruncDate
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import Club
from clubs.names.spelling import are_shared
from frame.refusals import Refused
from gameplay.matches.competition import Competition
from gameplay.online.seat_links import links_of
from ledger import sql, store
from ledger.chain import EventRow
from ledger.consistent_reads import consistent_read
from ledger.events import Fact, Recorded, decode
from ledger.models import Note, StoredEvent
from scoring.official import Deduction
from tournaments import models
from tournaments.domain import events
from tournaments.domain.revisions import REVISION
from tournaments.domain.state import (
    Clock,
    Cut,
    Entrant,
    MatchResult,
    Penalty,
    Round,
    Substitute,
    TournamentState,
)
from tournaments.models import Tournament
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.next_step import Step, next_step
from tournaments.ranking.pairing import check_draft

_RESULTS = """SELECT CAST(stream AS text), CAST(totals AS text), hands, scored_hands, planned_hands,
    confirmed, ever_confirmed, by_totals FROM gameplay_match WHERE tournament = %s"""


class Application(NamedTuple):
    person: UUID
    name: str
    unit: str
    contact: str
    # Its place on the waiting list, or 0 if there is room for it.
    waiting: int


class Plan(NamedTuple):
    """A tournament's state without its results, which change far more often than the rest."""

    tournament: Tournament
    state: TournamentState
    # By round and table.
    matches: list[list[str]]

    def with_results(self) -> TournamentState:
        results = dict(map(_result, sql.run(_RESULTS, self.state.id)))
        rounds = [
            each._replace(results=[results[match] for match in matches])
            for each, matches in zip(self.state.rounds, self.matches, strict=True)
        ]
        return replace(self.state, rounds=rounds)


def tournaments() -> QuerySet[Tournament]:
    """The latest first."""
    day = Coalesce("first_day", TruncDate("created"))
    return (
        Tournament.objects.filter(removed=False)
        .select_related("title")
        .order_by(day.desc(), "-created")
    )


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


def as_competition(tournament_id: UUID) -> Competition:
    tournament = tournaments().get(stream=tournament_id)
    regulations = tournament.regulations
    return Competition(
        title=tournament.title.text,
        url=reverse("tournament", args=[tournament_id]),
        desk_url=reverse("desk", args=[tournament_id]),
        public=tournament.public,
        finished=bool(tournament.fingerprint),
        invented=Club.objects.get(id=tournament.club).invented,
        hall_address=tournament.poster_address,
        depth=regulations.depth,
        second_person=regulations.second_person,
        appeal_minutes=regulations.appeal_minutes,
    )


def state_of(tournament: Tournament) -> TournamentState:
    """Read afresh, in the same few queries for any field. Pages share `current.snapshot_of`."""
    with consistent_read():
        return plan_of(tournament).with_results()


def plan_of(tournament: Tournament) -> Plan:
    stream = tournament.stream
    rows = list(models.Round.objects.filter(stream=stream).order_by("number"))
    substitutes = models.Substitute.objects.filter(stream=stream).order_by("seq")
    state = TournamentState(
        id=stream,
        regulations=tournament.regulations,
        revision=tournament.sealed_revision if tournament.fingerprint else REVISION,
        rounds=[_round(row) for row in rows if row.published],
        drafts=[_round(row) for row in rows if not row.published],
        cuts={
            cut.stage: Cut(cut.eligible, cut.due, cut.qualifiers)
            for cut in models.Cut.objects.filter(stream=stream).order_by("stage")
        },
        penalties=[
            Penalty(
                p.seq,
                p.entry,
                p.kind,
                p.stage,
                p.round,
                Deduction(p.hand_points, p.match_points, p.forfeit),
            )
            for p in penalties_of(stream).filter(lifted=False)
        ],
        substitutes=[
            Substitute(*values)
            for values in substitutes.values_list(
                "entry", "person", "person__name", "first_round", "last_round"
            )
        ],
        entrants=_entrants(stream),
    )
    return Plan(tournament, state, [row.matches for row in rows if row.published])


def round_numbered(state: TournamentState, number: int) -> Round:
    if not 1 <= number <= len(state.rounds):
        raise Http404
    return state.rounds[number - 1]


def entrant_numbered(state: TournamentState, number: int) -> Entrant:
    if number not in state.entrants:
        raise Http404
    return state.entrants[number]


def draw_of(stream: UUID, played: Round) -> events.RoundsDrawn:
    fact = store.read_one(stream, played.drawn_at).fact
    assert isinstance(fact, events.RoundsDrawn)
    return fact


def events_of(stream: UUID, *kinds: type[Fact]) -> list[Recorded]:
    """The tournament's events of these kinds, in order."""
    rows = StoredEvent.objects.filter(stream=stream, type__in=[kind.type for kind in kinds])
    values = rows.order_by("seq").values_list(*EventRow._fields[1:])
    return [decode(EventRow(str(stream), *each)) for each in values]


def matches_ever_in(stream: UUID, number: int) -> set[UUID]:
    """Every match that was opened for the round, the cancelled ones too."""
    found: set[UUID] = set()
    for event in events_of(stream, events.RoundPublished, events.TableReseated, events.TableAdded):
        match fact := event.fact:
            case events.RoundPublished() if fact.number == number:
                found.update(fact.matches)
            case events.TableReseated() | events.TableAdded() if fact.round == number:
                found.update([fact.match] if fact.match else [])
    return found


def outdated_draft(state: TournamentState) -> Refused | None:
    """Why the draft can't be published as it is."""
    try:
        check_draft(state, draw_of(state.id, state.drafts[0]))
    except Refused as refusal:
        return refusal
    return None


def announced(state: TournamentState) -> list[Round]:
    """The published rounds, and the rest of their fixed schedule for as long as it holds."""
    last = state.rounds[-1].drawn_at if state.rounds else None
    planned = [each for each in state.drafts[: max(rounds_left(state), 0)] if each.drawn_at == last]
    running = Tournament.objects.filter(stream=state.id, fingerprint="")
    if not planned or not running.exists() or outdated_draft(state):
        return state.rounds
    # Each must seat the same players as the next, which is known to be right.
    players = {*planned[0].placed} - {*state.fillers}
    holding = takewhile(lambda each: {*each.placed} - {*state.fillers} == players, planned)
    return [*state.rounds, *holding]


def step_due(tournament: Tournament, state: TournamentState, disputed: bool) -> Step:
    has_draft = bool(state.drafts) and rounds_left(state) > 0 and not outdated_draft(state)
    return next_step(state, disputed, bool(tournament.fingerprint), has_draft)


def people_with_a_device(stream: UUID) -> set[UUID]:
    return set(links_of(stream).exclude(device="").values_list("person", flat=True))


def without_a_device(state: TournamentState) -> list[int]:
    """Those who are in the next round, if it is online, and have not opened their link."""
    if not state.stage.online:
        return []
    ready = people_with_a_device(state.id)
    return [
        entry
        for entry in state.field_of(state.stage_number)
        if not state.has_left(entry)
        and state.player_for(entry, state.next_round).person not in ready
    ]


def penalties_of(stream: UUID) -> QuerySet[models.Penalty]:
    return models.Penalty.objects.filter(stream=stream).order_by("seq")


def unit_names(stream: UUID) -> dict[UUID | None, str]:
    return dict(models.Unit.objects.filter(tournament=stream).values_list("id", "name"))


def applications(state: TournamentState, answer: str = "waiting") -> list[Application]:
    """Those that wait for an answer, or were "declined", in the order in which they came."""
    rows = models.Applicant.objects.filter(stream=state.id, state=answer, person__erased=False)
    waiting = list(rows.select_related("person").order_by("seq"))
    units = unit_names(state.id)
    notes = Note.objects.in_bulk([row.contact for row in waiting if row.contact])
    room = len(waiting) if state.places_left is None else state.places_left
    return [
        Application(
            row.person_id,
            row.person.name,
            units.get(row.unit, ""),
            notes[row.contact].text if row.contact in notes else "",
            max(place - room, 0) if answer == "waiting" else 0,
        )
        for place, row in enumerate(waiting, 1)
    ]


def _entrants(stream: UUID) -> dict[int, Entrant]:
    rows = models.Entry.objects.filter(stream=stream, removed=False).order_by("number")
    values = list(
        rows.values_list("number", "person", "person__name", "unit", *Entrant._fields[5:-1])
    )
    units = unit_names(stream)
    entrants = [
        Entrant(number, person, name, unit, units.get(unit, ""), *rest)
        for number, person, name, unit, *rest in values
    ]
    shared = are_shared([each.name for each in entrants])
    return {
        each.number: each._replace(has_namesake=True) if is_shared and not each.filler else each
        for each, is_shared in zip(entrants, shared, strict=True)
    }


def _round(row: models.Round) -> Round:
    clock = None
    if row.clock_seconds is not None:
        clock = Clock(row.clock_seconds, row.clock_running_since)
    return Round(
        number=row.number,
        stage=row.stage,
        seed=row.seed,
        drawn_at=row.drawn_at,
        version=row.version,
        by_hand=row.by_hand,
        seating=msgspec.convert(row.seating, events.Seating),
        layout=msgspec.convert(row.layout, events.StageLayout),
        results=[],
        due=row.due,
        clock=clock,
        extra_time={int(table): minutes for table, minutes in row.extra_time.items()},
        byes_given_up=row.byes_given_up,
    )


@lru_cache(maxsize=20_000)
def _result(row: tuple[Any, ...]) -> tuple[str, MatchResult]:
    """From one reading to the next, nearly every row is as it was."""
    stream, totals, hands, scored, planned, *flags = row
    match, points = UUID(stream), msgspec.json.decode(totals)
    return str(match), MatchResult(match, points, hands, scored, planned, *map(bool, flags))
