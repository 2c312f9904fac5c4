from uuid import UUID

from django.db import models

AUTOMATIC = "automatic"


class Steering(models.Model):
    """What the organizer last chose for a tournament's screens. No result rests on it."""

    tournament = models.UUIDField(primary_key=True)
    # A key of `slides.SLIDES`, or AUTOMATIC.
    slide = models.CharField(max_length=16, default=AUTOMATIC)
    # The featured table's number, in whichever round is the last.
    table = models.PositiveIntegerField(null=True)
    announcement = models.UUIDField(null=True)
    # How many of a podium's places are shown, from the lowest.
    revealed = models.PositiveSmallIntegerField(default=0)
    # Counts the choices, so that each one starts at its first page.
    choice = models.PositiveIntegerField(default=0)

    @classmethod
    def of(cls, tournament: UUID) -> "Steering":
        return cls.objects.filter(tournament=tournament).first() or cls(tournament=tournament)
