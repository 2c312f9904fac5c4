"""Club play."""

import html
import re
from uuid import UUID

import pytest

from clubs.members import commands as clubs
from gameplay.club_tables import commands
from gameplay.models import Match
from gameplay.rules.record import read_record
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import (
    ClubFactory,
    MatchFactory,
    add_members,
    appoint,
    derived_rows,
    record,
    system,
)
from tests.gameplay.rules.scripts import events_of
from tests.scoring.evenings import play
from tests.services import ROOT
from tests.web import api, keyed, submit, text_of, url


@pytest.fixture
def people(club):
    return add_members(club, 4)


@pytest.fixture
def table_of(club, people):
    def started(game, *scripts, **options):
        match = Match.objects.get(
            stream=commands.start_table(system(), club.id, game, people, options)["id"]
        )
        if scripts:
            record(match, *events_of(game, *scripts))
        return match

    return started


def seated(people):
    return {"people": people}


def offered(page):
    offer = page.context["offer"]
    return [each.pk for each in offer.seated], [each.pk for each in offer.others]


def test_a_referee_starts_a_table_with_its_options_and_it_is_listed(referee, club, people):
    options = {"option_tiles": 2, "option_specials": ["gong", "wong"], "option_bank_hands": 3}
    page = submit(
        referee, url("new_table", club.id, "paigow"), **seated(people[:3]), hands=5, **options
    )
    match = Match.objects.get()

    assert "Pai Gow · Club table" in text_of(page)
    assert (match.tournament, match.people, match.planned_hands) == (None, people[:3], 5)
    assert (match.options["tiles"], match.options["specials"]) == (2, ["wong", "gong"])
    assert [seat["rated"] for seat in match.seats] == [False] * 3
    assert "Pai Gow 0 of 5 hands" in text_of(referee.get(url("club_tables", club.id)))
    assert "Wong (王), Gong (杠)" in text_of(referee.get(url("match", match.stream)))


def test_too_few_players_are_refused_and_the_form_keeps_its_choices(referee, club, people):
    page = submit(referee, url("new_table", club.id, "dice"), people=[people[1], "x"], hands=3)

    assert (page.status_code, "can't be played by 1" in text_of(page)) == (400, True)
    assert f'value="{people[1]}" checked' in page.content.decode()
    assert 'name="hands" value="3"' in page.content.decode()


def test_the_seats_follow_the_order_of_the_taps(referee, club, people):
    tapped = [people[2], people[0], people[3]]
    order = " ".join(map(str, tapped))

    submit(referee, url("new_table", club.id, "dice"), people=sorted(tapped), order=order, hands=3)

    assert Match.objects.get().people == tapped


def test_the_next_table_begins_from_the_last(referee, club, people):
    commands.start_table(system(), club.id, "paigow", people[:0:-1], {"tiles": 2}, hands=5)
    listed = referee.get(url("club_tables", club.id))
    (again,) = re.findall(r'href="([^"]*)">Same players again', listed.content.decode())

    page = referee.get(html.unescape(again))

    assert "Start a table · Pai Gow" in text_of(listed)
    assert offered(page) == (people[:0:-1], people[:1])
    assert [page.context["form"][name].value() for name in ("hands", "option_tiles")] == [5, 2]


@pytest.mark.parametrize("rated", [True, False])
def test_a_rematch_is_rated_only_if_its_table_was(referee, club, people, rated):
    commands.start_table(system(), club.id, "dice", people, rated=rated)
    listed = referee.get(url("club_tables", club.id))
    (again,) = re.findall(r'href="([^"]*)">Same players again', listed.content.decode())

    assert referee.get(html.unescape(again)).context["form"]["rated"].value() is rated
    assert referee.get(url("new_table", club.id, "dice")).context["form"]["rated"].value() is True


def test_tables_with_one_time_are_listed_in_order_of_entry(club, people):
    entered = [play(club, people[:2], 1, -1, at="2025-03-01T19:00+08:00") for _ in range(6)]

    assert [table.match for table in commands.tables_of(club.id, 1)[1]] == entered[::-1]


def test_of_many_members_the_regulars_are_offered_and_the_rest_are_found(referee, club):
    everyone = add_members(club, 60)
    (zeng,) = map(UUID, clubs.add_members(system(), club.id, ["曾小明"])["people"])
    for _ in range(2):
        play(club, everyone[40:42], 1, -1)
    commands.start_table(system(), club.id, "dice", everyone[:2])

    def found(**query):
        return offered(referee.get(url("new_table", club.id, "dice"), query))

    assert found()[1] == everyone[40:42] + everyone[2:24]
    assert found(q="ZXM", people=everyone[5]) == ([everyone[5]], [zeng])
    assert found(q="０６１")[1] == [zeng]
    assert found(q="\0")[1] == []


def test_a_sheet_is_entered_afterwards_with_its_time_but_not_ahead(referee, club, people):
    def start(time):
        address = url("new_table", club.id, "dice")
        return submit(referee, address, people=people, hands=3, played_at=time)

    assert "until now" in text_of(start("2999-01-01T19:00"))
    assert "until now" in text_of(start("0001-01-01T00:00"))
    start("2025-03-01T19:00")
    assert Match.objects.get().played_at.isoformat() == "2025-03-01T11:00:00+00:00"


def test_a_member_sees_the_tables_but_starts_none(client_of, club, table_of):
    table_of("dice")
    member = client_of(appoint(club, "member"))

    assert "/new/" not in member.get(url("club_tables", club.id)).content.decode()
    assert member.get(url("new_table", club.id, "dice")).status_code == 403


def test_the_api_starts_a_table_once_and_refuses_what_cannot_be_played(referee, club, people):
    def start(**changes):
        body = {"game": "gupai", "people": [*map(str, people)], **changes}
        key = {} if changes else {"Idempotency-Key": "one"}
        return api(referee, "POST", f"clubs/{club.id}/tables/", body, **key).json()

    strangers = [*map(str, add_members(ClubFactory(), 4))]

    assert start() == start()
    assert start(people=strangers)["code"] == "not_a_member"
    assert start(people=strangers[:3])["code"] == "bad_seats"
    assert start(options={"style": "other"})["code"] == "bad_option"
    assert start(people=[str(people[0])] * 4)["code"] == "seated_twice"
    assert start(hands=0)["code"] == "bad_hands"
    assert Match.objects.count() == 1


def test_the_list_is_paged_and_leaves_out_tournament_tables(referee, club, table_of, monkeypatch):
    monkeypatch.setattr(commands, "TABLES_A_PAGE", 2)
    MatchFactory(club=club)
    oldest, *_ = (table_of("dice") for _ in range(3))
    listed = api(referee, "GET", f"clubs/{club.id}/tables/?page=2").json()

    assert (listed["pages"], [UUID(table["id"]) for table in listed["tables"]]) == (
        2,
        [oldest.stream],
    )
    assert 'href="?page=2"' in referee.get(url("club_tables", club.id), {"page": "x"}).text


def test_only_an_empty_club_table_can_be_removed(referee, club, table_of):
    empty, played, drawn = table_of("dice"), table_of("dice", "deal 0"), MatchFactory(club=club)

    assert "The table is removed" in text_of(submit(referee, url("cancel_table", empty.stream)))
    assert "Void them first" in text_of(submit(referee, url("cancel_table", played.stream)))
    assert api(referee, "POST", f"matches/{drawn.stream}/cancel/").json()["code"] == "in_tournament"
    assert set(Match.objects.all()) == {played, drawn}


def test_a_club_table_is_uploaded_confirmed_downloaded_and_rebuilt(referee, stranger, table_of):
    match, data = (
        table_of("tiengow"),
        (ROOT / "tests/cases/tiengow/match-1.paiju.jsonl").read_bytes(),
    )
    address = f"/api/v1/matches/{match.stream}/record/"
    first, again = (
        referee.post(address, data, "application/jsonl", headers=keyed()).json() for _ in range(2)
    )
    submit(referee, url("confirm_match", match.stream))
    download, rows = referee.get(url("download", match.stream)), derived_rows()
    rebuild(lambda *_: None)

    assert (first["hands"], again["code"]) == (12, "nothing_new")
    assert read_record(download.content).replay.as_json() == read_record(data).replay.as_json()
    assert "-tiengow.paiju.jsonl" in download["Content-Disposition"]
    assert stranger.get(url("match", match.stream)).url.startswith(url("sign_in"))
    assert (derived_rows(), verify(lambda *_: None).findings) == (rows, [])


def test_a_pending_hand_blocks_confirming_until_its_face_down_cards_are_named(referee, table_of):
    match = table_of("changpai", "deal 0; 3 lay ? ? ?; 3 steal ?; 0 discard 34; 3 win")
    assert "has no result yet" in text_of(submit(referee, url("confirm_match", match.stream)))

    record(match, {"type": "reveal", "seat": 3, "cards": "22 46 25", "face_down": "13 13 13"})

    page = referee.get(url("replay", match.stream, 1, 6))
    laying, _ = page.context["steps"][1]
    assert "10 tuo, 3 fan, value 16" in text_of(page)
    assert laying.event == {"type": "lay", "seat": 3, "cards": "13 13 13"}
