"""Who is at the pad."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied

from clubs.queries import names_of
from gameplay.links.queries import link_id
from gameplay.matches import queries
from gameplay.matches.competition import Competition, competition_of
from gameplay.matches.fold import RecordedHand
from gameplay.matches.queries import match_to_score
from gameplay.matches.recusal import stands_aside
from gameplay.matches.regulations import DEPTHS
from gameplay.models import Match


@dataclass
class Scorer:
    actor: str
    match: Match
    competition: Competition
    # False for a table's link, and for an official who plays here: they know what lies face up.
    is_referee: bool
    # An earlier hand that a referee is mending. Otherwise the pad is on the last.
    earlier: UUID | None = None

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.match.people)

    @property
    def has_account(self) -> bool:
        return link_id(self.actor) is None

    @property
    def depths(self) -> list[str]:
        """Deepest first. A referee may go deeper than the tournament does."""
        allowed = list(DEPTHS)[: None if self.is_referee else list(DEPTHS).index(self.depth) + 1]
        lacking = ("paper", *(() if self.match.rules.game.winning_hand else ("winning_hand",)))
        return [depth for depth in reversed(allowed) if depth not in lacking]

    @property
    def depth(self) -> str:
        if self.competition.depth == "winning_hand" and not self.match.rules.game.winning_hand:
            return "moves"
        return self.competition.depth

    def hand(self) -> RecordedHand | None:
        return queries.recorded_hand(self.match, self.earlier)


def scorer_of(actor: str, match_id: UUID, earlier: UUID | None = None) -> Scorer:
    match = match_to_score(actor, match_id)
    is_referee = link_id(actor) is None and not stands_aside(actor, match)
    if earlier and not is_referee:
        raise PermissionDenied
    return Scorer(actor, match, competition_of(match), is_referee, earlier)


def position_of(match: Match, hand: RecordedHand | None) -> str:
    """What a tap was made on. A call, a signature or a ruling on another hand leaves it alone."""
    stands = (match.people, hand and (hand.id, hand.moves))
    return hashlib.sha256(repr(stands).encode()).hexdigest()[:16]
