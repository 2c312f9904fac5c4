"""Publishing a round, taking it back, and collecting its results."""

from collections.abc import Sequence
from uuid import UUID

from django.utils import timezone

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.desk.queue import Queue, queue_of
from gameplay.events import MatchCancelled, MatchConfirmed, MatchOpened, Seat
from gameplay.matches.competition import Place
from gameplay.models import Match
from ledger.store import Answer, Call, Ledger
from tournaments import queries
from tournaments.commands import on_book, require_no_appeal, require_results
from tournaments.domain import events
from tournaments.domain.regulations import BY_RESULTS
from tournaments.domain.state import Book, Round
from tournaments.formats import bracket
from tournaments.models import Tournament
from tournaments.rounds.drawing import check_may_go_on, draft_at


def publish_round(call: Call, stream: UUID, number: int, version: int) -> Answer:
    """`version` is the draft's, so that what is published is what the organizer saw."""

    def decide(ledger: Ledger, book: Book) -> Answer:
        check_may_go_on(book, number)
        draft = draft_at(ledger, book, version)
        if book.stage.kind in BY_RESULTS:
            require_results(book)
        if book.stage.kind == "knockout":
            require_no_appeal(book)
        if refusal := queries.outdated_draft(book):
            raise refusal
        tables = draft.seating.tables
        matches = [open_match(ledger, book, number, each.number, each.entries) for each in tables]
        due = []
        if book.stage.kind == "knockout":
            earlier = book.rounds_in(book.stage_number)
            due = bracket.due_in(bracket.filled_in(book, draft.layout, earlier)[len(earlier)])
        ledger.append(stream, events.RoundPublished(number, matches, due))
        return {"matches": matches}

    return on_book(call, stream, ("publish", number, version), decide, with_matches=True)


def cancel_round(call: Call, stream: UUID, number: int) -> Answer:
    return on_book(
        call,
        stream,
        ("cancel", number),
        lambda ledger, book: take_back(ledger, book, number),
        with_matches=True,
    )


def referees_queue(actor: str, book: Book) -> Queue:
    complete = {result.match for result in book.to_confirm(timezone.now())}
    return queue_of(
        actor,
        _club_of(book),
        Match.objects.filter(tournament=book.id),
        lambda match: match.stream in complete,
        book.regulations.second_person,
    )


def confirm_complete_tables(call: Call, stream: UUID) -> Answer:
    """But for those with a question still open, or that need a second person."""

    def decide(ledger: Ledger, book: Book) -> Answer:
        ready = [each.match.stream for each in referees_queue(call.actor, book).clear_results]
        for match in ready:
            ledger.append(match, MatchConfirmed())
        return {"matches": ready}

    return on_book(call, stream, "confirm", decide, May.REFEREE, with_matches=True)


def take_back(ledger: Ledger, book: Book, number: int) -> None:
    """The last round becomes a draft again, if none of its tables has a hand."""
    if not number or number != len(book.rounds) or book.rounds[-1].stage != book.stage_number:
        raise Refused("not_last_round", phrase("Only the last round can be taken back."))
    last = book.rounds[-1]
    if begun := [table.number for table, result in last.tables if result.hands]:
        cause = phrase("Table %(tables)s has recorded hands. Void them first.", tables=begun[:30])
        raise Refused("round_begun", cause)
    for result in last.results:
        ledger.append(result.match, MatchCancelled())
    ledger.append(book.id, events.RoundCancelled(number))


def exchange_places(ledger: Ledger, stream: UUID, one: Place, other: Place) -> None:
    """Standings and later draws go by the seating, so it must say where the two really sat."""
    book = queries.book_of(Tournament.objects.get(stream=stream))
    played = queries.round_numbered(book, one.match.round or 0)
    tables = {result.match: table for table, result in played.tables}
    entries = [tables[match.stream].entries[seat] for match, seat in (one, other)]
    if one.match != other.match and not _may_meet(book, played, *entries):
        cause = phrase("In a knockout, or between groups, players can't change tables.")
        raise Refused("bound_to_table", cause)
    exchanged = dict(zip(entries, entries[::-1], strict=True))
    for match in dict.fromkeys((one.match.stream, other.match.stream)):
        seated = [exchanged.get(entry, entry) for entry in tables[match].entries]
        reseated = events.TableReseated(played.number, tables[match].number, seated, match)
        ledger.append(stream, reseated)


def _may_meet(book: Book, played: Round, one: int, other: int) -> bool:
    if book.regulations.stages[played.stage].kind == "knockout":
        return False
    return all((one in group) == (other in group) for group in played.layout.groups)


def open_match(ledger: Ledger, book: Book, number: int, table: int, entries: Sequence[int]) -> UUID:
    rules, match = book.regulations, ledger.new_stream()
    opened = MatchOpened(
        club=_club_of(book),
        tournament=book.id,
        round=number,
        table=table,
        played_at=timezone.now(),
        game=rules.game,
        options=rules.options,
        seats=seats_for(book, number, entries),
        planned_hands=rules.hands or 0,
    )
    ledger.append(match, opened)
    return match


def seats_for(book: Book, number: int, entries: Sequence[int]) -> list[Seat]:
    return [
        Seat(book.player_for(entry, number).person, rated=not book.entrants[entry].filler)
        for entry in entries
    ]


def _club_of(book: Book) -> UUID:
    return Tournament.objects.values_list("club", flat=True).get(stream=book.id)
