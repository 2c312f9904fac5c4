"""Entering, correcting, publishing and removing a past event."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.profiles import write_guests
from clubs.models import LONGEST_TITLE
from clubs.rosters.importing import run_import
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.rules.registry import game_named
from ledger.store import Answer, CommandContext, Ledger, execute
from sheets.standings import Standings
from tournaments.past_events.matching import MatchedRow, match_rows
from tournaments.past_events.models import FinalPlace, PastEvent
from tournaments.past_events.queries import past_event_to_change, standings_in
from tournaments.results.dates import check_day

_MOST_NAMED = 20


@dataclass(frozen=True)
class TypedStandings:
    """As they were read, with the user's answers about them."""

    standings: Standings
    choices: Mapping[int, Sequence[str]] = field(default_factory=dict)
    leave_out_refused: bool = False


def checked(event: PastEvent) -> PastEvent:
    event.title = clean_line(event.title, LONGEST_TITLE)
    game_named(event.game)
    check_day(event.day)
    if event.day > timezone.localdate():
        raise Refused("bad_days", phrase("An earlier event can't be dated after today."))
    return event


def rows_for(event: PastEvent, typed: TypedStandings) -> list[MatchedRow]:
    """What saving would store. The event itself need not be saved yet."""
    earlier = standings_in(event) if event.pk else []
    return match_rows(event.club, event.day, typed.standings.rows, typed.choices, earlier)


def enter_past_event(
    ctx: CommandContext, club: UUID, title: str, day: date, game: str, typed: TypedStandings
) -> Answer:
    """It is private."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    event = PastEvent(ctx.stream_id("past event"), club, title, day, game)

    def decide(ledger: Ledger) -> Answer:
        checked(event).save()
        _write_places(event, typed)
        return {"id": event.id}

    command = partial(execute, ctx, club, ("past_event", title, day, game, repr(typed)), decide)
    return run_import(club, len(typed.standings.rows), command)


def correct_past_event(
    ctx: CommandContext,
    event_id: UUID,
    title: str,
    day: date,
    game: str,
    typed: TypedStandings | None,
    public: bool | None = None,
) -> Answer:
    """What is None stays as it is."""
    club = past_event_to_change(ctx.actor, event_id).club

    def decide(ledger: Ledger) -> Answer:
        event = past_event_to_change(ctx.actor, event_id)
        event.title, event.day, event.game = title, day, game
        event.public = event.public if public is None else public
        checked(event).save()
        if typed:
            _write_places(event, typed)
        return {"id": event_id}

    request = ("correct_past_event", event_id, title, day, game, repr(typed), public)
    command = partial(execute, ctx, club, request, decide)
    return run_import(club, len(typed.standings.rows), command) if typed else command()


def publish_past_event(ctx: CommandContext, event_id: UUID, public: bool) -> Answer:
    club = past_event_to_change(ctx.actor, event_id).club

    def decide(ledger: Ledger) -> None:
        PastEvent.objects.filter(id=event_id, removed=False).update(public=public)

    return execute(ctx, club, ("publish_past_event", event_id, public), decide)


def remove_past_event(ctx: CommandContext, event_id: UUID) -> Answer:
    """Its guests stay on the club's list, since they may have played elsewhere by now."""
    club = get_object_or_404(PastEvent, id=event_id).club
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        past_event_to_change(ctx.actor, event_id).places.all().delete()
        PastEvent.objects.filter(id=event_id).update(title="", public=False, removed=True)

    return execute(ctx, club, ("remove_past_event", event_id), decide)


def _write_places(event: PastEvent, typed: TypedStandings) -> None:
    """Under the club's lock, so that nobody is merged or erased meanwhile."""
    rows = rows_for(event, typed)
    _require_settled(rows, typed)
    guests = iter(write_guests(event.club, [row.details for row in rows if not row.person]))
    event.places.all().delete()
    FinalPlace.objects.bulk_create(
        FinalPlace(
            event=event,
            number=number,
            rank=row.listed.rank,
            person_id=row.person or next(guests),
            unit=row.details["unit"],
            points=row.listed.points,
        )
        for number, row in enumerate(rows, 1)
    )


def _require_settled(rows: Sequence[MatchedRow], typed: TypedStandings) -> None:
    if not rows or (typed.standings.refused and not typed.leave_out_refused):
        cause = phrase("Nothing was imported. Mend the refused rows, or agree to leave them out.")
        raise Refused("refused_rows", cause)
    if names := [row.details["name"] for row in rows if not row.is_settled]:
        cause = phrase(
            "Nothing was imported. Say who these are first: %(names)s.", names=names[:_MOST_NAMED]
        )
        raise Refused("unsettled", cause)
    places = Counter(row.known for row in rows if row.known)
    if twice := [known.details["name"] for known, count in places.items() if count > 1]:
        cause = phrase("One person can't have two places: %(names)s.", names=twice[:_MOST_NAMED])
        raise Refused("two_places", cause)
