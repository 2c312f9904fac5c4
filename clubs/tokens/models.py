import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME, Account


class Scope(models.TextChoices):
    READ = "read", _("Read only")
    RECORD = "record", _("Read, and record matches")
    ALL = "all", _("All that this account may do")


class Token(models.Model):
    """Lets a program act as an account, within a scope. Only the hash of its secret is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    secret_hash = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    scope = models.CharField(max_length=16, choices=Scope)
    created = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField()
    last_used = models.DateField(null=True)

    @property
    def has_expired(self) -> bool:
        return self.expires <= timezone.now()
