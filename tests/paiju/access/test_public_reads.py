"""Whatever a stranger can read of a public tournament or of the site."""

import re

import pytest

from clubs.models import Profile
from tests.paiju.access.rules import RULES

PHONE, BORN = "13900001234", 1937


@pytest.fixture
def answers(site):
    site.scene.amend(public=True, sign_up=True)
    Profile.objects.update(phone=PHONE, birth_year=BORN)
    stranger = site.visitors["stranger"]
    rules = [rule for rule in RULES if rule.method == "GET" and stranger.may(rule, public=True)]
    asked = {rule.route: site.ask(stranger, rule) for rule in rules}
    return {route: each for route, each in asked.items() if each.status_code == 200}


def test_none_has_a_phone_or_a_birth_year(answers):
    texts = {route: each.body.decode(errors="replace") for route, each in answers.items()}
    details = re.compile(rf"{PHONE}|(?<![\w.,-]){BORN}(?![\w.-])")

    assert len(answers) > 40
    assert [route for route, text in texts.items() if details.search(text)] == []
