"""Sixteen programs play an online Swiss stage, and the best four a final on paper."""

import json
import subprocess
import sys

import pytest
from django.test import Client

from gameplay.models import Match
from gameplay.online.models import OnlineTable, SeatLink
from ledger.models import StoredEvent
from ledger.progress import quietly
from ledger.verification import verify
from tests.factories import AccountFactory, ClubFactory, add_members, state
from tests.gameplay.online.tables import Clock, Player, deal, state_of
from tests.services import Installation
from tests.tournaments.archive.archives import Forgery, elsewhere, send
from tests.tournaments.online.stages import play_out
from tests.web import api
from tournaments.archive.format import Archive
from tournaments.archive.proof import prove
from tournaments.ranking.standings import standings

STAGES = [
    {"kind": "swiss", "rounds": 2, "online": True, "seconds": 30},
    {"kind": "final", "carry": "none"},
]
PROOF = ("match.deal_committed", "match.deal_seeded", "match.secret_revealed")


class Organizer:
    def __init__(self, club):
        self.client, self.base = Client(headers={"accept-language": "en"}), ""
        self.client.force_login(club.owner)
        plan = {"title": "线上预赛", "game": "daer", "hands": 1, "depth": "paper", "stages": STAGES}
        self.stream = self.ask("POST", f"clubs/{club.id}/tournaments/", plan)["id"]
        self.base = f"tournaments/{self.stream}/"

    def ask(self, method, path, body=None):
        path = path if path.startswith("matches/") else self.base + path
        answer = api(self.client, method, path, body)
        if answer.status_code == 409:
            answer = api(self.client, method, path, body, paiju_accepts=answer.json()["token"])
        assert answer.status_code < 300, answer.content
        return answer.json()

    def publish(self, number):
        version = self.ask("POST", "draft/", {"number": number, "seed": "种子"})["version"]
        matches = self.ask("POST", "rounds/", {"number": number, "version": version})["matches"]
        return [Match.objects.get(stream=each) for each in matches]


def device_from(link):
    return Player(None, link["path"].split("/")[2])


def play_qualifiers(organizer, clock):
    """In the first hand of all, one player loses their phone. Gives the void hand's match."""
    devices = {link["person"]: device_from(link) for link in organizer.ask("GET", "online/links/")}
    assert len(devices) == 16
    voided = None
    for number in (1, 2):
        for match in organizer.publish(number):
            players = [devices[str(person)] for person in match.people]
            for seat, each in enumerate(players):
                (own,) = each.ask("GET", "seats/").json()
                assert (own["match"], own["seat"]) == (str(match.stream), seat)
                each.match = match
            if not voided:
                deal(players, clock)
                voided, lost = str(match.stream), str(match.people[0])
                link = organizer.ask("POST", f"online/links/{lost}/", {"reason": "手机丢了"})
                devices[lost] = device_from(link)
                assert not state_of(match).hand
            by_person = {person: devices[str(person)] for person in match.people}
            assert play_out(match, by_person, clock).confirmed
    return voided


@pytest.fixture(scope="module")
def held(django_db_setup, django_db_blocker):
    """On another installation, so that this one can import it."""
    with django_db_blocker.unblock(), elsewhere(), pytest.MonkeyPatch.context() as patch:
        secrets = (f"{number:064x}" for number in range(1, 10**6))
        patch.setattr("gameplay.online.storage._new_secret", lambda: next(secrets))
        club = ClubFactory()
        organizer, clock = Organizer(club), Clock(patch)
        organizer.ask("POST", "entries/", {"people": [*map(str, add_members(club, 16))]})
        voided = play_qualifiers(organizer, clock)

        assert organizer.ask("GET", "control/")["next"] == "cut"
        rows = standings(state(organizer))
        best = [row.entrant.number for row in rows[:4]]
        organizer.ask("POST", "cuts/", {"stage": 1, "chosen": best})
        (final,) = organizer.publish(3)
        sheet = f"matches/{final.stream}/paper-sheet/"
        seen = organizer.ask("GET", sheet)["version"]
        organizer.ask("PUT", sheet, {"lines": [[9, 3, -4, -8]], "version": seen})
        organizer.ask("POST", "confirm/", {})
        organizer.ask("POST", "finish/", {})
        ended = state(organizer)
        return {
            "archive": organizer.client.get(f"/api/v1/{organizer.base}archive/").getvalue(),
            "voided": voided,
            "qualifiers": rows,
            "final": (final.online, ended.rounds[-1].seating.tables[0].entries),
            "ranked": [row.entrant.number for row in standings(ended)],
            "penalties": ended.penalties,
            "damage": [each.told() for each in verify(quietly).findings if each.damage],
        }


def faults(forgery):
    forgery.reseal()
    return " ".join(map(str, prove(Archive(forgery.packed()), quietly).damage))


def test_the_online_results_decide_the_cut_and_the_paper_final_the_winner(held):
    online, finalists = held["final"]

    assert sum(row.tally.match_points for row in held["qualifiers"]) == 2 * 4 * 7
    assert any(row.tally.hand_points for row in held["qualifiers"])
    assert {*finalists} == {row.entrant.number for row in held["qualifiers"][:4]}
    assert (online, held["ranked"][:4]) == (None, finalists)
    assert (held["penalties"], held["damage"]) == ([], [])


def test_the_archive_verifies_and_tells_of_the_new_link(held, tmp_path):
    (path := tmp_path / "cup.paiju.zip").write_bytes(held["archive"])

    command, environment = (
        [sys.executable, "-m", "paiju", "verify", path],
        Installation(tmp_path).environment,
    )
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    assert done.returncode == 0, done.stdout + done.stderr
    assert "Online deals repeated from their secrets: 9." in done.stdout
    assert "The organizer replaced the online link of no." in done.stdout
    assert "Hands that an official made void: 1." in done.stdout
    assert faults(Forgery(held["archive"])) == ""


def test_an_import_deals_nothing(held, client_of, table_clock):
    forgery, administrator = (
        Forgery(held["archive"]),
        client_of(AccountFactory(is_administrator=True)),
    )

    assert send(administrator, held["archive"]).status_code == 201
    table_clock.wait(3600)

    assert StoredEvent.objects.filter(stream__in=forgery.streams).count() == sum(
        map(len, forgery.streams.values())
    )
    assert not OnlineTable.objects.exists()
    assert not SeatLink.objects.exists()
    assert Match.objects.filter(online__isnull=False, confirmed=True).count() == 8
    assert administrator.get(f"/matches/{held['voided']}/").status_code == 200


@pytest.mark.parametrize("last", [False, True], ids=["void hand", "hand that stands"])
def test_a_changed_card_or_secret_fails_under_new_hashes(held, last):
    match, cards, secret = held["voided"], Forgery(held["archive"]), Forgery(held["archive"])
    begun = [row for row in cards.streams[match] if row.type == "match.hand_begun"]
    dealt = json.loads(begun[-last].payload)["move"]
    one, other, *rest = dealt["hands"]
    place = next(n for n, card in enumerate(other) if card != one[0])
    hands = [other[place] + one[1:], other[:place] + one[0] + other[place + 1 :], *rest]

    cards.change(match, "match.hand_begun", last, move=dealt | {"hands": hands})
    secret.change(match, "match.secret_revealed", last, secret="f" * 64)

    assert len(begun) == 2
    assert "the cards are not those that the deal's secret gives" in faults(cards)
    assert "secret is not the one that was committed to" in faults(secret)


def test_a_match_stripped_of_its_proof_fails_under_new_hashes(held):
    match, forgery = held["voided"], Forgery(held["archive"])
    forgery.streams[match] = [row for row in forgery.streams[match] if row.type not in PROOF]

    assert "dealt without a commitment" in faults(forgery)

    forgery.change(match, "match.opened", online=None)

    assert "its stage is online, but the match has no proof of its deals" in faults(forgery)


def test_so_does_one_that_lacks_only_the_void_hands_proof(held):
    match, forgery = held["voided"], Forgery(held["archive"])
    rows = forgery.streams[match]
    for kind in PROOF:
        rows.remove(next(row for row in rows if row.type == kind))

    assert "dealt without a commitment" in faults(forgery)
