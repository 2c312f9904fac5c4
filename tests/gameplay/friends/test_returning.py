"""A member who has lost their device."""

import pytest

from clubs.models import Profile
from gameplay import events
from gameplay.models import Hand
from gameplay.online import presence
from gameplay.online.models import SeatLink
from ledger import store
from ledger.verification import verify
from tests.factories import appoint
from tests.gameplay.friends.rooms import join, join_as, open_room, start
from tests.gameplay.online.tables import Player, deal, play_hand, state_of
from tests.web import api, submit, text_of, url


@pytest.fixture
def table(club, host, table_clock, monkeypatch):
    monkeypatch.setattr(presence, "_heard", set())
    room = open_room(club, seats=2, hands=2)
    players = [join_as(room, host), join(room, "王芳")]
    start(room)
    deal(players, table_clock)
    return room, *players


def come_back(client, room, player):
    return api(client, "POST", f"rooms/{room.id}/return/", {"device": player.key})


def test_the_running_hand_is_neither_shown_nor_void(table, host, host_account, table_clock):
    room, lost, guest = table
    new, hand = Player(lost.match), state_of(lost.match).hand
    host.cookies["paiju_device"], before = new.key, lost.view()["position"]["events"]

    assert "Your seat is on another device" in text_of(host.get(room.path))
    assert "moves the seat there" in text_of(host.get(url("seat", room.id)))
    assert submit(host, url("return_to_seat", room.id)).redirect_chain[-1][0].endswith("/seat/")

    assert lost.ask("GET", f"matches/{room.id}/seat/").status_code == 403
    onlooker = api(host, "GET", f"matches/{room.id}/watch/").json()
    assert new.view()["position"]["events"] == onlooker["position"]["events"] != before
    assert new.view()["choices"] == []
    assert new.send("away", away=False).status_code == 409
    last = store.read_at_once(room.id)[-1]
    assert (last.fact, last.actor) == (
        events.SeatLinkReplaced(0, None),
        f"account:{host_account.id}",
    )
    play_hand([guest], table_clock)
    assert not Hand.objects.get(id=hand).is_open
    deal([new, guest], table_clock)
    assert state_of(new.match).seats[0].dealt_in
    assert not state_of(new.match).seats[0].away
    assert verify(lambda done, total: None).sound


def test_a_seat_that_is_in_use_stays_where_it_is(table, host):
    room, own, _ = table
    presence.note(SeatLink.objects.get(person=start(room).people[0]).id)
    presence.write_down()

    assert come_back(host, room, Player(own.match)).json()["code"] == "seat_in_use"
    assert own.view()["seat"] == 0


def test_nobody_else_gets_the_seat_and_no_device_two(table, club, host, owner, client_of):
    room, own, guest = table
    assert come_back(host, room, guest).json()["code"] == "device_has_seat"
    assert come_back(owner, room, Player(own.match)).json()["code"] == "not_seated"

    official = appoint(club, "organizer")
    Profile.objects.filter(person=start(room).people[0]).update(account=official)

    assert come_back(client_of(official), room, Player(own.match)).json()["code"] == "not_seated"
    assert (own.view()["seat"], guest.view()["seat"]) == (0, 1)
