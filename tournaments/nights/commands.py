"""Beginning a club night, saying who is here and how it is scored, and drawing its tables."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.members.details import clean_details
from clubs.queries import club_for
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.catalogue.enabled_games import offered_games, require_offered
from gameplay.club_tables.commands import check_scoring, table_opened
from gameplay.club_tables.suggestions import Scoring, last_table, usual_scoring
from gameplay.rules.registry import rules_for, usual_seats
from ledger.store import Answer, CommandContext, Ledger, execute, lock_people, stale
from tournaments.nights import roll
from tournaments.nights.models import Attendance, Night, NightTable
from tournaments.nights.queries import (
    LONGEST_HOURS,
    Evening,
    evening_of,
    night_for,
    nights_of,
    open_night,
    read_evening,
)
from tournaments.nights.seating import seat

MOST_PEOPLE = 200
MOST_TABLES = 500
MOST_NAMES = 20


class RollCall(NamedTuple):
    """Only what has changed, so that two phones never undo each other's ticks."""

    came: Sequence[UUID] = ()
    left: Sequence[UUID] = ()
    # Typed: a member's name or number, or a guest's name.
    names: Sequence[str] = ()
    # The names are new people, whoever else has them.
    namesakes: bool = False


def begin_night(ctx: CommandContext, club: UUID, call: RollCall) -> Answer:
    """If another phone has begun one meanwhile, these people join it."""
    club_for(ctx.actor, club, May.REFEREE)

    def decide(ledger: Ledger) -> Answer:
        if not (call.came or call.names):
            raise Refused("nobody", phrase("Tick who has come, or type a name."))
        night = open_night(club) or _new_night(ctx.stream_id("night"), club)
        _call_roll(evening_of(night), call)
        return {"id": night.id}

    return execute(ctx, club, ("begin_night", call), decide)


def call_roll(ctx: CommandContext, night_id: UUID, call: RollCall) -> Answer:
    club = night_for(ctx.actor, night_id, May.REFEREE).club
    request = ("call_roll", night_id, call)
    return execute(ctx, club, request, lambda ledger: _call_roll(read_evening(night_id), call))


def set_scoring(
    ctx: CommandContext,
    night_id: UUID,
    game: str,
    options: object,
    depth: str,
    hands: int,
    table_size: int,
    rated: bool,
) -> Answer:
    """For the tables that are drawn from now on."""
    club = night_for(ctx.actor, night_id, May.REFEREE).club
    rules = rules_for(game, options, table_size)
    scoring = Scoring(rules.options, depth, hands)
    check_scoring(rules.game, scoring)
    settings = {"game": game, **scoring._asdict(), "table_size": table_size, "rated": rated}

    def decide(ledger: Ledger) -> None:
        evening = read_evening(night_id)
        require_running(evening)
        require_offered(rules.game)
        if evening.tables and game != evening.night.game:
            cause = phrase("Tables have been drawn, so tonight's game can no longer be changed.")
            raise Refused("has_tables", cause)
        Night.objects.filter(id=night_id).update(**settings)

    return execute(ctx, club, ("set_scoring", night_id, settings), decide)


def draw_tables(ctx: CommandContext, night_id: UUID) -> Answer:
    """For everybody who is here and not playing. Tables in play stay as they are."""
    # Drawn before the lock is taken, and kept only if the same people are still free under it.
    seen = evening_of(night_for(ctx.actor, night_id, May.REFEREE))
    played = [[each.id for each in table.players] for table in seen.tables]
    seating = seat([each.id for each in seen.free], played, seen.next_sizes, ctx.key)
    club = seen.night.club

    def decide(ledger: Ledger) -> Answer:
        lock_people(club)
        evening = read_evening(night_id)
        _require_tonight(evening)
        require_offered(evening.game)
        if (evening.free, evening.next_sizes) != (seen.free, seen.next_sizes):
            raise stale(ledger.length(club))
        if not seating:
            cause = phrase(
                "Too few are free for a table: %(count)s. Tick who has come, or wait for a table "
                "to finish.",
                count=len(evening.free),
            )
            raise Refused("too_few", cause)
        if len(evening.tables) + len(seating) > MOST_TABLES:
            cause = phrase("A club night has at most %(limit)s tables.", limit=MOST_TABLES)
            raise Refused("too_many_tables", cause)
        return {"matches": _open_tables(ledger, evening, seating)}

    return execute(ctx, club, ("draw_tables", night_id), decide)


def require_running(evening: Evening) -> None:
    if evening.night.ended:
        raise Refused("night_ended", phrase("This club night has ended. Reopen it first."))


def _require_tonight(evening: Evening) -> None:
    require_running(evening)
    if evening.is_overdue:
        cause = phrase(
            "This club night began more than %(hours)s hours ago. End it, and begin tonight's.",
            hours=LONGEST_HOURS,
        )
        raise Refused("night_overdue", cause)


def _new_night(night_id: UUID, club: UUID) -> Night:
    """With the last night's game and table size, and scored as that game's last table was."""
    before, games = nights_of(club).first(), offered_games()
    last = before or last_table(club)
    game = next((each for each in games if last and each.id == last.game), games[0])
    return Night.objects.create(
        id=night_id,
        club=club,
        started=timezone.now(),
        game=game.id,
        table_size=before.table_size if before and before.game == game.id else usual_seats(game),
        rated=True,
        **usual_scoring(club, game)._asdict(),
    )


def _call_roll(evening: Evening, call: RollCall) -> None:
    _require_tonight(evening)
    night = evening.night
    if len(call.names) > MOST_NAMES:
        cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_NAMES)
        raise Refused("bad_count", cause)
    lock_people(night.club)
    aliases = aliases_of(night.club)
    came, left = ([aliases[person] for person in people] for people in (call.came, call.left))
    roll.require_known(night.club, came)
    here = {each.id for each in evening.here}.union(came).difference(left)
    rows = [clean_details({"name": name}) for name in call.names]
    came += roll.people_named(night.club, rows, here, call.namesakes)
    _note_leaving(evening, [id_ for person in left for id_ in aliases.ids_of(person)])
    attendance = Attendance.objects.filter(night=night)
    attendance.filter(person__in=came).update(has_left=False)
    known = set(attendance.values_list("person", flat=True))
    new = [person for person in dict.fromkeys(came) if person not in known]
    if len(known) + len(new) > MOST_PEOPLE:
        cause = phrase("A club night takes at most %(limit)s people.", limit=MOST_PEOPLE)
        raise Refused("too_many_people", cause)
    Attendance.objects.bulk_create(Attendance(night=night, person=person) for person in new)


def _note_leaving(evening: Evening, people: Collection[UUID]) -> None:
    """Somebody who never had a seat was most likely ticked by mistake, and is not counted."""
    seated = {person for table in evening.tables for person in table.match.people}
    rows = Attendance.objects.filter(night=evening.night, person__in=people)
    rows.exclude(person__in=seated).delete()
    rows.update(has_left=True)


def _open_tables(ledger: Ledger, evening: Evening, seating: list[list[UUID]]) -> list[UUID]:
    night, taken = evening.night, {table.number for table in evening.playing}
    scoring = Scoring(night.options, night.depth, night.hands)
    draw = evening.tables[-1].draw + 1 if evening.tables else 1
    matches = []
    for people, number in zip(seating, (n for n in count(1) if n not in taken), strict=False):
        match = ledger.new_stream()
        ledger.append(match, table_opened(night.club, evening.game, scoring, people, night.rated))
        NightTable.objects.create(match=match, night=night, draw=draw, number=number)
        matches.append(match)
    return matches
