from django.db import models

from frame.phrases import Phrase
from gameplay.rules.registry import GAMES
from scoring.leaderboards.models import Leaderboard


class Season(Leaderboard):
    """A club's matches of one game between two dates."""

    game = models.CharField(max_length=32)
    # Both count, by the installation's clock.
    first_day = models.DateField()
    last_day = models.DateField()
    least_matches = models.PositiveIntegerField()
    ranked_by = models.CharField(max_length=16)
    with_tournaments = models.BooleanField()

    @property
    def game_name(self) -> Phrase:
        return GAMES[self.game].name
