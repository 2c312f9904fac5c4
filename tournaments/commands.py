"""What every command on a tournament shares: its lock, its state, and the guards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.previews import PreviewRequired
from frame.refusals import Refused
from gameplay.appeals.commands import open_appeals
from gameplay.matches.competition import tournament_finished
from gameplay.models import Match
from ledger.store import Answer, CommandContext, Ledger, execute, stale
from tournaments import queries
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.ranking.cuts import consequences, disputes

Decide = Callable[[Ledger, TournamentState], Answer | None]


def on_tournament(
    ctx: CommandContext,
    stream: UUID,
    request: object,
    decide: Decide,
    permission: May | None = May.ORGANIZE,
    with_matches: bool = False,
) -> Answer:
    """Run a command on a tournament that is not finished. `with_matches` locks its matches too."""
    if permission:
        queries.tournament_for(ctx.actor, stream, permission)
    matches = Match.objects.filter(tournament=stream).values_list("stream", flat=True)
    locked = set(matches) if with_matches else set()

    def under_lock(ledger: Ledger) -> Answer | None:
        tournament = Tournament.objects.get(stream=stream)
        if tournament.fingerprint:
            raise tournament_finished()
        # They were listed before they were locked, so a round may have come between.
        if with_matches and not locked.issuperset(matches.all()):
            raise stale(ledger.length(stream))
        return decide(ledger, queries.state_of(tournament))

    return execute(ctx, stream, request, under_lock, locked)


@contextmanager
def previewing(ctx: CommandContext, stream: UUID) -> Iterator[None]:
    """Around a correction, inside its transaction: raising undoes it."""
    tournament = Tournament.objects.get(stream=stream)
    before = queries.state_of(tournament)
    yield
    after = queries.state_of(tournament)
    if before != after and (lines := consequences(before, after)):
        found = PreviewRequired(lines)
        if ctx.accepts != found.token:
            raise found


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
