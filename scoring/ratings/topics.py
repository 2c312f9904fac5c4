"""The topic of a club's ratings in the change feed."""

from ledger.feed.topics import watch
from scoring.ratings.models import (
    Ladder,
    OfficialResult,
    PendingResult,
    PendingUpdate,
    PlayerResult,
)

RATINGS = "ratings"


def register_topics() -> None:
    for model in (PendingResult, OfficialResult, PendingUpdate, PlayerResult, Ladder):
        watch(model, RATINGS, "club")
