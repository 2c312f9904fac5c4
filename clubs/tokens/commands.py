"""Making, finding and revoking an account's tokens."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access.authentication import hash_secret
from clubs.access.permissions import account_id
from clubs.models import LONGEST_NAME
from clubs.tokens.models import Scope, Token
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line

MOST_TOKENS = 50
USUAL_DAYS, MOST_DAYS = 90, 3650


def issue_token(actor: str, name: str, scope: str, days: int = USUAL_DAYS) -> tuple[Token, str]:
    """The token and its secret, which can't be shown again."""
    if tokens_of(actor).count() >= MOST_TOKENS:
        cause = phrase("An account can have %(limit)s tokens. Revoke one first.", limit=MOST_TOKENS)
        raise Refused("too_many_tokens", cause)
    if scope not in Scope.values or not 1 <= days <= MOST_DAYS:
        cause = phrase("A token needs a scope, and from 1 to %(limit)s days.", limit=MOST_DAYS)
        raise Refused("invalid", cause)
    secret = f"paiju_{secrets.token_hex(24)}"
    token = Token.objects.create(
        secret_hash=hash_secret(secret),
        account_id=str(account_id(actor)),
        name=clean_line(name, LONGEST_NAME),
        scope=scope,
        expires=timezone.now() + timedelta(days=days),
    )
    return token, secret


def revoke_token(actor: str, token_id: UUID) -> None:
    get_object_or_404(tokens_of(actor), id=token_id).delete()


def tokens_of(actor: str) -> QuerySet[Token]:
    return Token.objects.filter(account=account_id(actor)).order_by("-created")
