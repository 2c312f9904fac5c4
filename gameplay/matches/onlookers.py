"""A table as somebody who stands beside it sees it. It is the same whoever asks."""

from typing import NamedTuple

from gameplay.matches import queries
from gameplay.models import Match
from gameplay.rules.protocol import TableView
from gameplay.rules.verdicts import Verdict


class OnlookersView(NamedTuple):
    """It changes only when something that lies open does."""

    # The last hand's number.
    hand: int
    table: TableView
    # Who made the last move.
    acting: int | None
    # None while the hand is in progress.
    verdict: Verdict | None


def onlookers_view(match: Match) -> OnlookersView | None:
    """The face-up cards, or all of them once the hand is over. None before the first deal."""
    hands = queries.recorded_hands(match)
    if not hands:
        return None
    last, rules = hands[-1], match.rules
    played = last.played(rules).hand
    if not last.in_progress:
        return OnlookersView(len(hands), played.view(range(rules.seats)), None, played.verdict())
    # Neither may tell that a referee has looked at a seat's cards.
    seen = [move for move in last.moves if move["type"] != "reveal"]
    table = played.view(())
    seats = [seat._replace(unnamed=0) for seat in table.seats]
    return OnlookersView(len(hands), table._replace(seats=seats), seen[-1].get("seat"), None)
