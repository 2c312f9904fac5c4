from django.db import models

from ledger.models import Derived


class SearchTerm(Derived):
    """Says that a match may hold a hand with this term. The hands themselves decide."""

    pk = models.CompositePrimaryKey("stream", "term")
    stream = models.UUIDField()
    term = models.BigIntegerField()
    # In microseconds: the time of play, and the time of opening, which orders a day's rounds.
    played = models.BigIntegerField()
    opened = models.BigIntegerField()
    # The greatest value that a hand with this term has had.
    value = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(
                fields=["term", "played", "opened", "stream", "value"], name="hand_search_in_order"
            )
        ]


class PendingDates(Derived):
    """Says that the times of play of this tournament's matches may have changed."""

    tournament = models.UUIDField(db_index=True)
