import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from clubs.names.pinyin import LONGEST_READING
from ledger.models import Derived

LONGEST_NAME = 50
LONGEST_TITLE = 100
LONGEST_NUMBER = 20
LONGEST_PHONE = 50


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANIZER = "organizer", _("Organizer")
    REFEREE = "referee", _("Referee")
    MEMBER = "member", _("Member")


class Sex(models.TextChoices):
    MALE = "male", _("Male")
    FEMALE = "female", _("Female")


def outranks(role: str, other: str | None) -> bool:
    return other is None or Role.values.index(role) < Role.values.index(other)


def username_key(username: str) -> str:
    """Usernames with one key are one name. Phones capitalise the first letter unasked."""
    return Account.normalize_username(username).upper().casefold()


class AccountManager(BaseUserManager["Account"]):
    def named_like(self, username: str) -> list[str]:
        """Compared here, since no two databases fold the case of every letter alike."""
        key = username_key(username)
        return [
            name for name in self.values_list("username", flat=True) if username_key(name) == key
        ]

    def get_by_natural_key(self, username: str | None) -> "Account":
        if not username or "\0" in username:
            raise Account.DoesNotExist
        typed = Account.normalize_username(username)
        if account := self.filter(username=typed).first():
            return account
        # An older installation may hold several with one key.
        names = sorted(self.named_like(typed), key=lambda name: name.lower() != typed.lower())
        return self.get(username=next(iter(names), None))


class Account(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    username = models.CharField(_("Username"), max_length=LONGEST_NAME, unique=True)
    is_administrator = models.BooleanField(default=False)

    USERNAME_FIELD = "username"

    objects = AccountManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]


class Person(models.Model):
    """Somebody who plays, as one club knows them. An account can be a person in several."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    # Empty unless staff have corrected the name's pinyin.
    reading = models.CharField(max_length=LONGEST_READING, blank=True, default="")
    erased = models.BooleanField(default=False)


class Club(models.Model):
    """A club's name and settings, which are not in the ledger. Its id is its stream's."""

    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=LONGEST_TITLE)
    invented = models.BooleanField(default=False)
    # The headings of its own columns on the members' list.
    columns = models.JSONField(default=list)


class Profile(models.Model):
    """What one club keeps about a member, or a guest. None of it is in the ledger."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True)
    club = models.UUIDField(db_index=True)
    # As the club writes it, such as 007 or HJ-12. A guest has none.
    number = models.CharField(max_length=LONGEST_NUMBER, blank=True)
    unit = models.CharField(max_length=LONGEST_TITLE, blank=True)
    phone = models.CharField(max_length=LONGEST_PHONE, blank=True)
    birth_year = models.PositiveSmallIntegerField(null=True)
    sex = models.CharField(max_length=8, choices=Sex, blank=True)
    joined = models.DateField(null=True)
    left = models.DateField(null=True)
    # By the heading of the club's column.
    extra = models.JSONField(default=dict)
    account = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")
    # The player has opted in to a page that anyone may read.
    public = models.BooleanField(default=False)
    # While it is merged into another: each detail that it filled in there, with the value
    # that was there before; for a column of the club's, "extra" and its heading.
    lent = models.JSONField(default=list)


class Invitation(models.Model):
    """A one-time link. Only the hash of its token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    token_hash = models.CharField(max_length=64, unique=True)
    club = models.ForeignKey(Club, models.CASCADE, null=True)
    role = models.CharField(max_length=16, choices=Role, blank=True)
    # The member whom the account will be linked to.
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    makes_administrator = models.BooleanField(default=False)
    invited_by = models.CharField(max_length=64)
    # Made for a new owner by the administrator, who need have no role in the club.
    by_administrator = models.BooleanField(default=False)
    expires = models.DateTimeField()
    used = models.BooleanField(default=False)


class Membership(Derived):
    pk = models.CompositePrimaryKey("stream", "person")
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    # Counts members in the order in which they were added. The profile has the club's own number.
    number = models.PositiveIntegerField()
    # False once they have left. Erasing leaves it as it is, and the member without a profile.
    active = models.BooleanField(default=True)


class Alias(Derived):
    """`person` was entered twice, and is the same as `kept`, who may in turn be merged."""

    pk = models.CompositePrimaryKey("stream", "person")
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    kept = models.UUIDField()


class RoleAssignment(Derived):
    """The role that an account holds in a club."""

    pk = models.CompositePrimaryKey("stream", "account")
    account = models.ForeignKey(Account, models.DO_NOTHING, db_constraint=False, related_name="+")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        db_table = "clubs_post"


class ClosedClub(Derived):
    """A club that is read-only, and hidden from everybody outside it."""

    stream = models.UUIDField(primary_key=True)
