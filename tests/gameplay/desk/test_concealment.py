"""Nothing of the desk tells anyone but a referee about a hand in progress."""

import pytest

from clubs.models import Profile
from gameplay import urls
from gameplay.appeals import commands as appeals
from gameplay.club_tables import commands
from gameplay.desk import fouls
from gameplay.models import FoulKey, Match
from ledger import store
from tests.factories import MatchFactory, add_members, appoint, record, system
from tests.gameplay.desk.scenes import (
    DEAL,
    MISSED_PENG,
    POINTS,
    SPOT,
    desk_of,
    hand_of,
    playing_official,
    queue_at,
)
from tests.web import api, submit, text_of, url

BODY = {
    "reason": "x",
    "text": "x",
    "ruling": "dismiss",
    "upheld": True,
    "seat": 0,
    "dealer": 0,
    "expected": 1,
}


@pytest.fixture
def watched(club):
    """A public match whose hand is in progress, with a foul and words that tell of its cards."""
    match = MatchFactory(club=club, public=True)
    match.hand = hand_of(match, *MISSED_PENG)
    fouls.dismiss_foul(system(), match.stream, match.hand, FoulKey(*SPOT), "holds a secret pair")
    fouls.restore_foul(system(), match.stream, match.hand, FoulKey(*SPOT))
    filed = appeals.file_appeal(system(), match.stream, match.hand, 0, "holds a secret pair")
    match.appeal = filed["appeal"]
    return match


def addresses(match):
    values = {
        "<uuid:club_id>": match.club,
        "<uuid:match_id>": match.stream,
        "<uuid:hand_id>": match.hand,
        "<int:number>": match.appeal,
        "<int:move>/<int:seat>/<slug:code>": "/".join(map(str, SPOT)),
    }
    for prefix, patterns in (("/", urls.pages), ("/api/v1/", urls.routes)):
        for pattern in patterns:
            if not pattern.lookup_str.startswith("gameplay.desk."):
                continue
            address = prefix + str(pattern.pattern)
            for name, value in values.items():
                address = address.replace(name, str(value))
            yield address
        for name in ("desk/", "desk/?live", "fouls/"):
            yield f"{prefix}tournaments/{match.tournament}/{name}"
        for name in ("", "record/", "confirm/"):
            yield f"{prefix}matches/{match.stream}/{name}"


def everything_said_to(client, match):
    body = BODY | {"hand": match.hand, "one": match.people[0], "other": match.people[1]}
    said = []
    for address in addresses(match):
        as_json = {"content_type": "application/json"} if "/api/" in address else {}
        for answer in (client.get(address), client.post(address, body | {"key": "k"}, **as_json)):
            assert answer.status_code < 500
            # The language switch repeats the address, which is the asker's own guess.
            said.append(answer.content.decode().replace(f'value="{address}"', ""))
    return " ".join(said)


def secrets_in(said):
    secrets = ("Missed peng", "missed_peng", "secret pair", "一一")
    return [secret for secret in secrets if secret in said]


@pytest.mark.parametrize("reader", ["stranger", "outsider", "member", "playing official"])
def test_no_page_answer_or_error_leaks_or_changes_anything(
    watched, club, client_of, request, reader
):
    if reader == "member":
        client = client_of(appoint(club, "member"))
    elif reader == "playing official":
        client = client_of(playing_official(club, "organizer", watched.people[0]))
    else:
        client = request.getfixturevalue(reader)
    length = store.length_of(watched.stream)

    said = everything_said_to(client, watched)

    assert (secrets_in(said), store.length_of(watched.stream)) == ([], length)
    assert "Awaiting a ruling" in said


def test_the_same_walk_shows_a_referee_all_of_it(watched, owner):
    assert len(secrets_in(everything_said_to(owner, watched))) == 4


class TestAnOfficialWhoPlays:
    def test_is_told_why_they_cannot_record_or_confirm_there(self, club, client_of):
        match = MatchFactory(club=club, hands=1)
        player = client_of(playing_official(club, "referee", match.people[2]))
        record(match, POINTS)

        page = player.get(url("hand", match.stream, match.stream))
        confirmed = api(player, "POST", f"tournaments/{match.tournament}/confirm/").json()

        assert (page.status_code, "You play at this table" in text_of(page)) == (403, True)
        assert "left to another referee" in text_of(player.get(desk_of(match)))
        assert confirmed["matches"] == []

    def test_still_does_it_all_where_nobody_else_could(self, match, club, owner):
        Profile.objects.filter(person=match.people[0]).update(account=club.owner)
        record(match, *MISSED_PENG)

        assert len(queue_at(owner, match).fouls) == 1

    def test_the_only_organizer_still_rules_on_an_appeal(self, watched, club, owner, referee):
        Profile.objects.filter(person=watched.people[0]).update(account=club.owner)
        queue = queue_at(owner, watched)

        address = url("rule_on_appeal", watched.stream, watched.appeal)
        sheet = submit(owner, address, ruling="upheld", reason="fair")

        assert (len(queue.appeals), queue.fouls) == (1, [])
        assert ("Upheld. The hand is still" in text_of(sheet), sheet.context["fouls"]) == (True, [])

    def test_keeps_the_score_at_a_club_table_but_rules_on_no_appeal(self, club, client_of):
        people = add_members(club, 4)
        player = client_of(playing_official(club, "organizer", people[0]))
        table = commands.start_table(system(), club.id, "daer", people)["id"]

        moved = api(player, "POST", f"matches/{table}/moves/", {"event": DEAL})
        submit(player, url("file_appeal", table, moved.json()["hand"]), seat=0, text="Unfair.")

        (appeal,) = queue_at(player, Match.objects.get(stream=table)).appeals
        assert player.get(url("rule_on_appeal", table, appeal.number)).status_code == 403
