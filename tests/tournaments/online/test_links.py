"""The players' links: sending them, replacing one, and where they lead."""

import pytest
from django.test import Client

from clubs.access.permissions import actor_of
from clubs.members.merging import merge
from clubs.models import Club
from clubs.tokens.commands import issue_token
from gameplay.online.models import SeatLink
from ledger.models import Receipt
from tests.factories import accepted, add_members, draw, state, system
from tests.gameplay.online.tables import Player, deal, state_of
from tests.tournaments.days import press
from tests.tournaments.online.stages import (
    devices_for,
    link_of,
    online_tournament,
    owner_of,
    play_out,
    seated,
)
from tests.web import accept, api, submit, text_of, url
from tournaments.entries import commands as entries
from tournaments.entries.substitutes import substitute
from tournaments.entries.withdrawals import withdraw_player
from tournaments.rounds.commands import cancel_round

pytestmark = pytest.mark.usefixtures("table_clock")


def person(tournament, entry):
    return state(tournament).entrants[entry].person


def day_of(device, tournament):
    return device.browser().get(url("own_day", tournament.stream))


def leads_to(page, match):
    return url("seat", match.stream) in page.content.decode()


def listed(client, tournament, query=""):
    return api(client, "GET", f"tournaments/{tournament.stream}/online/links/{query}").json()


def test_the_organizer_sees_each_link_until_it_is_opened(client_of):
    tournament = online_tournament(players=52)
    entries.add_filler(system(), tournament.stream)
    accepted(withdraw_player, tournament.stream, 52)
    client, address = client_of(owner_of(tournament)), url("player_links", tournament.stream)
    first, second, last = (link_of(tournament, person(tournament, n)).path for n in (1, 2, 51))
    devices_for(tournament, [1])

    page, later = client.get(address), text_of(client.get(address, {"page": 2}))
    file = client.get(url("player_links_file", tournament.stream, "csv")).content.decode()

    shown = text_of(page)
    assert "no-store" in page["Cache-Control"]
    assert "Everybody (51) Not opened (50)" in shown
    assert f"It works once: don't pass it on. http://testserver{second}" in shown
    assert (first in shown, last in shown, last in later) == (False, False, True)
    assert (first in file, second in file, last in file) == (False, True, True)
    assert "选手01" not in text_of(client.get(address, {"unopened": 1}))
    assert second not in text_of(client.get(address, {"q": "选手51"}))
    rows = listed(client, tournament, "?limit=2")
    assert [(row["opened"], row["path"]) for row in rows] == [(True, None), (False, second)]


@pytest.mark.parametrize(("scope", "status"), [("read", 403), ("record", 403), ("all", 200)])
def test_a_narrow_token_reads_no_link(scope, status):
    tournament = online_tournament()
    _, secret = issue_token(actor_of(owner_of(tournament)), "a program", scope)
    path = f"tournaments/{tournament.stream}/online/links/"

    assert api(Client(), "GET", path, authorization=f"Bearer {secret}").status_code == status


def test_a_link_leads_to_the_seat_of_each_round_in_a_private_tournament(table_clock):
    tournament = online_tournament(rounds=2)
    devices, phone = devices_for(tournament, [2, 3, 4]), Client(headers={"accept-language": "en"})
    link = link_of(tournament, person(tournament, 1)).path
    phone.get(link)

    waiting = submit(phone, link)
    (first,) = draw(tournament)
    drawn = phone.get(link, follow=True)

    assert "Your next seat is not drawn yet" in text_of(waiting)
    assert leads_to(drawn, first)
    assert waiting["Paiju-Version"] != drawn["Paiju-Version"]
    assert "no-store" in drawn["Cache-Control"]
    assert phone.get(url("leaderboard", tournament.stream)).status_code == 302

    play_out(first, devices, table_clock)
    (second,) = draw(tournament)
    page = phone.get(link, follow=True)

    assert leads_to(page, second)
    assert url("seat_hands", first.stream) in page.content.decode()
    assert url("leaderboard", tournament.stream) not in page.content.decode()


def test_the_public_day_has_no_way_to_the_seat_and_no_id_opens_one():
    tournament = online_tournament(public=True)
    (device,), (match,) = devices_for(tournament, [1]).values(), draw(tournament)
    stream, stranger = tournament.stream, Client(headers={"accept-language": "en"})

    for address in (url("my_day", stream, 1), url("find_seat", stream)):
        assert leads_to(device.browser().get(address, follow=True), match)
        assert not leads_to(stranger.get(address, follow=True), match)
    assert not leads_to(device.browser().get(url("my_day", stream, 2)), match)
    assert "open the private link" in text_of(stranger.get(url("my_day", stream, 1)))
    for known in (person(tournament, 1), person(tournament, 1).hex):
        stranger.cookies["paiju_device"] = str(known)
        for address in (url("own_day", stream), url("own_devices", stream), f"/s/{known}/"):
            assert stranger.get(address).status_code == 403
    assert day_of(device, online_tournament()).status_code == 403


def test_a_player_checks_in_and_adds_a_device_before_any_table_is_open():
    tournament = online_tournament(check_in=True)
    one, other = devices_for(tournament, [1, 2]).values()
    own = f"tournaments/{tournament.stream}/online/me/"

    page = press(one.browser(), "own_day", tournament, "check_in")
    assert other.ask("POST", f"{own}check-in/").status_code == 200
    address = submit(one.browser(), url("own_devices", tournament.stream)).context["address"]
    tablet = Player(None, address.split("/")[-2])
    laptop = Player(None, other.ask("POST", f"{own}devices/").json()["token"])

    assert "check me in" not in text_of(page)
    assert state(tournament).active == [1, 2]
    assert [each.ask("GET", own).json()["entry"]["number"] for each in (tablet, laptop)] == [1, 2]


def test_a_new_link_is_on_the_record_when_no_table_is_open(client_of):
    tournament = online_tournament()
    client, ((who, old),) = client_of(owner_of(tournament)), devices_for(tournament, [1]).items()

    refused = press(client, "replace_link", tournament, "only", who, reason="")
    page = press(client, "replace_link", tournament, "only", who, reason="换了手机")

    new = link_of(tournament, who)
    assert refused.status_code == 400
    assert new.path in text_of(page)
    assert day_of(old, tournament).status_code == 403
    assert day_of(Player(None, new.token), tournament).status_code == 200
    history = text_of(client.get(url("fouls", tournament.stream)))
    assert "选手01 (1) was given a new link" in history
    assert "换了手机" in history


def test_a_new_link_voids_the_running_hand_once_that_is_accepted(client_of, table_clock):
    tournament = online_tournament()
    client, devices, (match,) = (
        client_of(owner_of(tournament)),
        devices_for(tournament),
        draw(tournament),
    )
    deal(seated(match, devices), table_clock)
    who = match.people[0]

    preview = press(client, "replace_link", tournament, "only", who, reason="手机丢了")

    assert "The hand in play at table 1 becomes void" in text_of(preview)
    assert state_of(match).hand
    assert devices[who].view()

    accept(client, preview)

    assert not state_of(match).hand
    assert devices[who].ask("GET", f"matches/{match.stream}/seat/").status_code == 403
    assert "手机丢了" in text_of(client.get(url("history", match.stream)))
    token = link_of(tournament, who).token
    assert not Receipt.objects.filter(answer__contains=token).exists()
    devices[who] = Player(match, token)
    assert play_out(match, devices, table_clock).scored_hands == 1
    assert state(tournament).penalties == []


def test_a_substitute_has_a_link_of_their_own_for_their_rounds(client_of, table_clock):
    tournament = online_tournament(rounds=2)
    client, devices, (first,) = (
        client_of(owner_of(tournament)),
        devices_for(tournament),
        draw(tournament),
    )
    entrant = devices[person(tournament, 1)]

    accepted(substitute, tournament.stream, 1, "替补甲", 1, 1)
    (row,) = (each for each in listed(client, tournament) if each["is_substitute"])
    stand_in = Player(None, row["path"].split("/")[2])
    first.refresh_from_db()

    assert (row["entry"], row["name"]) == (1, "替补甲")
    assert [leads_to(day_of(each, tournament), first) for each in (entrant, stand_in)] == [
        False,
        True,
    ]

    play_out(first, devices | {state(tournament).substitutes[0].person: stand_in}, table_clock)
    (second,) = draw(tournament)

    assert [leads_to(day_of(each, tournament), second) for each in (entrant, stand_in)] == [
        True,
        False,
    ]
    assert len(listed(client, tournament)) == 4


def test_a_link_outlasts_a_bye_a_redraw_and_a_merge():
    tournament = online_tournament(players=5)
    devices, (first,) = devices_for(tournament), draw(tournament)
    (resting,) = set(devices) - set(first.people)
    assert "A bye" in text_of(day_of(devices[resting], tournament))

    cancel_round(system(), tournament.stream, 1)
    (kept,) = add_members(Club.objects.get(id=tournament.club), 1)
    accepted(merge, tournament.club, kept, first.people[0])
    (second,) = draw(tournament)

    assert state_of(first).is_over
    assert all(leads_to(day_of(devices[each], tournament), second) for each in second.people)
    assert [each.view()["seat"] for each in seated(second, devices)] == [0, 1, 2, 3]
    assert SeatLink.objects.count() == 5
