"""What every command on a tournament shares: its lock, its state, and the guards."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID

from clubs.access.permissions import May, require_open
from clubs.aliases import aliases_of
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.appeals.commands import open_appeals
from gameplay.links.commands import move_table_links
from gameplay.matches.competition import tournament_finished
from gameplay.models import Match
from ledger.store import Answer, CommandContext, Ledger, execute, lock_people
from tournaments import current, queries
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.ranking.changes import Comparison, PrizeWinners
from tournaments.ranking.cuts import disputes
from tournaments.ranking.double_seats import refuse_new_double_seats

Decide = Callable[[Ledger, TournamentState], Answer | None]
PrizeFinder = Callable[[TournamentState], PrizeWinners]

_prize_finders: list[PrizeFinder] = []


def register_prize_finder(finder: PrizeFinder) -> None:
    _prize_finders[:] = [finder]


def on_tournament(
    ctx: CommandContext,
    stream: UUID,
    request: object,
    decide: Decide,
    permission: May | None = May.ORGANIZE,
    about: Collection[int] = (),
    also: Collection[UUID] = (),
) -> Answer:
    """Run a command on a tournament that is not finished. It may write to any of its matches.

    `about` are the entries that it names. What it changes for anybody else is previewed.
    `also` are other streams that it writes to.
    """
    if permission:
        queries.tournament_for(ctx.actor, stream, permission)

    def under_lock(ledger: Ledger) -> Answer | None:
        tournament = current.tournament_row(stream)
        require_open(tournament.club)
        if tournament.fingerprint:
            raise tournament_finished()
        lock_people(tournament.club)
        state = current.snapshot_of(stream).state
        ledger.include(matches_in(state))
        with previewing(ledger, state, about):
            return decide(ledger, state)

    return execute(ctx, stream, request, under_lock, also)


@contextmanager
def previewing(
    ledger: Ledger, before: TournamentState, about: Collection[int] = ()
) -> Iterator[None]:
    """Compare what the command really did, inside its transaction. A preview rolls it back."""
    yield
    after = reloaded(before.id)
    if after.substitutes:
        club = Tournament.objects.get(stream=after.id).club
        refuse_new_double_seats(before, after, aliases_of(club))
    Comparison(before, after, about, _prize_finders[0]).report(ledger.preview)
    known = set(matches_in(before))
    for played in after.rounds:
        if opened := [result.match for result in played.results if result.match not in known]:
            move_table_links(queries.matches_ever_in(before.id, played.number), opened)


def previewing_correction(
    ledger: Ledger, stream: UUID, match: UUID
) -> AbstractContextManager[None]:
    state = reloaded(stream)
    tables = (pair for each in state.rounds for pair in each.tables)
    return previewing(ledger, state, [e for t, r in tables if r.match == match for e in t.entries])


@contextmanager
def previewing_reopening(ledger: Ledger, before: TournamentState) -> Iterator[None]:
    """What the finish sealed is read first, since today's rules and members may give another."""
    sealed = _prize_finders[0](before)
    yield
    after = reloaded(before.id)
    comparison = Comparison(before, after, (), _prize_finders[0])
    ledger.preview.ask(*comparison.prize_changes(sealed), *comparison.rank_changes)


def reloaded(stream: UUID) -> TournamentState:
    """With all that the running command has appended so far. Only what it changed is read again."""
    tournament = Tournament.objects.get(stream=stream)
    return queries.state_of(tournament) if tournament.removed else current.snapshot_of(stream).state


def require_results(state: TournamentState) -> None:
    if out := state.still_out:
        cause = phrase(
            "%(count)s matches are not confirmed yet, first round %(round)s, table %(table)s.",
            count=len(out),
            round=out[0][0].number,
            table=out[0][1],
        )
        raise Refused("unconfirmed", cause)


def require_no_dispute(state: TournamentState, except_stage: int | None = None) -> None:
    if found := [each for each in disputes(state) if each.stage != except_stage]:
        cause = phrase("A correction needs your ruling first. %(what)s", what=found[0].told(state))
        raise Refused("disputed", cause)


def require_no_appeal(state: TournamentState) -> None:
    matches = Match.objects.filter(tournament=state.id)
    if appeal := open_appeals(matches).order_by("time").first():
        match = matches.get(stream=appeal.stream)
        cause = phrase(
            "An appeal in round %(round)s, table %(table)s needs a ruling first.",
            round=match.round,
            table=match.table,
        )
        raise Refused("open_appeal", cause)


def matches_in(state: TournamentState) -> list[UUID]:
    return [result.match for each in state.rounds for result in each.results]
