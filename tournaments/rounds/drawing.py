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
from frame.texts import clean_line
from ledger import jobs, store
from ledger.jobs import Progress
from ledger.models import Job
from ledger.store import Answer, Call, Conflict, Ledger, stale
from scoring.ratings.queries import ratings_now
from tournaments import queries
from tournaments.commands import matches_in, on_book, require_no_dispute, require_results
from tournaments.domain import events
from tournaments.domain.regulations import BY_RESULTS, MOST_ROUNDS
from tournaments.domain.state import Book, Round
from tournaments.draws.drawing import REVISION
from tournaments.formats.seatings import arranged
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.pairing import Order, order_for, seatings_for

LONGEST_SEED = 100
# Players times rounds. Above it a draw can take seconds, and runs as a job.
QUICK_DRAW = 200


def start_draw(
    call: Call, stream: UUID, number: int, seed: str, again: bool = False
) -> Answer | Job:
    """Draw at once if that is quick. Otherwise give the job that will."""
    tournament = queries.tournament_for(call.actor, stream, May.ORGANIZE)
    book = queries.book_of(tournament)
    if not store.has_answered(call, stream):
        order = _order(book, number, seed, again, _ratings(tournament.club, book))
        if sum(len(lot.request.players) * lot.request.rounds for lot in order.lots) > QUICK_DRAW:
            asked = {"tournament": str(stream), "number": number, "seed": seed, "again": again}
            return jobs.enqueue("draw", stream, call=[call.actor, call.key, call.expected], **asked)
    return draw_round(call, stream, number, seed, again)


def draw_as_job(
    progress: Progress, call: list[Any], tournament: str, **asked: Any
) -> dict[str, Any]:
    """A job that is run again has the same key, and so draws nothing more."""
    try:
        return draw_round(Call(*call), UUID(tournament), progress=progress, **asked)
    except PermissionDenied:
        raise Refused("denied", phrase("You may not do this.")) from None


def draw_round(
    call: Call,
    stream: UUID,
    number: int,
    seed: str,
    again: bool = False,
    progress: Progress = lambda done, total: None,
) -> Answer:
    """Make the draft of round `number`, and of the rest of a fixed schedule.

    Without `again`, a draft that is already there is kept, so a second click draws nothing.
    """
    tournament = queries.tournament_for(call.actor, stream, May.ORGANIZE)
    book = queries.book_of(tournament)
    order, seatings, ratings = None, [], _ratings(tournament.club, book)
    if not store.has_answered(call, stream):
        # Outside the lock, which on SQLite would stop every table from recording.
        order = _order(book, number, seed, again, ratings)
        seatings = seatings_for(book, order, progress)

    def decide(ledger: Ledger, book: Book) -> Answer:
        if order is None or order != _order(book, number, seed, again, ratings):
            raise stale(ledger.length(stream))
        fact = events.RoundsDrawn(
            number=number,
            stage=book.stage_number,
            seed=clean_line(seed, LONGEST_SEED),
            revision=REVISION,
            lots=order.lots,
            layout=order.layout,
            rests_on=store.heads_of(matches_in(book)) if order.uses_results else {},
            rounds=seatings,
            ratings=ratings,
        )
        ledger.append(stream, fact)
        return {"version": ledger.length(stream)}

    return on_book(call, stream, ("draw", number, seed, again), decide, with_matches=True)


def arrange_draft(
    call: Call, stream: UUID, version: int, tables: Sequence[Sequence[int]], byes: Sequence[int]
) -> Answer:
    def decide(ledger: Ledger, book: Book) -> Answer:
        seating = arranged(book, draft_at(ledger, book, version), tables, byes)
        ledger.append(stream, events.DraftChanged(seating))
        return {"version": ledger.length(stream)}

    return on_book(call, stream, ("arrange", version, tables, byes), decide)


def swap_players(call: Call, stream: UUID, version: int, one: int, other: int) -> Answer:
    def decide(ledger: Ledger, book: Book) -> Answer:
        draft = draft_at(ledger, book, version)
        if absent := sorted({one, other} - set(draft.placed)):
            cause = phrase("Number %(numbers)s is not in this draft.", numbers=absent)
            raise Refused("bad_seating", cause)

        def swapped(entries: Sequence[int]) -> list[int]:
            return [{one: other, other: one}.get(entry, entry) for entry in entries]

        tables = [swapped(table.entries) for table in draft.seating.tables]
        seating = arranged(book, draft, tables, swapped(draft.seating.byes))
        ledger.append(stream, events.DraftChanged(seating))
        return {"version": ledger.length(stream)}

    return on_book(call, stream, ("swap", version, one, other), decide)


def draft_at(ledger: Ledger, book: Book, version: int) -> Round:
    """The draft of the next round, if it is still the one that the caller saw."""
    if not book.drafts or book.drafts[0].version != version:
        raise stale(ledger.length(book.id))
    return book.drafts[0]


def check_may_go_on(book: Book, number: int) -> None:
    if number != book.next_round:
        cause = phrase(
            "The next round to draw is round %(due)s, not %(number)s.",
            due=book.next_round,
            number=number,
        )
        raise Conflict("wrong_round", cause, store.length_of(book.id))
    if rounds_left(book) <= 0:
        cause = phrase("This stage has had all its rounds. To play more, change the regulations.")
        raise Refused("stage_over", cause)
    if number > MOST_ROUNDS:
        cause = phrase("A tournament has at most %(limit)s rounds.", limit=MOST_ROUNDS)
        raise Refused("too_many_rounds", cause)
    require_no_dispute(book)


def _ratings(club: UUID, book: Book) -> dict[int, int]:
    if not book.draws_by_rating:
        return {}
    people = {entry: book.entrants[entry].person for entry in book.field_of(book.stage_number)}
    ratings = ratings_now(club, book.regulations.game, people.values())
    return {entry: ratings[person] for entry, person in people.items()}


def _order(book: Book, number: int, seed: str, again: bool, ratings: dict[int, int]) -> Order:
    check_may_go_on(book, number)
    if book.drafts and not again:
        cause = phrase("Round %(number)s is already drawn.", number=number)
        raise Conflict("already_drawn", cause, store.length_of(book.id))
    if book.stage.kind in BY_RESULTS:
        require_results(book)
    return order_for(book, clean_line(seed, LONGEST_SEED), ratings)


def draw_request(book: Book, played: Round, slot: int) -> dict[str, Any]:
    """`slot` is the group or the knockout table, where each was drawn by itself."""
    lots = {lot.slot: lot for lot in queries.draw_of(book.id, played).lots}
    if slot not in lots:
        raise Http404
    request: dict[str, Any] = to_builtins(lots[slot].request)
    for player in request["players"]:
        player["name"] = book.entrants[int(player["id"])].name
    return request
