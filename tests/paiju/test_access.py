"""Every page and route denies by default. A new one fails here until its rule is stated."""

import re
from uuid import uuid4

import pytest
from django.urls import URLResolver, get_resolver

from tests.factories import AccountFactory, record
from tests.web import api

# What anyone may open.
OPEN = {
    "",
    "healthz",
    "language/",
    "sign-in/",
    "join/<slug:token>/",
    "games/",
    "rules/<slug:game_id>/",
    "calculator/<slug:game_id>/",
    "api/v1/schema/",
    "api/v1/docs/",
    "api/v1/games/",
    "api/v1/presets/",
    "api/v1/invitations/<slug:token>/accept/",
}
# What opens to whoever has its unguessable address.
OPEN.add("tournaments/<uuid:tournament_id>/sign-up/<uuid:person_id>/")
# What takes an account, but no role in the club.
SIGNED_IN = {"sign-out/", "password/", "api/v1/me/", "api/v1/clubs/"}
# Where a referee, who is no organizer, may send something.
REFEREES = re.compile(
    r"(api/v1/)?(matches/|clubs/<uuid:club_id>/tables/)"
    r"|.*/(control|check-in|confirm|clock|extra-time|penalise|penalties|lift|sign-ups?)/$"
)

BODY = {
    "name": "x",
    "names": ["x"],
    "role": "referee",
    "title": "x",
    "game": "daer",
    "people": [],
    "number": 2,
    "seed": "x",
    "reason": "x",
    "kind": "verify",
    "event": {"type": "exhausted"},
    **dict.fromkeys(["version", "stage", "entry", "round", "first_round", "table", "minutes"], 1),
    **{key: [] for key in ("guests", "entries", "tables", "deltas")},
    "approve": True,
    "running": True,
    "address": "x",
}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


@pytest.fixture
def address_of(club, match):
    values = {
        "club_id": club.id,
        "person_id": match.people[0],
        "account_id": club.owner.id,
        "tournament_id": match.tournament,
        "match_id": match.stream,
        "hand_id": record(match, {"type": "result", "deltas": [0, 0, 0, 0]})["hand"],
    }

    def filled(found):
        return str(values.get(found[2], uuid4() if found[1] == "uuid" else 1))

    return lambda route: "/" + re.sub(r"<(\w+):(\w+)>", filled, route)


def answers(client, address, methods=("GET", "POST", "PUT", "PATCH", "DELETE")):
    for method in methods:
        if address.startswith("/api/"):
            body = BODY | {"kind": "forfeit"} if "penalties" in address else BODY
            response = getattr(client, method.lower())(
                address, None if method == "GET" else body, content_type="application/json"
            )
        elif method == "POST":
            response = client.post(address, {"key": uuid4().hex})
        elif method == "GET":
            response = client.get(address)
        else:
            continue
        to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/")
        if response.status_code != 405:
            yield method, "denied" if to_sign_in or response.status_code == 403 else "allowed"


def allowed(client, address_of, chosen, **more):
    return {
        (route, method)
        for route in chosen
        for method, answer in answers(client, address_of(route), **more)
        if answer == "allowed"
    }


def test_a_stranger_reaches_only_what_is_open(stranger, address_of):
    assert allowed(stranger, address_of, set(routes()) - OPEN) == set()


def test_an_account_with_no_role_reaches_nothing_of_a_club(client_of, address_of):
    client = client_of(AccountFactory())

    assert allowed(client, address_of, set(routes()) - OPEN - SIGNED_IN) == set()
    assert allowed(client, address_of, ["api/v1/clubs/"]) == {("api/v1/clubs/", "GET")}


def test_the_administrator_has_no_role_in_anothers_club(outsider, address_of):
    of_a_club = [
        route for route in set(routes()) - OPEN if re.search("(club|tournament|match)_id", route)
    ]

    assert allowed(outsider, address_of, of_a_club) == set()


def test_a_referee_changes_nothing_but_matches(referee, address_of):
    others = [route for route in set(routes()) - OPEN - SIGNED_IN if not REFEREES.match(route)]

    assert allowed(referee, address_of, others, methods=("POST", "PUT", "DELETE")) == set()


def test_a_public_tournament_can_be_read_but_not_changed(match, owner, stranger, address_of):
    path = f"tournaments/{match.tournament}/"
    api(owner, "PUT", path, api(owner, "GET", path).json() | {"public": True})

    reached = allowed(stranger, address_of, set(routes()) - OPEN)

    assert all(method == "GET" or "sign-up" in route for route, method in reached)
    assert ("tournaments/<uuid:tournament_id>/leaderboard/", "GET") in reached
    assert not any(
        method == "GET"
        and re.search(
            "clubs|fouls|moves|points|upload|draft|control|hall|penalties|sign-ups", route
        )
        for route, method in reached
    )
