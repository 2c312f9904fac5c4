"""What the organizer does next."""

from typing import Literal

from tournaments.domain.state import Book
from tournaments.ranking.cuts import rounds_left

Step = Literal["rule", "enter", "check_in", "collect", "publish", "draw", "cut", "finish", "done"]


def next_step(book: Book, disputed: bool, finished: bool, has_draft: bool = False) -> Step:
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
    return "publish" if has_draft else "draw"
