"""Hands for the coach, and asking it as a page does."""

from functools import cache

from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import simulate_hands
from ledger import jobs
from tests.web import url

RULES = rules_for("daer", {}, 3)


@cache
def short_hands():
    """Each stands alone, and is quick to review."""
    played = [hand for hand in simulate_hands(RULES, 30, "coach") if 12 <= len(hand) <= 24]
    return [[hand[0] | {"carry": {}}, *hand[1:]] for hand in played]


def ask(client, page, **more):
    return client.post(url("coach"), {"ticket": page.context["ticket"]}, **more)


def coached(client, address):
    page = client.get(address)
    ask(client, page)
    jobs.start_due_jobs()
    return ask(client, page)
