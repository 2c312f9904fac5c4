"""Each kind of visitor, what the rules grant them, and what the service tells them."""

import json
import re
import secrets
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie

from django.db import connection
from django.test import Client

from clubs.access.permissions import actor_of
from clubs.tokens.commands import issue_token
from ledger.store import new_key
from tests.factories import AccountFactory, appoint
from tests.paiju.access.scene import undone

ROLES = ["member", "referee", "organizer", "owner"]
_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# A link's holder has no account to sign in to, so these say no in their own way.
_DEAD_LINK = re.compile(b"This link no longer works|This link has been used")


@dataclass
class Visitor:
    # The words of the table that take them in.
    counts_as: set[str]
    # What they put where a path takes a token, or one of their own API tokens.
    ids: dict[str, object]
    cookies: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    scope: str | None = None

    def may(self, rule, public=False):
        if self.scope and rule.is_api and not self._in_scope(rule):
            return False
        counts_as = set() if self.scope and not rule.is_api else self.counts_as
        who = {"reader": "anyone" if public else "member"}.get(rule.who, rule.who)
        return who == "anyone" or not counts_as.isdisjoint(who.split("-or-"))

    def _in_scope(self, rule):
        if "+tokenless" in rule.marks:
            return False
        records = self.scope == "record" and rule.route.startswith("/api/v1/matches/")
        is_plain = "+secret" not in rule.marks
        return self.scope == "all" or (is_plain and (rule.method == "GET" or records))


def visitors_of(scene):
    club, client = scene.club, Client()

    def with_account(account, *words, role=None, scope=None):
        held = ROLES[: ROLES.index(role) + 1] if role else []
        token, secret = issue_token(actor_of(account), "a program", scope or "read")
        ids = {"token": scene.revoked_link, "token_id": token.id}
        visitor = Visitor({"account", *held, *words}, ids, scope=scope)
        if scope:
            visitor.headers["authorization"] = f"Bearer {secret}"
        else:
            client.cookies.clear()
            client.force_login(account, "django.contrib.auth.backends.ModelBackend")
            visitor.cookies["sessionid"] = client.cookies["sessionid"].value
        return visitor

    def with_link(token, *words):
        return Visitor(set(words), owner.ids | {"token": token})

    def with_device(key, token, *words):
        return Visitor({"device", *words}, owner.ids | {"token": token}, {"paiju_device": key})

    member, founder = scene.member, scene.founder
    owner = with_account(club.owner, role="owner")
    return {
        "stranger": with_link(scene.revoked_link),
        "account with no role": with_account(AccountFactory()),
        "member": with_account(member, role="member"),
        "referee": with_account(appoint(club, "referee"), role="referee"),
        "organizer": with_account(appoint(club, "organizer"), role="organizer"),
        "owner": owner,
        "another club's owner": with_account(scene.rival.owner),
        "administrator": with_account(AccountFactory(is_administrator=True), "administrator"),
        "table's link": with_link(scene.table_link, "table-link"),
        "volunteer's link": with_link(scene.volunteer_link, "volunteer-link"),
        "hand's link": with_link(scene.hand_link, "hand-link"),
        "seat's link": with_device(secrets.token_hex(16), scene.seat_link, "seat-link"),
        "room's link": with_device(secrets.token_hex(16), scene.room_link, "room-link"),
        "seat": with_device(scene.device_key, scene.revoked_link, "seat"),
        "invitation": with_link(scene.invitation, "invitation"),
        "first link": with_link(scene.first_link, "invitation", "first-link"),
        "member's token": with_account(member, role="member", scope="all"),
        "founder": with_account(founder, "administrator", role="owner"),
        # The founder's, so that only the scope can stand in their way.
        **{
            f"token to {scope}": with_account(founder, "administrator", role="owner", scope=scope)
            for scope in ("read", "record", "all")
        },
    }


@contextmanager
def tables_written():
    written = set()

    def watch(execute, sql, params, many, context):
        result, write = execute(sql, params, many, context), _WRITE.match(sql)
        # SQLite counts an insert's rows only once what it returns is read.
        if write and (context["cursor"].rowcount or "INSERT" in write[0]):
            written.add(write[1])
        return result

    with connection.execute_wrapper(watch):
        yield written


class Site:
    """Sends one request at a time, and undoes it."""

    def __init__(self, scene):
        self.scene, self.visitors = scene, visitors_of(scene)
        self.client = Client(raise_request_exception=False, headers={"accept-language": "en"})

    def holder_of(self, rule):
        """Somebody whom the rule lets in."""
        in_turn = [self.visitors["founder"], *self.visitors.values()]
        return next(visitor for visitor in in_turn if visitor.may(rule))

    def ask(self, visitor, rule, check_csrf=False, **ids):
        """The response, with the tables that the request wrote to as `written`."""
        address = self.scene.address_of(rule, **visitor.ids | ids)
        self.client.cookies = SimpleCookie(visitor.cookies)
        self.client.handler.enforce_csrf_checks = check_csrf
        with undone(), tables_written() as written:
            response = self.client.generic(
                rule.method, address, **self._sent_to(rule), headers=visitor.headers
            )
            # Reading a download to its end closes its file.
            response.body = response.getvalue()
        response.written = written
        return response

    def _sent_to(self, rule):
        if rule.method == "GET" and rule.is_api and rule.route.endswith("/plans/"):
            return {"query_params": self.scene.body_for(rule.route)}
        if rule.method == "GET":
            # The document is much quicker to write as JSON.
            return {"query_params": {"format": "json"} if "/schema/" in rule.route else {"q": "1"}}
        if rule.is_api:
            body = json.dumps(self.scene.body_for(rule.route))
            return {
                "data": body,
                "content_type": "application/json",
                "HTTP_IDEMPOTENCY_KEY": new_key(),
            }
        form = f"key={new_key()}&match={self.scene.match.stream}"
        return {"data": form, "content_type": "application/x-www-form-urlencoded"}


def verdict_on(response):
    """What shows neither, such as a 404 or a body that was not read, passes for neither."""
    status = response.status_code
    to_sign_in = status == 302 and response.url.startswith("/sign-in/?next=")
    if to_sign_in or status == 403 or (status >= 400 and _DEAD_LINK.search(response.body)):
        return "denied"
    if status in (404, 405, 429) or status >= 500 or b'"code":"invalid"' in response.body:
        return f"answered {status}: {response.body[:200] if response.body[:1] == b'{' else ''}"
    return "allowed"
