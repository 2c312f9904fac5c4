"""What the organizer does next."""

from typing import Literal

from frame.refusals import Refused
from tournaments.play.book import Book
from tournaments.play.cuts import rounds_left
from tournaments.play.seatings import check_seating

Step = Literal["rule", "enter", "check_in", "collect", "publish", "draw", "cut", "finish", "done"]


def next_step(book: Book, disputed: bool, finished: bool) -> Step:
    if finished:
        return "done"
    if disputed:
        return "rule"
    if book.still_out:
        return "collect"
    if not book.rounds and len(book.active) < 2:
        return "enter" if len(book.field_of(0)) < 2 or not book.regulations.check_in else "check_in"
    if rounds_left(book) <= 0:
        return "cut" if book.next_stage else "finish"
    return "publish" if book.drafts and outdated(book) is None else "draw"


def outdated(book: Book) -> Refused | None:
    """Why the draft no longer fits the field."""
    try:
        check_seating(book, book.drafts[0])
    except Refused as refusal:
        return refusal
    return None
