"""Every write of the API: sent twice, or as a PUT that names only some of its keys."""

import json

import pytest
from django.test import Client
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator

from gameplay.models import Hand, Match
from tests.paiju.access.rules import RULES, rules_for
from tests.paiju.access.scene import RECORD, undone
from tests.web import keyed
from tournaments.queries import penalties_of

MATCH = "POST /api/v1/matches/<match_id>/"
NEED_A_KEY = [
    *(
        MATCH + route
        for route in ("moves/", "record/", "undo/", "seats/", "hands/<hand_id>/again/")
    ),
    "POST /api/v1/tournaments/<tournament_id>/penalties/",
    "POST /api/v1/clubs/<club_id>/tables/",
    f"{MATCH}summaries/",
    f"{MATCH}online/time/",
    "POST /api/v1/tournaments/<tournament_id>/rounds/<number>/online/time/",
    *(f"{method} /api/v1/nights/<night_id>/draws/" for method in ("POST", "DELETE")),
]
# These PUTs must name something: the version that the caller saw, or their only key.
NEVER_EMPTY = ("/paper-sheet/", "/draft/", "/members/", "/public/", "/date/", "/columns/<number>/")


def send(site, rule, body=None, method=None, **headers):
    scene, client, ids = site.scene, Client(headers={"accept-language": "en"}), {}
    client.cookies.load(site.visitors["founder"].cookies)
    usual = scene.body_for(rule.route) | {"keep_cards": False}
    if rule.route.endswith("/moves/"):
        del usual["hand"]
    data = json.dumps(usual if body is None else body)
    if rule.route.endswith("/record/"):
        data, ids = RECORD.read_bytes(), {"match_id": scene.club_table.stream}
    address = scene.address_of(rule, **site.visitors["founder"].ids | ids)
    return client.generic(method or rule.method, address, data, "application/json", headers=headers)


def scores(site):
    return (
        list(Match.objects.order_by("stream").values_list("seats", "totals")),
        Hand.objects.count(),
        penalties_of(site.scene.tournament.stream).count(),
    )


@pytest.mark.parametrize("rule", rules_for(*NEED_A_KEY), ids=str)
def test_a_write_that_could_count_twice_needs_a_key_and_then_counts_once(site, rule):
    before, refused = scores(site), send(site, rule)

    assert (refused.status_code, refused.json()["code"]) == (400, "key_required")
    assert "Idempotency-Key" in refused.json()["message"]
    assert scores(site) == before

    key = keyed()
    first, once = send(site, rule, **key), scores(site)

    assert first.status_code < 300, first.json()
    assert (send(site, rule, **key).json(), scores(site)) == (first.json(), once)


def test_expected_does_in_place_of_a_key(site):
    (rule,) = rules_for(f"{MATCH}undo/")
    seq = send(site, rules_for("GET /api/v1/matches/<match_id>/")[0]).json()["seq"]

    assert [send(site, rule, {"expected": seq}).status_code for _ in range(2)] == [200, 409]


def test_no_other_write_changes_a_score_when_it_is_repeated(site):
    counted_twice = []
    for rule in RULES:
        is_of_play = "/matches/<" in rule.route or "/tournaments/<" in rule.route
        if rule.is_api and is_of_play and rule.method != "GET" and str(rule) not in NEED_A_KEY:
            with undone():
                send(site, rule)
                once = scores(site)
                send(site, rule)
                counted_twice += [str(rule)] * (scores(site) != once)

    assert counted_twice == []


def test_the_openapi_document_says_so(db):
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    required = {
        f"{method.upper()} {path}".replace("{", "<").replace("}", ">")
        for path, methods in paths.items()
        for method, operation in methods.items()
        for each in operation.get("parameters", ())
        if each["name"] == "Idempotency-Key" and "Required" in each["description"]
    }

    assert required == set(NEED_A_KEY)


def test_a_put_that_names_nothing_changes_nothing(site):
    faults = []
    for rule in RULES:
        if rule.method == "PUT" and not rule.route.endswith(NEVER_EMPTY):
            view = resolve(site.scene.address_of(rule)).func.view_class
            with undone():
                before = send(site, rule, {}, "GET").json() if hasattr(view, "get") else None
                answer = send(site, rule, {})
                after = send(site, rule, {}, "GET").json() if hasattr(view, "get") else None
            if answer.status_code != 200 or before != after:
                faults.append((str(rule), answer.json()))

    assert faults == []


@pytest.mark.parametrize(
    ("route", "first", "second"),
    [
        ("seasons/<season_id>/", {"least_matches": 7}, {"name": "秋季"}),
        ("series/<series_id>/", {"best": 3}, {"name": "巡回赛"}),
        ("tournaments/<tournament_id>/particulars/", {"place": "文化馆"}, {"notices": "自带水杯"}),
        ("tournaments/<tournament_id>/", {"public": True}, {"title": "重阳杯"}),
        ("clubs/<club_id>/members/<person_id>/", {"unit": "合江"}, {"name": "曾伟"}),
    ],
)
def test_a_put_changes_only_the_keys_that_it_names(site, route, first, second):
    (rule,), key = rules_for(f"PUT /api/v1/{route}"), keyed()
    before = send(site, rule, {}, "GET").json()

    answers = [
        send(site, rule, first, **key),
        send(site, rule, second),
        send(site, rule, first, **key),
    ]

    after = send(site, rule, {}, "GET").json()
    assert [each.status_code for each in answers] == [200] * 3
    assert after == before | first | second | {
        k: after[k] for k in ("seq", "reading") if k in after
    }
