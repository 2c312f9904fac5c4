"""A draw's request, as `paiju draw` reads it."""

from typing import Any

from django.http import Http404
from msgspec import to_builtins

from tournaments import queries
from tournaments.domain.state import Book, Round


def draw_request(book: Book, played: Round, slot: int) -> dict[str, Any]:
    """`slot` is the group or the knockout table, where each was drawn by itself."""
    lots = {lot.slot: lot for lot in queries.draw_of(book.id, played).lots}
    if slot not in lots:
        raise Http404
    request: dict[str, Any] = to_builtins(lots[slot].request)
    for player in request["players"]:
        player["name"] = book.entrants[int(player["id"])].name
    return request
