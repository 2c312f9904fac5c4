"""What the viewer's page is given, whether the hand is a match's or a file's."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest
from django.utils.translation import get_language

from frame.jsonlines import MIB
from gameplay.catalogue.table_drawing import put_together
from gameplay.move_notes.showing import ShownNotes
from gameplay.replay.frames import ALL_OPEN, Frames, HandToShow, Ruling
from gameplay.replay.outline import Bookmark, Outline
from gameplay.review.tickets import ticket_for
from gameplay.rules.protocol import Event, Rules
from ledger.feed.caching import Cache
from ledger.feed.responses import digest_of

_frames: Cache[Frames] = Cache(32 * MIB, lambda frames: frames.size)


class ReplayPage(NamedTuple):
    rules: Rules
    names: Sequence[str]
    outline: Outline
    # What the address of each place begins with.
    base: str
    # True for a match that was entered as its totals, and so has no hands.
    by_totals: bool = False
    # True for one hand that is shown without its match.
    is_alone: bool = False

    def context(
        self,
        request: HttpRequest,
        place: Bookmark,
        moves: Sequence[Event],
        rulings: Sequence[Ruling] = (),
        notes: ShownNotes | None = None,
        source: tuple[UUID, UUID] | None = None,
    ) -> dict[str, Any]:
        """`source` is the match and the hand, for a review to count towards their players."""
        hand, move, last = place.hand, place.move or len(moves), len(moves)
        if move > last:
            raise Http404
        seats = self.rules.seats
        before = self.outline.totals_before(hand, seats)
        totals = self.outline.totals_before(len(self.outline.lines) + 1, seats)
        notes = notes or {}
        shown = HandToShow(
            self.rules,
            self.names,
            moves,
            before,
            totals,
            rulings,
            notes,
            self.by_totals,
            self.is_alone,
        )
        # Its version is all that it is made from, so an erasure or a correction makes it again.
        # The notes are in its key, since readers who ask at one moment share what is made.
        key = (self.base, hand, get_language(), digest_of(ascii(notes).encode()))
        frames = _frames.get(key, lambda: repr(shown), lambda: Frames(shown))
        viewpoint = _viewpoint(request, seats)
        jumps = [
            self.outline.jumps(Bookmark(hand, s.number), last, frames.ending) for s in frames.steps
        ]
        slots = frames.slots(viewpoint, move)
        return {
            "game": self.rules.game,
            "names": self.names,
            "lines": self.outline.lines,
            "line": self.outline.lines[hand - 1],
            "base": self.base,
            "query": f"?seat={viewpoint}" if viewpoint else "",
            "viewpoint": viewpoint,
            "here": Bookmark(hand, move),
            "jumps": jumps[move - 1],
            "slots": slots,
            "felt": frames.seating and put_together(self.rules.game, frames.seating, slots),
            "has_remarks": frames.has_remarks,
            "by_totals": self.by_totals,
            "is_alone": self.is_alone,
            "notes": notes,
            "has_notes": bool(self.outline.notes),
            "ticket": ticket_for(self.rules, moves, self.names, source),
            "body_class": "replaying",
            "steps": [
                (step, frames.slots(viewpoint, step.number)["told"]) for step in frames.steps
            ],
            "script_data": {
                "pieces": frames.pieces,
                "frames": frames.frames,
                "jumps": [{name: str(to) for name, to in each.items()} for each in jumps],
            },
        }


def _viewpoint(request: HttpRequest, seats: int) -> int:
    named = {str(seat): seat for seat in range(1, seats + 1)}
    return named.get(request.GET.get("seat", ""), ALL_OPEN)
