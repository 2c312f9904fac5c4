"""Creating a tournament, changing its regulations, and finishing or removing it."""

from uuid import UUID

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import LONGEST_TITLE
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.catalogue.enabled_games import require_offered
from gameplay.matches.competition import tournament_finished
from gameplay.rules.registry import game_named
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments import queries
from tournaments.commands import (
    matches_in,
    on_tournament,
    previewing,
    previewing_reopening,
    require_no_appeal,
    require_no_dispute,
    require_results,
)
from tournaments.domain import events
from tournaments.domain.regulations import SETTLED, Regulations
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.models import Title, Tournament
from tournaments.setup.finishing import BEFORE_FINISH
from tournaments.setup.sealing import seal_names


def create_tournament(
    ctx: CommandContext,
    club: UUID,
    title: str,
    regulations: Regulations,
    public: bool = False,
    sign_up_publishes: bool = False,
) -> Answer:
    """With `sign_up_publishes`, an open sign-up makes it public whatever `public` says."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    title = clean_line(title, LONGEST_TITLE)
    stream = ctx.stream_id("tournament")
    public = public or (sign_up_publishes and regulations.sign_up)

    def decide(ledger: Ledger) -> Answer:
        write_tournament(ledger, stream, club, title, regulations, public)
        return {"id": stream}

    return execute(ctx, stream, ("create", club, title, regulations, public), decide)


def write_tournament(
    ledger: Ledger, stream: UUID, club: UUID, title: str, regulations: Regulations, public: bool
) -> None:
    """Inside a command that holds the new stream."""
    require_offered(game_named(regulations.game))
    Title.objects.create(id=stream, text=clean_line(title, LONGEST_TITLE))
    ledger.append(stream, events.TournamentCreated(club, regulations, public))


def amend_tournament(
    ctx: CommandContext,
    stream: UUID,
    title: str,
    regulations: Regulations,
    public: bool,
    sign_up_publishes: bool = False,
) -> Answer:
    """Its name and audience can change even when it is finished.

    With `sign_up_publishes`, opening the sign-up of a private tournament makes it public.
    """
    queries.tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        tournament = Tournament.objects.get(stream=stream)
        state = queries.state_of(tournament)
        if regulations != tournament.regulations:
            if tournament.fingerprint:
                raise tournament_finished()
            if regulations.game != tournament.regulations.game:
                require_offered(game_named(regulations.game))
            _check_amendment(state, regulations)
        Title.objects.filter(id=stream).update(text=clean_line(title, LONGEST_TITLE))
        opens = regulations.sign_up and not tournament.regulations.sign_up
        shown = public or (sign_up_publishes and opens and not tournament.public)
        if (regulations, shown) != (tournament.regulations, tournament.public):
            with previewing(ledger, state):
                ledger.append(stream, events.TournamentAmended(regulations, shown))

    return execute(ctx, stream, ("amend", title, regulations, public), decide)


def finish_tournament(ctx: CommandContext, stream: UUID) -> Answer:
    """It may end early, with rounds or stages unplayed."""

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if not state.rounds:
            raise Refused("no_rounds", phrase("No round has been played."))
        require_results(state)
        require_no_appeal(state)
        require_no_dispute(state)
        for step in BEFORE_FINISH:
            step(stream)
        heads = {match: ledger.head(match) for match in matches_in(state)}
        ledger.append(stream, events.TournamentFinished(heads, state.revision, seal_names(state)))
        return {"fingerprint": ledger.head(stream)}

    return on_tournament(ctx, stream, "finish", decide)


def reopen_tournament(ctx: CommandContext, stream: UUID, reason: str) -> Answer:
    queries.tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        tournament = Tournament.objects.get(stream=stream)
        if not tournament.fingerprint:
            raise Refused("not_finished", phrase("The tournament is not finished."))
        with previewing_reopening(ledger, queries.state_of(tournament)):
            ledger.append(stream, events.TournamentReopened(keep_reason(reason, required=True)))

    return execute(ctx, stream, ("reopen", reason), decide)


def remove_tournament(ctx: CommandContext, stream: UUID) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        if state.rounds:
            cause = phrase("A tournament with a published round can't be removed.")
            raise Refused("under_way", cause)
        if state.entrants:
            line = phrase(
                "Its entries go with it, for good: %(names)s.", names=state.named(state.entrants)
            )
            ledger.preview.ask(line)
        if waiting := len(queries.applications(state)):
            ledger.preview.ask(phrase("Sign-ups that go unanswered: %(count)s.", count=waiting))
        ledger.append(stream, events.TournamentRemoved())

    return on_tournament(ctx, stream, "remove", decide)


def _check_amendment(state: TournamentState, new: Regulations) -> None:
    if not state.rounds:
        return
    old = state.regulations
    if any(getattr(old, name) != getattr(new, name) for name in SETTLED):
        cause = phrase(
            "The game, its options and the ranking can't change once a round is published."
        )
        raise Refused("under_way", cause)
    format_of(state).check_amendment(new)
