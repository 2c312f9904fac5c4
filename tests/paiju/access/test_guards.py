"""What guards every route: the content security policy, CSRF, and a GET that only reads."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.template.utils import get_app_template_dirs
from django.test import Client

from tests.paiju.access.rules import RULES, Rule
from tests.paiju.access.scene import RECORD
from tests.paiju.access.visitors import verdict_on
from tests.services import ROOT
from tests.web import keyed

POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}
# Swagger UI styles its own elements. Its scripts are held to the policy.
API_DOCS = "/api/v1/docs/"
# No cookie is a credential at these: the token in the path is.
NO_CSRF_TOKEN = {"POST /t/<token>/taps/", "POST /api/v1/invitations/<token>/accept/"}
# A table's link is made the first time that it is shown, and is the same ever after.
SHOW_A_LINK = {
    "/matches/<match_id>/link/",
    "/tournaments/<tournament_id>/print/rounds/<number>/score-sheets/",
}

READS = [rule for rule in RULES if rule.method == "GET"]
WRITES = [rule for rule in RULES if rule.method != "GET"]


class Forbidden(HTMLParser):
    """What a browser would refuse under the policy."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, pairs):
        given = {name: value or "" for name, value in pairs}
        is_code = tag == "script" and given.get("type") != "application/json"
        if tag == "style" or (is_code and "src" not in given):
            self.found.append(f"<{tag}>")
        for name, value in given.items():
            is_loaded = name == "src" or (tag, name) == ("link", "href")
            if (
                re.fullmatch(r"style|on[a-z]+|hx-on.*", name)
                or value.startswith(("javascript:", "js:"))
                or (is_loaded and re.match(r"(https?:)?//", value))
            ):
                self.found.append(f"<{tag} {name}>")


def policy_of(response):
    return set(response.get("Content-Security-Policy", "").split("; "))


@pytest.mark.parametrize(
    "page",
    [
        "<script>go()</script>",
        "<style></style>",
        '<p style="color: red">',
        '<a onclick="go()">',
        '<a hx-on:click="go()">',
        '<a href="javascript:go()">',
        '<script src="//example.org/a.js"></script>',
    ],
)
def test_the_search_for_inline_code_finds_it(page):
    assert Forbidden(page).found


def test_no_template_has_inline_script_or_style():
    folders = get_app_template_dirs("templates")
    ours = [each for each in folders if "site-packages" not in each.parts]
    found = {
        str(path.relative_to(ROOT)): Forbidden(path.read_text(encoding="utf-8")).found
        for folder in ours
        for path in folder.rglob("*.html")
    }

    assert "frame/templates/frame/base.html" in found
    assert {path: tags for path, tags in found.items() if tags} == {}


def test_every_page_sends_the_strict_policy_and_keeps_to_it(site):
    for rule in READS:
        response = site.ask(site.holder_of(rule), rule)
        if rule.route == API_DOCS:
            assert policy_of(response) == POLICY | {"style-src 'self' 'unsafe-inline'"}
            continue
        assert policy_of(response) == POLICY, rule
        assert response["X-Content-Type-Options"] == "nosniff", rule
        if response["Content-Type"].startswith("text/html"):
            assert Forbidden(response.body.decode()).found == [], rule


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [("GET", "/nowhere/", 404), ("GET", "/ledger/", 403), ("POST", "/password/", 403)],
)
def test_an_error_page_sends_it_too(site, method, route, status):
    rule = Rule(route, method, "nobody", frozenset())

    response = site.ask(site.visitors["member"], rule, check_csrf=True)

    assert (response.status_code, policy_of(response)) == (status, POLICY)


def test_nothing_is_changed_without_a_csrf_token(site):
    taken = set()
    for rule in WRITES:
        response = site.ask(site.holder_of(rule), rule, check_csrf=True)
        words = b"CSRF Failed" if rule.is_api else b"The form has expired."
        if response.status_code != 403 or words not in response.body:
            taken.add(str(rule))
        else:
            assert response.written <= {"ledger_usage"}, rule

    assert taken == NO_CSRF_TOKEN


def test_a_session_accepts_no_invitation_without_a_csrf_token(site):
    (rule,) = [rule for rule in WRITES if rule.route.endswith("/accept/")]
    signed_in = site.visitors["account with no role"]

    response = site.ask(signed_in, rule, check_csrf=True, token=site.scene.invitation)

    assert (response.status_code, b"CSRF Failed" in response.body) == (403, True)


@pytest.mark.parametrize("route", ["/clubs/<club_id>/name/", "/api/v1/clubs/<club_id>/"])
def test_a_csrf_token_is_good_only_with_its_cookie_and_from_this_site(site, route):
    (rule,) = [rule for rule in WRITES if rule.route == route and rule.method != "DELETE"]
    owner, secret = site.visitors["owner"], "a" * 32

    def verdict(**headers):
        sender = replace(owner, cookies=owner.cookies | {"csrftoken": secret}, headers=headers)
        return verdict_on(site.ask(sender, rule, check_csrf=True))

    assert verdict(x_csrftoken=secret) == "allowed"
    assert verdict(x_csrftoken="b" * 32) == "denied"
    assert verdict(x_csrftoken=secret, origin="http://example.org") == "denied"


def test_nothing_changes_on_a_get(site):
    written = {rule.route: site.ask(site.holder_of(rule), rule).written for rule in READS}
    for route in SHOW_A_LINK:
        written[route] -= {"links_link"}

    assert {route: tables for route, tables in written.items() if tables} == {}


@pytest.mark.parametrize("as_form", [False, True], ids=["body", "form"])
def test_a_session_with_its_csrf_token_can_upload_a_record(site, as_form):
    client, secret = Client(enforce_csrf_checks=True), "a" * 32
    client.cookies.load(site.visitors["referee"].cookies | {"csrftoken": secret})
    address = f"/api/v1/matches/{site.scene.club_table.stream}/record/"
    record = RECORD.read_bytes()
    sent = [{"record": BytesIO(record)}] if as_form else [record, "application/jsonl"]

    response = client.post(address, *sent, headers=keyed() | {"x-csrftoken": secret})

    assert (response.status_code, response.json().get("hands")) == (201, 12), response.content
