"""Publishing a round, taking it back, and collecting its results."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.desk.queue import Queue, queue_of
from gameplay.events import MatchCancelled, MatchConfirmed, MatchOpened, Online, Seat, SeatsChanged
from gameplay.matches.competition import MatchSeat
from gameplay.models import Match
from gameplay.online.rulings import pause_tables
from gameplay.online.table import QUICK_BOT
from ledger import sql
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries, steady_time
from tournaments.commands import on_tournament, require_no_appeal, require_results
from tournaments.domain import events
from tournaments.domain.regulations import GRACE_MINUTES
from tournaments.domain.state import Round, TableSeat, TournamentState
from tournaments.formats.registry import format_of
from tournaments.models import Tournament
from tournaments.rounds.drawing import check_may_go_on, draft_at


def publish_round(ctx: CommandContext, stream: UUID, number: int, version: int) -> Answer:
    """`version` is the draft's, so that what is published is what the organizer saw."""

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        check_may_go_on(state, number)
        draft = draft_at(ledger, state, version)
        stage_format = format_of(state)
        # Online, a player who is still at an earlier table would be late for this one.
        if stage_format.needs_results or state.stage.online:
            require_results(state)
        if due := stage_format.due_in(draft):
            require_no_appeal(state)
        if refusal := queries.outdated_draft(state):
            raise refusal
        return {"matches": open_round(ledger, state, draft, due)}

    return on_tournament(ctx, stream, ("publish", number, version), decide)


def open_round(ledger: Ledger, state: TournamentState, draft: Round, due: list[int]) -> list[UUID]:
    number, tables = draft.number, draft.seating.tables
    matches = [open_match(ledger, state, number, each.number, each.entries) for each in tables]
    ledger.append(state.id, events.RoundPublished(number, matches, due))
    if state.stage.online and (minutes := state.regulations.minutes):
        run_clock(ledger, state, number, 60 * (GRACE_MINUTES + minutes))
    return matches


def run_clock(ledger: Ledger, state: TournamentState, number: int, seconds: int) -> None:
    lead = steady_time.note() // timedelta(milliseconds=1)
    ledger.append(state.id, events.ClockSet(number, seconds, running=True, lead=lead))


def cancel_round(ctx: CommandContext, stream: UUID, number: int) -> Answer:
    return on_tournament(
        ctx, stream, ("cancel", number), lambda ledger, state: take_back(ledger, state, number)
    )


def referees_queue(actor: str, state: TournamentState, only: Sequence[str] = ()) -> Queue:
    complete = {result.match for result in state.to_confirm(steady_time.now())}
    return queue_of(
        actor,
        _club_of(state),
        matches_named(state.id, only) if only else Match.objects.filter(tournament=state.id),
        lambda match: match.stream in complete,
        state.regulations.second_person,
    )


def matches_named(stream: UUID, names: Sequence[str]) -> QuerySet[Match]:
    """What is no id of the tournament's matches is passed over."""
    ids = []
    for name in names:
        with suppress(ValueError):
            ids.append(UUID(name))
    return Match.objects.filter(tournament=stream, stream__in=ids)


def confirm_complete_tables(ctx: CommandContext, stream: UUID, only: Sequence[str] = ()) -> Answer:
    """But for those with a question still open, or that need a second person.

    `only` names those that the referee was shown.
    """

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        ready = [each.match.stream for each in referees_queue(ctx.actor, state, only).clear_results]
        for match in ready:
            ledger.append(match, MatchConfirmed())
        return {"matches": ready}

    return on_tournament(ctx, stream, "confirm", decide, May.REFEREE)


def take_back(ledger: Ledger, state: TournamentState, number: int) -> None:
    """The last round becomes a draft again, if none of its tables has a hand."""
    if not number or number != len(state.rounds) or state.rounds[-1].stage != state.stage_number:
        raise Refused("not_last_round", phrase("Only the last round can be taken back."))
    last = state.rounds[-1]
    if begun := [table.number for table, result in last.tables if result.hands]:
        cause = phrase("Table %(tables)s has recorded hands. Void them first.", tables=begun[:30])
        raise Refused("round_begun", cause)
    for result in last.results:
        ledger.append(result.match, MatchCancelled())
    ledger.append(state.id, events.RoundCancelled(number))


def exchange_places(ledger: Ledger, stream: UUID, one: MatchSeat, other: MatchSeat) -> None:
    """Standings and later draws go by the seating, so it must say where the two really sat."""
    state = queries.state_of(Tournament.objects.get(stream=stream))
    played = queries.round_numbered(state, one.match.round or 0)
    tables = {result.match: table for table, result in played.tables}
    entries = [tables[match.stream].entries[seat] for match, seat in (one, other)]
    if one.match != other.match and not format_of(state, played.stage).may_exchange(
        played, *entries
    ):
        cause = phrase("In a knockout, or between groups, players can't change tables.")
        raise Refused("bound_to_table", cause)
    exchanged = dict(zip(entries, entries[::-1], strict=True))
    for match in dict.fromkeys((one.match.stream, other.match.stream)):
        seated = [exchanged.get(entry, entry) for entry in tables[match].entries]
        reseated = events.TableReseated(played.number, tables[match].number, seated, match)
        ledger.append(stream, reseated)


def reseat(ledger: Ledger, state: TournamentState, seat: TableSeat, entries: list[int]) -> None:
    """A table of another size, or with other bots, needs another match. One of one needs none."""
    played, table, result = seat
    match: UUID | None = result.match
    before, after = (_online(state, played.number, each) for each in (table.entries, entries))
    if len(entries) == len(table.entries) and before == after:
        ledger.append(result.match, SeatsChanged(seats_for(state, played.number, entries)))
    else:
        ledger.append(result.match, MatchCancelled())
        match = None
        if len(entries) > 1:
            match = open_match(ledger, state, played.number, table.number, entries)
    ledger.append(state.id, events.TableReseated(played.number, table.number, entries, match))


def open_match(
    ledger: Ledger, state: TournamentState, number: int, table: int, entries: Sequence[int]
) -> UUID:
    rules, match = state.regulations, ledger.new_stream()
    opened = MatchOpened(
        club=_club_of(state),
        tournament=state.id,
        round=number,
        table=table,
        played_at=timezone.now(),
        game=rules.game,
        options=rules.options,
        seats=seats_for(state, number, entries),
        planned_hands=rules.hands or 0,
        online=_online(state, number, entries),
    )
    ledger.append(match, opened)
    clock = state.rounds[number - 1].clock if number < state.next_round else None
    if opened.online and clock and not clock.running_since:
        pause_tables(ledger, [match], paused=True)
    return match


def seats_for(state: TournamentState, number: int, entries: Sequence[int]) -> list[Seat]:
    return [
        Seat(state.player_for(entry, number).person, rated=not state.entrants[entry].filler)
        for entry in entries
    ]


def _online(state: TournamentState, number: int, entries: Sequence[int]) -> Online | None:
    """A filler is the bot that also plays for whoever is absent."""
    if not (stage := state.stage_of(number)).online:
        return None
    bots = [QUICK_BOT if state.entrants[entry].filler else "" for entry in entries]
    return Online(stage.seconds, bots, 60 * GRACE_MINUTES)


def _club_of(state: TournamentState) -> UUID:
    return sql.get(Tournament, stream=state.id).club
