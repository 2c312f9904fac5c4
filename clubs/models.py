import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from ledger.models import Derived

LONGEST_NAME = 50
LONGEST_TITLE = 100


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANIZER = "organizer", _("Organizer")
    REFEREE = "referee", _("Referee")


def outranks(role: str, other: str | None) -> bool:
    return other is None or Role.values.index(role) < Role.values.index(other)


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        if not username or "\0" in username:
            raise Account.DoesNotExist
        # Phones capitalise the first letter unasked.
        return self.get(username__iexact=Account.normalize_username(username))


class Account(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    username = models.CharField(_("Username"), max_length=LONGEST_NAME, unique=True)
    is_administrator = models.BooleanField(default=False)

    USERNAME_FIELD = "username"

    objects = AccountManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]


class Person(models.Model):
    """Somebody who plays. Most have no account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)


class Club(models.Model):
    """The words of a club. Its id is its stream's."""

    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=LONGEST_TITLE)
    invented = models.BooleanField(default=False)


class Invitation(models.Model):
    """A one-time link. Only the hash of its token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    token_hash = models.CharField(max_length=64, unique=True)
    club = models.ForeignKey(Club, models.CASCADE, null=True)
    role = models.CharField(max_length=16, choices=Role, blank=True)
    makes_administrator = models.BooleanField(default=False)
    invited_by = models.CharField(max_length=64)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False)


class Membership(Derived):
    pk = models.CompositePrimaryKey("stream", "person")
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    number = models.PositiveIntegerField()
    active = models.BooleanField(default=True)


class Post(Derived):
    """The role that an account holds in a club."""

    pk = models.CompositePrimaryKey("stream", "account")
    account = models.ForeignKey(Account, models.DO_NOTHING, db_constraint=False, related_name="+")
    role = models.CharField(max_length=16, choices=Role)
