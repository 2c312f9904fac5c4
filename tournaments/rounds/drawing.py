"""Drawing a draft, and changing it by hand."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec import to_builtins

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger import jobs, store
from ledger.jobs import Progress
from ledger.models import Job
from ledger.store import Answer, CommandContext, Conflict, Ledger, stale
from scoring.ratings.queries import ratings_now
from tournaments import queries
from tournaments.commands import matches_in, on_tournament, require_no_dispute, require_results
from tournaments.domain import events
from tournaments.domain.regulations import MOST_ROUNDS
from tournaments.domain.state import Round, TournamentState
from tournaments.draws.drawing import REVISION
from tournaments.formats.base import DrawPlan
from tournaments.formats.registry import format_of
from tournaments.formats.seatings import arranged
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.pairing import check_seeds, plan_draw, seatings_for

LONGEST_SEED = 100
# Players times rounds. Above it a draw can take seconds, and runs as a job.
QUICK_DRAW = 200


def start_draw(
    ctx: CommandContext,
    stream: UUID,
    number: int,
    seed: str,
    again: bool = False,
    seeds: Sequence[int] = (),
) -> Answer | Job:
    """Draw at once if that is quick. Otherwise give the job that will."""
    tournament = queries.tournament_for(ctx.actor, stream, May.ORGANIZE)
    state = queries.state_of(tournament)
    if not store.has_answered(ctx, stream):
        plan = _plan(state, number, seed, again, _by_rating(tournament.club, state), seeds)
        if sum(len(lot.request.players) * lot.request.rounds for lot in plan.lots) > QUICK_DRAW:
            if not ctx.precondition.holds():
                raise stale(store.length_of(stream))
            asked = {"number": number, "seed": seed, "again": again, "seeds": list(seeds)}
            asked["tournament"] = str(stream)
            return jobs.enqueue("draw", stream, call=[ctx.actor, ctx.key, ctx.expected], **asked)
    return draw_round(ctx, stream, number, seed, again, seeds)


def draw_as_job(
    progress: Progress, call: list[Any], tournament: str, **asked: Any
) -> dict[str, Any]:
    """A job that is run again has the same key, and so draws nothing more."""
    try:
        return draw_round(CommandContext(*call), UUID(tournament), progress=progress, **asked)
    except PermissionDenied:
        raise Refused("denied", phrase("You may not do this.")) from None


def draw_round(
    ctx: CommandContext,
    stream: UUID,
    number: int,
    seed: str,
    again: bool = False,
    seeds: Sequence[int] = (),
    progress: Progress = lambda done, total: None,
) -> Answer:
    """Make the draft of round `number`, and of the rest of a fixed schedule.

    Without `again`, a draft that is already there is kept, so a second click draws nothing.
    `seeds` are the entries that the organizer seeds by hand, best first.
    """
    tournament = queries.tournament_for(ctx.actor, stream, May.ORGANIZE)
    state = queries.state_of(tournament)
    plan, seatings, by_rating = None, [], _by_rating(tournament.club, state)
    if not store.has_answered(ctx, stream):
        # Outside the lock, which on SQLite would stop every table from recording.
        plan = _plan(state, number, seed, again, by_rating, seeds)
        seatings = seatings_for(state, plan, progress)

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if plan is None or plan != _plan(state, number, seed, again, by_rating, seeds):
            raise stale(ledger.length(stream))
        fact = events.RoundsDrawn(
            number=number,
            stage=state.stage_number,
            seed=clean_line(seed, LONGEST_SEED),
            revision=REVISION,
            lots=plan.lots,
            layout=plan.layout,
            rests_on=store.heads_of(matches_in(state)) if plan.uses_results else {},
            rounds=seatings,
            by_rating=by_rating,
            seeds=list(seeds),
            rules_revision=state.revision,
        )
        ledger.append(stream, fact)
        return {"version": ledger.length(stream)}

    return on_tournament(ctx, stream, ("draw", number, seed, again, *seeds), decide)


def arrange_draft(
    ctx: CommandContext,
    stream: UUID,
    version: int,
    tables: Sequence[Sequence[int]],
    byes: Sequence[int],
) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        seating = arranged(state, draft_at(ledger, state, version), tables, byes)
        ledger.append(stream, events.DraftChanged(seating))
        return {"version": ledger.length(stream)}

    return on_tournament(ctx, stream, ("arrange", version, tables, byes), decide)


def swap_players(ctx: CommandContext, stream: UUID, version: int, one: int, other: int) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        draft = draft_at(ledger, state, version)
        if absent := sorted({one, other} - set(draft.placed)):
            cause = phrase("Number %(numbers)s is not in this draft.", numbers=absent)
            raise Refused("bad_seating", cause)

        def swapped(entries: Sequence[int]) -> list[int]:
            return [{one: other, other: one}.get(entry, entry) for entry in entries]

        tables = [swapped(table.entries) for table in draft.seating.tables]
        seating = arranged(state, draft, tables, swapped(draft.seating.byes))
        ledger.append(stream, events.DraftChanged(seating))
        return {"version": ledger.length(stream)}

    return on_tournament(ctx, stream, ("swap", version, one, other), decide)


def draft_at(ledger: Ledger, state: TournamentState, version: int) -> Round:
    """The draft of the next round, if it is still the one that the caller saw."""
    if not state.drafts or state.drafts[0].version != version:
        raise stale(ledger.length(state.id))
    return state.drafts[0]


def check_may_go_on(state: TournamentState, number: int) -> None:
    if number != state.next_round:
        cause = phrase(
            "The next round to draw is round %(due)s, not %(number)s.",
            due=state.next_round,
            number=number,
        )
        raise Conflict("wrong_round", cause, store.length_of(state.id))
    if rounds_left(state) <= 0:
        cause = phrase("This stage has had all its rounds. To play more, change the regulations.")
        raise Refused("stage_over", cause)
    if number > MOST_ROUNDS:
        cause = phrase("A tournament has at most %(limit)s rounds.", limit=MOST_ROUNDS)
        raise Refused("too_many_rounds", cause)
    require_no_dispute(state)


def _by_rating(club: UUID, state: TournamentState) -> list[int]:
    """Only the order leaves the club, since whoever reads the tournament can have its events."""
    if not format_of(state).draws_by_rating():
        return []
    people = {entry: state.entrants[entry].person for entry in state.active}
    ratings = ratings_now(club, state.regulations.game, people.values())
    return events.best_first({entry: ratings[person] for entry, person in people.items()})


def _plan(
    state: TournamentState,
    number: int,
    seed: str,
    again: bool,
    by_rating: Sequence[int],
    seeds: Sequence[int],
) -> DrawPlan:
    check_may_go_on(state, number)
    if state.drafts and not again:
        cause = phrase("Round %(number)s is already drawn.", number=number)
        raise Conflict("already_drawn", cause, store.length_of(state.id))
    if format_of(state).needs_results:
        require_results(state)
    check_seeds(state, seeds)
    return plan_draw(state, clean_line(seed, LONGEST_SEED), by_rating, seeds)


def draw_request(state: TournamentState, played: Round, slot: int) -> dict[str, Any]:
    """`slot` is the group or the knockout table, where each was drawn by itself."""
    lots = {lot.slot: lot for lot in queries.draw_of(state.id, played).lots}
    if slot not in lots:
        raise Http404
    request: dict[str, Any] = to_builtins(lots[slot].request)
    for player in request["players"]:
        player["name"] = state.entrants[int(player["id"])].name
    return request
