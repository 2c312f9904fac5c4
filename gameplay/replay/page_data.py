"""What the viewer's page is given, whether the hand is a match's or a file's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest

from gameplay.replay.frames import ALL_OPEN, Frames, Ruling
from gameplay.replay.outline import Bookmark, Outline
from gameplay.rules.protocol import Event, Rules


class ReplayPage(NamedTuple):
    rules: Rules
    names: Sequence[str]
    outline: Outline
    # What the address of each place begins with.
    base: str

    def context(
        self,
        request: HttpRequest,
        place: Bookmark,
        moves: Sequence[Event],
        rulings: Sequence[Ruling] = (),
    ) -> dict[str, Any]:
        hand, move, last = place.hand, place.move or len(moves), len(moves)
        if move > last:
            raise Http404
        seats = self.rules.seats
        totals = self.outline.totals_before(hand, seats)
        frames = Frames(self.rules, self.names, totals, moves, rulings)
        viewpoint = _viewpoint(request, seats)
        jumps = [
            self.outline.jumps(Bookmark(hand, s.number), last, frames.ending) for s in frames.steps
        ]
        slots = frames.slots(viewpoint, move)
        return {
            "game": self.rules.game,
            "names": self.names,
            "lines": self.outline.lines,
            "base": self.base,
            "query": f"?seat={viewpoint}" if viewpoint else "",
            "viewpoint": viewpoint,
            "here": Bookmark(hand, move),
            "jumps": jumps[move - 1],
            "slots": slots,
            "sides": _around_the_table(slots, seats) if frames.has_table else {},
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


def _around_the_table(slots: dict[str, Any], seats: int) -> dict[str, list[tuple[str, Any]]]:
    """Play passes to the right, so places count anticlockwise from the near side."""
    sides = {
        "far": [place for place in range(seats) if 2 * place == seats],
        "left": [place for place in range(seats) if 2 * place > seats],
        "right": [place for place in range(seats, 0, -1) if 2 * place < seats],
        "near": [0],
    }
    return {
        side: [(f"place{place}", slots[f"place{place}"]) for place in places]
        for side, places in sides.items()
        if places
    }
