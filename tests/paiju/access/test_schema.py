"""schemathesis, against the WSGI application: no 500, and no answer outside the OpenAPI document.

`PAIJU_TEST_EXAMPLES=200` searches for longer.
"""

import os
import re
from collections import Counter
from random import Random

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from frame.jsonlines import MIB
from paiju.operations.throttling import SIGN_UPS
from tests.paiju.access.rules import RULES, rules_for
from tests.paiju.access.scene import ARCHIVE, RECORD, undone

EXAMPLES = int(os.environ.get("PAIJU_TEST_EXAMPLES", "8"))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# The document does not describe itself, and a restore would replace the test's own database.
LEFT_OUT = {"/api/v1/schema/", "/api/v1/docs/", "/api/v1/backups/<name>/restore/"}
OPERATIONS = [rule for rule in RULES if rule.is_api and rule.route not in LEFT_OUT]
CSRF_SECRET = "a" * 32
FILES = {"application/zip": ARCHIVE, "application/jsonl": RECORD}

schemathesis.serializer.alias([*FILES], "application/octet-stream")


@pytest.fixture(scope="module")
def schema(built_site):
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    # As Django's own test client does, or each request would end the test's transaction.
    both = (signals.request_started, signals.request_finished)
    for signal in both:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi(
        "/api/v1/schema/?format=json", WSGIHandler(), config=config
    )
    for signal in both:
        signal.connect(close_old_connections)


def operation_of(schema, rule):
    return schema[re.sub(r"<(\w+)>", r"{\1}", rule.route)][rule.method]


def checked_status(site, case, **headers):
    # A seat's link is opened by a device that has no seat yet.
    device = site.visitors["seat's link" if "/seat-links/" in case.path else "seat"]
    cookies = site.visitors["founder"].cookies | device.cookies | {"csrftoken": CSRF_SECRET}
    # Its WSGI client asks for gzip, and then does not unpack it.
    usual = {"X-CSRFToken": CSRF_SECRET, "Accept-Encoding": "identity"}
    with undone():
        response = case.call(cookies=cookies, headers=usual | headers)
    case.validate_response(response, checks=CHECKS)
    return response.status_code


def make_real(case, scene, rule, ids, seed):
    """Put real ids and good values in most places, so that the rest gets past the first checks.

    Seed 0, which Hypothesis tries first, leaves nothing as it was generated.
    """
    chance = Random(seed)

    def stays(odds):
        return seed and chance.random() < odds

    for name, generated in case.path_parameters.items():
        real = [ids[name], *(scene.others_for(rule.route, name) if stays(0.5) else [])]
        is_id = name.endswith("_id")
        stays_so = stays(0.05 if is_id else 0.25)
        case.path_parameters[name] = generated if stays_so else str(chance.choice(real))
    if not stays(0.2):
        case.headers = {}
    if case.media_type in FILES and not stays(0.7):
        case.body = FILES[case.media_type].read_bytes()
    elif isinstance(case.body, dict):
        good, wild = scene.body_for(rule.route), chance.choice([0.15, 0.5, 1])
        body = {key: value for key, value in case.body.items() if stays(wild)}
        case.body = {key: good[key] for key in case.body if key in good} | body
        if not stays(0.1):
            case.body.pop("expected", None)


@pytest.mark.slow
@pytest.mark.parametrize("rule", OPERATIONS, ids=str)
def test_every_answer_is_in_the_schema(site, schema, rule):
    operation = operation_of(schema, rule)
    founder, statuses = site.visitors["founder"], Counter()
    links = {"seat-link": site.scene.seat_link, "room-link": site.scene.room_link}
    token = links.get(rule.who, site.scene.first_link)
    ids = site.scene.ids_for(rule) | founder.ids | {"token": token}
    cases = operation.as_strategy()
    if operation.body or operation.query:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES, suppress_health_check=[*HealthCheck], phases=[Phase.generate])
    @given(cases, st.integers(0, 2**32))
    def ask(case, seed):
        make_real(case, site.scene, rule, ids, seed)
        statuses[checked_status(site, case)] += 1

    ask()

    assert statuses.keys() - {403, 404}, "no request got past its ids"
    assert 415 not in statuses, "it refuses a type of body that the document offers"


@pytest.mark.parametrize(
    ("name", "headers", "status"),
    [
        ("x", {"Accept": "text/html"}, 406),
        ("x" * MIB, {}, 413),
        ("x", {"Content-Type": "text/plain"}, 415),
    ],
    ids=["accept", "size", "type"],
)
def test_a_refusal_of_the_request_as_a_whole_is_in_it_too(site, schema, name, headers, status):
    (rule,) = rules_for("PUT /api/v1/clubs/<club_id>/")
    ids = {"club_id": str(site.scene.club.id)}
    case = operation_of(schema, rule).Case(path_parameters=ids, body={"name": name})

    assert checked_status(site, case, **headers) == status


def test_a_spent_allowance_is_in_it_too(site, schema):
    (rule,) = rules_for("POST /api/v1/tournaments/<tournament_id>/sign-ups/")
    ids = {"tournament_id": str(site.scene.tournament.stream)}
    case = operation_of(schema, rule).Case(path_parameters=ids, body={"name": "x"})
    SIGN_UPS.take(str(site.scene.founder.id), SIGN_UPS.most)

    assert checked_status(site, case) == 429
