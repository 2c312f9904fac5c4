from django.db import models

from clubs.models import Person, Sex


class SignUpDetails(models.Model):
    """What a sign-up said beyond its event. Approving it copies these to the person's profile."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    tournament = models.UUIDField(db_index=True)
    sex = models.CharField(max_length=8, choices=Sex, blank=True)
    birth_year = models.PositiveSmallIntegerField(null=True)
    # It opens the sign-up's page, so it is in no event. Those who signed up together share it.
    key = models.UUIDField(null=True, db_index=True)
