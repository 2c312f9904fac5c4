import secrets
import uuid

from django.db import models

from clubs.models import LONGEST_NAME


def new_token() -> str:
    return secrets.token_hex(16)


class Link(models.Model):
    """A table's link has a match, and a volunteer's has a tournament."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Kept as it is, since a sheet that is printed again must show the same code.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    match = models.UUIDField(null=True)
    tournament = models.UUIDField(null=True, db_index=True)
    # The volunteer's name.
    label = models.CharField(max_length=LONGEST_NAME, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    revoked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(revoked=False), name="one_link_a_table"
            )
        ]

    @property
    def actor(self) -> str:
        return f"link:{self.id}"
