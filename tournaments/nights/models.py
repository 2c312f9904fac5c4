"""A night says who came and which club tables belong together. Results stay in the ledger."""

from django.db import models


class Night(models.Model):
    id = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    started = models.DateTimeField()
    ended = models.BooleanField(default=False)
    # How its next tables are set up.
    game = models.CharField(max_length=32)
    options = models.JSONField()
    depth = models.CharField(max_length=16)
    hands = models.PositiveIntegerField()
    table_size = models.PositiveSmallIntegerField()
    rated = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(ended=False), name="one_open_night_in_a_club"
            )
        ]


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE)
    # A member or a guest. It may since have been merged into another.
    person = models.UUIDField(db_index=True)
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "person"], name="came_once")]


class NightTable(models.Model):
    # The match is gone if the table was removed.
    match = models.UUIDField(primary_key=True)
    night = models.ForeignKey(Night, models.CASCADE)
    # Which of the night's draws made it, from 1; and where in the room it is.
    draw = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    # Ending the night confirmed it, so taking that back reopens it.
    confirmed_by_ending = models.BooleanField(default=False)
