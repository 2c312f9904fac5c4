import uuid

import msgspec
from django.db import models

from clubs.models import Person
from tournaments.paperwork.prizes import Prize

# The most characters in each text. Those that go on a certificate must leave it one page.
TEXTS = {
    "organizers": 200,
    "place": 100,
    "referees": 5000,
    "schedule": 5000,
    "notices": 10_000,
    "contact": 200,
}


class Particulars(models.Model):
    """What the event's page and the documents say beyond the ledger. Lists have one item a line."""

    tournament = models.UUIDField(primary_key=True)
    organizers = models.TextField(blank=True)
    # The event's days as release 0.1.0 stored them. They hold until an `EventDated` says otherwise.
    original_first_day = models.DateField(null=True)
    original_last_day = models.DateField(null=True)
    place = models.TextField(blank=True)
    referees = models.TextField(blank=True)
    schedule = models.TextField(blank=True)
    notices = models.TextField(blank=True)
    contact = models.TextField(blank=True, default="", db_default="")
    sign_up_until = models.DateField(null=True)
    # Typed when they went only on paper. No page shows these texts until they are saved again.
    for_paper_only = models.BooleanField(default=False, db_default=False)
    # Null until the organizer has set any, so that the usual ones follow the reader's language.
    prizes = models.JSONField(null=True)
    # By `Prize.category`, the entries that a finish or an erasure found in it. See `categories`.
    categories = models.JSONField(default=dict)

    @property
    def own_prizes(self) -> list[Prize]:
        return msgspec.convert(self.prizes or [], list[Prize])


class ChosenAward(models.Model):
    """One winner of an award that is chosen by hand. Just one of the last four fields is set."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.UUIDField(db_index=True)
    position = models.PositiveIntegerField()
    title = models.TextField()
    entry = models.PositiveIntegerField(null=True)
    unit = models.UUIDField(null=True)
    # A leader or coach.
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    # Of somebody who is on no list, such as a referee.
    name = models.TextField(blank=True)
