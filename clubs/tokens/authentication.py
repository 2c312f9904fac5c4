"""`Authorization: Bearer`. The scope is checked here, where no route can forget it."""

import re
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from clubs.access.authentication import hash_secret
from clubs.models import Account
from clubs.tokens.models import Scope, Token
from ledger import sql

# What these answer would let a narrow token's holder do more than read.
_HOLDS_SECRETS = re.compile(r"/[\w-]*(backup|link|invitation|volunteer)")


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, Token] | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = sql.find(Token, secret_hash=hash_secret(secret.strip()))
        if token is None or token.has_expired:
            raise AuthenticationFailed(_("This token is unknown, revoked or expired."), "bad_token")
        if not _covers(token.scope, request.method or "", request.path_info):
            raise PermissionDenied(_("This token's scope does not allow that."), "out_of_scope")
        if token.last_used != (today := timezone.localdate()):
            Token.objects.filter(id=token.id).update(last_used=today)
        # Most routes need only its id. The rest is read if it is asked for.
        return Account.from_db("default", ["id"], [token.account_id]), token


def _covers(scope: str, method: str, path: str) -> bool:
    # A stolen token must not be able to make another, and so outlive its revoking.
    if path.startswith("/api/v1/tokens/"):
        return False
    if scope == Scope.ALL:
        return True
    if _HOLDS_SECRETS.search(path):
        return False
    return method in SAFE_METHODS or (scope == Scope.RECORD and path.startswith("/api/v1/matches/"))


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
