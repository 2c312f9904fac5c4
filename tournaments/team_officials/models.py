import uuid

from django.db import models

from clubs.models import LONGEST_TITLE, Person

LONGEST_ROLE = 30


class TeamOfficial(models.Model):
    """A unit's leader or coach at one tournament. No result rests on it, so it is no event."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.UUIDField(db_index=True)
    # A member or a guest of the club, whose profile has the phone.
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    unit = models.CharField(max_length=LONGEST_TITLE, blank=True)
    # As the form has it, such as 领队.
    role = models.CharField(max_length=LONGEST_ROLE)
