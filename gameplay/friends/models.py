from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from clubs.models import LONGEST_NAME
from gameplay.links.models import new_token
from gameplay.rules.protocol import Rules
from gameplay.rules.registry import rules_for


class Room(models.Model):
    """The waiting room of an online table. Nothing is in the ledger until it starts."""

    # Its match gets the same id.
    id = models.UUIDField(primary_key=True)
    # Kept as it is, so that the link can be shown again.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    club = models.UUIDField(db_index=True)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(max_length=32)
    options = models.JSONField()
    seats = models.PositiveSmallIntegerField()
    hands = models.PositiveSmallIntegerField()
    # For each decision.
    seconds = models.PositiveSmallIntegerField()
    # The level of those that fill the empty seats.
    bots = models.CharField(max_length=16)
    # As the host asked. A bot at the table overrules it.
    counts = models.BooleanField()
    opened = models.DateTimeField(default=timezone.now)
    started = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    # The room that was opened for the same people to play again.
    again = models.UUIDField(null=True)

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options, self.seats)

    @property
    def path(self) -> str:
        return reverse("room", args=[self.token])


class RoomPlayer(models.Model):
    """Somebody who has joined. They sit in the order of these rows."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    club = models.UUIDField(db_index=True)
    # A new guest's `Person` is made at the start, so that one who never plays leaves none behind.
    person = models.UUIDField(db_index=True)
    # A new guest's, until then.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    is_guest = models.BooleanField()
    # The one with which a member joined. Whoever is linked to the member later gets no seat by it.
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # By the host. The row stays, to keep them out.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("room", "person", name="once_in_a_room")]
