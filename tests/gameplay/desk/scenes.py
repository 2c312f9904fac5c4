"""What the desk's tests set up at a table."""

from uuid import UUID

from clubs.models import Profile
from gameplay.links.commands import table_paths
from gameplay.links.models import Link
from gameplay.models import Match
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM, CommandContext
from ledger.verification import verify
from tests.factories import appoint, derived_rows, record
from tests.gameplay.rules.daer.scripts import known
from tests.web import submit, url

DEAL = {"type": "deal", "dealer": 0}
POINTS = {"type": "result", "deltas": [3, -1, -1, -1], "winner": 0}
# Seat 1 lets a peng go by, at the hand's third move.
MISSED_PENG = known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4)
SPOT = (3, 1, "missed_peng")


def hand_of(match, *events):
    return UUID(record(match, *events)["hand"])


def fresh(match):
    return Match.objects.get(stream=match.stream)


def by_link(match):
    table_paths(SYSTEM, [match])
    return CommandContext(Link.objects.get(match=match.stream).actor)


def desk_of(match):
    return url("desk", match.tournament) if match.tournament else url("club_desk", match.club)


def queue_at(client, match):
    return client.get(desk_of(match)).context["queue"]


def accepting(client, address, **fields):
    """Send a correction, and accept what it changes in the standings."""
    page = submit(client, address, **fields)
    if page.status_code == 409 and "consequences" in page.context:
        return submit(client, address, accepts=page.context["consequences"].token, **fields)
    return page


def playing_official(club, role, person):
    account = appoint(club, role)
    Profile.objects.filter(person=person).update(account=account)
    return account


def assert_rebuilds():
    before = derived_rows()
    rebuild(lambda *_: None)
    assert (derived_rows(), verify(lambda *_: None).findings) == (before, [])
