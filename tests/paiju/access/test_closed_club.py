"""Every route once the club is closed: nothing is written, and visitors are shown nothing."""

import pytest

from clubs.administration.commands import set_closed
from clubs.members.commands import set_public
from ledger.store import SYSTEM, CommandContext
from tests.paiju.access.rules import RULES
from tests.paiju.access.test_routes import BOOKKEEPING
from tests.paiju.access.visitors import verdict_on

PARTS = ("<club_id>", "<season_id>", "<series_id>", "<match_id>", "<tournament_id>", "<token>")
PARTS += ("<note_id>", "<collection_id>", "<room_id>")
OF_THE_CLUB = [
    rule
    for rule in RULES
    if any(part in rule.route for part in PARTS) and "administrator" not in rule.who
]


@pytest.fixture
def closed(site):
    site.scene.amend(public=True, sign_up=True)
    set_public(SYSTEM, site.scene.club.id, site.scene.ids["person_id"], True)
    set_closed(CommandContext(SYSTEM), site.scene.club.id, True)
    return site


@pytest.mark.parametrize(
    "name",
    ["stranger", "table's link", "volunteer's link", "hand's link", "room's link", "invitation"],
)
def test_a_visitor_reaches_nothing(closed, name):
    rules = [rule for rule in OF_THE_CLUB if name == "stranger" or "<token>" in rule.route]

    verdicts = {str(rule): verdict_on(closed.ask(closed.visitors[name], rule)) for rule in rules}

    assert {rule: verdict for rule, verdict in verdicts.items() if verdict != "denied"} == {}


def test_the_owner_reads_what_a_member_does_and_changes_nothing(closed):
    found = []
    for rule in OF_THE_CLUB:
        response = closed.ask(closed.visitors["owner"], rule)
        reads = rule.method == "GET" and rule.who in ("member", "reader")
        if response.status_code >= 500 or (reads and verdict_on(response) != "allowed"):
            found.append(f"{rule} answers {response.status_code}")
        # A review only reads its hand, though it is counted and queued.
        queued = {"ledger_job", "ledger_usage"} if rule.route.endswith("/review/") else set()
        if rule.method != "GET" and response.written - BOOKKEEPING - queued:
            found.append(f"{rule} wrote to {response.written}")

    assert found == []
