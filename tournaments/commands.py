"""What every command on a tournament shares: the lock, the book, and the guards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.previews import Consequences
from frame.refusals import Refused
from gameplay.appeals.commands import open_appeals
from gameplay.matches.competition import tournament_finished
from gameplay.models import Match
from ledger.store import Answer, Call, Ledger, execute, stale
from tournaments import queries
from tournaments.domain.state import Book
from tournaments.models import Tournament
from tournaments.ranking.cuts import consequences, disputes

Decide = Callable[[Ledger, Book], Answer | None]


def on_book(
    call: Call,
    stream: UUID,
    request: object,
    decide: Decide,
    permission: May | None = May.ORGANIZE,
    with_matches: bool = False,
) -> Answer:
    """Run a command on a tournament that is not finished. `with_matches` locks its matches too."""
    if permission:
        queries.tournament_for(call.actor, stream, permission)
    matches = Match.objects.filter(tournament=stream).values_list("stream", flat=True)
    locked = set(matches) if with_matches else set()

    def under_lock(ledger: Ledger) -> Answer | None:
        tournament = Tournament.objects.get(stream=stream)
        if tournament.fingerprint:
            raise tournament_finished()
        # They were listed before they were locked, so a round may have come between.
        if with_matches and not locked.issuperset(matches.all()):
            raise stale(ledger.length(stream))
        return decide(ledger, queries.book_of(tournament))

    return execute(call, stream, request, under_lock, locked)


@contextmanager
def watching(call: Call, stream: UUID) -> Iterator[None]:
    """Around a correction, inside its transaction: raising undoes it."""
    tournament = Tournament.objects.get(stream=stream)
    before = queries.book_of(tournament)
    yield
    after = queries.book_of(tournament)
    if before != after and (lines := consequences(before, after)):
        found = Consequences(lines)
        if call.accepts != found.token:
            raise found


def require_results(book: Book) -> None:
    if out := book.still_out:
        cause = phrase(
            "%(count)s matches are not confirmed yet, first round %(round)s, table %(table)s.",
            count=len(out),
            round=out[0][0].number,
            table=out[0][1],
        )
        raise Refused("unconfirmed", cause)


def require_no_dispute(book: Book, except_stage: int | None = None) -> None:
    if found := [each for each in disputes(book) if each.stage != except_stage]:
        cause = phrase("A correction needs your ruling first. %(what)s", what=found[0].told(book))
        raise Refused("disputed", cause)


def require_no_appeal(book: Book) -> None:
    matches = Match.objects.filter(tournament=book.id)
    if appeal := open_appeals(matches).order_by("time").first():
        match = matches.get(stream=appeal.stream)
        cause = phrase(
            "An appeal in round %(round)s, table %(table)s needs a ruling first.",
            round=match.round,
            table=match.table,
        )
        raise Refused("open_appeal", cause)


def matches_in(book: Book) -> list[UUID]:
    return [result.match for each in book.rounds for result in each.results]
