"""Setting a password, and ending what the old one gave access to."""

from django.db import transaction

from clubs.access.permissions import actor_of
from clubs.models import Account, Invitation, Role
from clubs.tokens.models import Token


def set_password(account: Account, password: str) -> None:
    """Whoever knew the old one may have made a token, or invited themselves as an official."""
    account.set_password(password)
    with transaction.atomic():
        account.save(update_fields=["password"])
        Token.objects.filter(account=account).delete()
        sent = Invitation.objects.filter(invited_by=actor_of(account), used=False)
        sent.exclude(role=Role.MEMBER).delete()
