"""Hands to search among, and ways to ask for them."""

import csv
import io
from functools import cache
from urllib.parse import urlencode

from gameplay.matches import commands
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import simulate_hands
from ledger import jobs
from tests.factories import system


def points(*deltas, winner=None):
    return {"type": "result", "deltas": list(deltas), "winner": winner}


def upload(match, events):
    lines = write_record(match.rules, [""] * len(match.seats), events)
    commands.upload_record(system(), match.stream, "".join(lines).encode())
    match.refresh_from_db()


@cache
def hand_with(pattern):
    """The events of a four-seat Da'er hand that the bots won with this pattern, and its winner."""
    rules = rules_for("daer", {}, 4)
    for seed in range(3000):
        events = next(simulate_hands(rules, 1, str(seed)))
        verdict = replay_events(rules, events).hands[0].verdict()
        if verdict.score and pattern in verdict.stored_score()["patterns"]:
            return events, verdict.winner
    raise LookupError(pattern)


def route(owner, ending="/", **filters):
    """`owner` is a club, or the id of a tournament."""
    start = f"clubs/{owner.id}" if hasattr(owner, "id") else f"tournaments/{owner}"
    return f"/api/v1/{start}/hands{ending}?{urlencode(filters)}"


def listed(client, owner, **filters):
    """Every page."""
    jobs.catch_up()
    hands, more = [], {}
    while True:
        response = client.get(route(owner, **filters, **more))
        assert response.status_code == 200, response.content
        hands += response.json()["hands"]
        if not (after := response.json()["next"]):
            return hands
        more = {"after": after}


def places(client, owner, **filters):
    return [(hand["match"], hand["number"]) for hand in listed(client, owner, **filters)]


def at(match, *numbers):
    return [(str(match.stream), number) for number in numbers]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
