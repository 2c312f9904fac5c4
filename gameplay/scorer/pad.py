"""The scorer's pad, as one viewer has it open on one hand."""

import hashlib
from typing import NamedTuple
from uuid import UUID

from frame.phrases import phrase
from gameplay.matches.fold import RecordedHand
from gameplay.matches.regulations import DEPTHS, depths_of
from gameplay.matches.viewer import Action, Viewer, viewer_of
from gameplay.models import Match

CLOSED = phrase("A referee is recording this hand with its concealed cards. Wait for its end.")

_ORDER = list(DEPTHS)
# For a game that has no such form.
_IN_PLACE_OF = {"summary": "points", "winning_hand": "moves"}


class Pad(NamedTuple):
    viewer: Viewer
    # An earlier hand that a referee is correcting. Otherwise the pad is on the last.
    earlier: UUID | None = None
    # On a table's link, who its taps are recorded under. They can do only what the link can.
    author: str | None = None

    @property
    def match(self) -> Match:
        return self.viewer.match

    @property
    def depths(self) -> list[str]:
        """Deepest first. Only a referee may go deeper than a tournament does."""
        if self.match.online:
            return []
        depths = depths_of(self.match.rules.game)
        if self.match.tournament and not self.viewer.is_referee:
            depths = [depth for depth in depths if _ORDER.index(depth) <= _ORDER.index(self.depth)]
        return depths[::-1]

    @property
    def depth(self) -> str:
        depth = self.viewer.competition.depth
        is_lacking = depth not in depths_of(self.match.rules.game)
        return _IN_PLACE_OF.get(depth, depth) if is_lacking else depth


def pad_of(actor: str, match_id: UUID, earlier: UUID | None = None) -> Pad:
    return Pad(viewer_of(actor, match_id, Action.REFEREE if earlier else Action.SCORE), earlier)


def position_of(match: Match, hand: RecordedHand | None) -> str:
    """What a tap was made on. A call, a signature or a ruling on another hand leaves it alone."""
    stands = (match.people, hand and (hand.id, hand.moves))
    return hashlib.sha256(repr(stands).encode()).hexdigest()[:16]
