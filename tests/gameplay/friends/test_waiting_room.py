"""Opening, joining and starting a table among friends, by its pages and its routes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.administration.commands import set_closed
from clubs.models import Person
from gameplay.friends import joining
from gameplay.friends.models import Room, RoomPlayer
from gameplay.friends.queries import view_of
from gameplay.models import Match
from gameplay.online.models import SeatLink
from ledger.models import Receipt
from ledger.revocations import REVOCABLES
from paiju.operations.expiry import clear_expired
from tests.factories import system
from tests.gameplay.friends.rooms import join, join_as, open_room, play_out, start
from tests.gameplay.online.tables import Player, deal
from tests.tabs import forms_in
from tests.web import api, submit, text_of, url


def names_in(room):
    return [each.name for each in view_of(room.id).players]


def form_to(page, action):
    forms = forms_in(page.content.decode())
    return next(form for form in forms if form.attributes.get("action", "") == action)


def come(client, room, name):
    client.get(room.path)
    return submit(client, room.path, name=name)


def age(room, **time):
    Room.objects.filter(id=room.id).update(opened=timezone.now() - timedelta(**time))


def test_a_member_opens_a_table_and_a_guest_and_a_bot_fill_it(club, host, member, stranger):
    address = url("new_room", club.id, "daer")
    assert address in host.get(url("rooms", club.id)).text
    chosen = form_to(host.get(address), "").values | {"seats": 3, "hands": 2, "counts": "on"}
    page = host.post(address, chosen | {"seconds": 30, "option_min_hu": 12}, follow=True)
    room = Room.objects.get()

    assert room.token in page.text
    assert names_in(room) == ["张伟"]
    assert room.path in member.get(url("rooms", club.id)).text
    assert "You have a seat" in text_of(come(stranger, room, " 王 <b>芳</b> "))
    assert "王 &lt;b&gt;芳" in host.get(room.path).text
    assert submit(host, url("start_room", room.id)).redirect_chain[-1][0] == url("seat", room.id)

    match = Match.objects.get(stream=room.id)
    assert (match.planned_hands, match.options["min_hu"]) == (2, 12)
    assert (match.online["seconds"], match.online["bots"]) == (30, ["", "", "steady"])
    assert not any(seat["rated"] for seat in match.seats)
    assert "data-go" in stranger.get(room.path).text
    assert stranger.get(url("seat", room.id)).status_code == 200
    listed = member.get(url("club_tables", club.id))
    assert "机器人 Bot" in text_of(listed)
    assert url("watch", room.id) in listed.text
    assert api(member, "GET", f"clubs/{club.id}/tables/").json()["tables"][0]["online"] is True


def test_a_program_joins_by_the_link_and_gets_cards(club, host, table_clock):
    asked = {"game": "daer", "seats": 2, "bots": "simple"}
    opened = api(host, "POST", f"clubs/{club.id}/rooms/", asked)
    room = Room.objects.get(token=opened.json()["token"])
    program = join(room, "my program")

    assert opened.status_code == 201
    assert api(host, "GET", f"rooms/{room.id}/link/").json()["path"] == room.path
    (listed,) = api(host, "GET", f"clubs/{club.id}/rooms/").json()
    assert [each["name"] for each in listed["players"]] == ["my program"]
    assert "token" not in listed
    assert api(host, "POST", f"rooms/{room.id}/start/").json()["status"] == "playing"
    assert api(host, "POST", f"rooms/{room.id}/start/").json()["status"] == "playing"
    assert [each["match"] for each in program.ask("GET", "seats/").json()] == [str(room.id)]
    deal([program], table_clock)
    assert program.view()["phase"] == "playing"
    assert Player(None).ask("GET", f"room-links/{room.token}/").json()["players"] == []


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"game": "dice"}, "not_playable"),
        ({"seats": 9}, "bad_seats"),
        ({"hands": 49}, "bad_hands"),
        ({"seconds": 4}, "bad_clock"),
        ({"options": {"jokers": 1}}, "unknown_option"),
        ({"bots": "genius"}, None),
    ],
)
def test_a_table_that_could_not_start_is_not_opened(club, host, asked, code):
    answer = api(host, "POST", f"clubs/{club.id}/rooms/", {"game": "daer", "seats": 3} | asked)

    assert answer.status_code == 400
    assert not Room.objects.exists()
    assert answer.json()["code"] == code if code else "genius" in answer.json()["message"]


def test_a_guest_changes_their_mind_and_leaves_nothing_behind(club, stranger):
    room, people = open_room(club), Person.objects.count()
    come(stranger, room, "王方")
    join(room, "赵敏")

    come(stranger, room, "王芳")
    come(stranger, room, "王芳")
    assert names_in(room) == ["王芳", "赵敏"]
    refused = come(stranger, room, "赵 敏")
    assert "has that name" in text_of(refused)
    assert 'value="赵 敏"' in refused.text
    submit(stranger, url("leave_room", room.token))
    assert (names_in(room), Person.objects.count()) == (["赵敏"], people)
    come(stranger, room, "王芳")
    assert names_in(room) == ["赵敏", "王芳"]


def test_a_guest_who_signs_in_becomes_the_member_and_a_member_moves_to_another_device(
    club, stranger, host_account, host
):
    room = open_room(club)
    come(stranger, room, "老张")
    stranger.force_login(host_account, "django.contrib.auth.backends.ModelBackend")

    assert "Join as 张伟" in text_of(stranger.get(room.path))
    submit(stranger, url("join_room", room.id))
    assert "joined on another device" in text_of(host.get(room.path))
    submit(host, url("join_room", room.id))
    assert names_in(room) == ["张伟"]
    start(room)
    assert [each.get(url("seat", room.id)).status_code for each in (stranger, host)] == [403, 200]


def test_a_full_table_and_one_that_has_started_take_nobody(club, stranger, member):
    room = open_room(club, seats=2)
    first = join(room, "甲")
    join(room, "乙")

    assert "This table is full" in text_of(come(stranger, room, "丙"))
    start(room)
    assert "started already" in text_of(come(stranger, room, "丙"))
    assert "甲" not in text_of(stranger.get(room.path))
    assert first.ask("DELETE", f"room-links/{room.token}/").json()["code"] == "started"
    assert url("watch", room.id) in member.get(room.path).text


def test_the_host_removes_somebody_for_good_and_nobody_else_can(
    club, host_account, host, member, stranger
):
    room = open_room(club, host_account)
    come(stranger, room, "王芳")
    join_as(room, member)
    guest, other = (each.person for each in view_of(room.id).players)

    for route in (f"rooms/{room.id}/players/{guest}/", f"rooms/{room.id}/"):
        assert api(member, "DELETE", route).status_code == 403
    assert submit(member, url("start_room", room.id)).status_code == 403
    submit(host, url("remove_from_room", room.id, guest))
    assert api(host, "DELETE", f"rooms/{room.id}/players/{other}/").json()["players"] == []

    assert "taken you off" in text_of(come(stranger, room, "王小芳"))
    again = api(member, "POST", f"rooms/{room.id}/players/", {"device": "k" * 32})
    assert again.json()["code"] == "removed"
    assert api(host, "POST", f"rooms/{room.id}/start/").json()["code"] == "nobody"


def test_a_start_is_stopped_if_somebody_has_left_since_the_page_showed_them(
    club, host_account, host
):
    room = open_room(club, host_account, seats=2)
    join(room, "甲")
    leaver, address = join(room, "乙"), url("start_room", room.id)
    shown = form_to(host.get(room.path), address).values
    leaver.ask("DELETE", f"room-links/{room.token}/")

    assert "something has changed" in text_of(host.post(address, shown, follow=True))
    assert not Match.objects.exists()


def test_the_page_has_a_new_version_when_somebody_joins(club, stranger):
    room = open_room(club)
    versions = [stranger.get(room.path)["Paiju-Version"] for _ in range(2)]
    join(room, "甲")

    assert versions[0] == versions[1] != stranger.get(room.path)["Paiju-Version"]


def test_a_cancelled_table_says_so_also_after_a_restore(club, host_account, host, stranger):
    room, kind = open_room(club, host_account), REVOCABLES["waiting rooms"]
    submit(host, url("cancel_room", room.id))
    newer = kind.read()["all"]
    Room.objects.update(cancelled=False)

    assert kind.revoke("all", newer) == 1
    assert "was cancelled" in text_of(come(stranger, room, "王芳"))
    assert api(host, "GET", f"clubs/{club.id}/rooms/").json() == names_in(room) == []


def test_a_waiting_room_expires_and_is_then_cleared(club, owner, stranger):
    room, played = open_room(club), open_room(club)
    join(room, "甲")
    join(played, "乙")
    start(played)
    age(room, hours=2)

    assert "waited too long" in text_of(come(stranger, room, "王芳"))
    assert api(owner, "POST", f"rooms/{room.id}/start/").json()["code"] == "expired"
    for each in (room, played):
        age(each, hours=27)
    clear_expired()
    assert [*Room.objects.all()] == [played]
    assert (RoomPlayer.objects.count(), SeatLink.objects.count()) == (1, 1)
    assert "no longer works" in text_of(stranger.get(room.path))


def test_a_member_has_three_tables_at_most(club, host_account, host):
    rooms = [open_room(club, host_account) for _ in range(3)]
    join(rooms[0], "甲")
    start(rooms[0])

    def open_another():
        return api(host, "POST", f"clubs/{club.id}/rooms/", {"game": "daer", "seats": 3})

    assert open_another().json()["code"] == "too_many_tables"
    api(host, "DELETE", f"rooms/{rooms[1].id}/")
    assert open_another().status_code == 201


def test_joins_are_limited_by_address(club, stranger, monkeypatch):
    monkeypatch.setattr(joining, "JOINS", joining.JOINS._replace(most=1))
    room = open_room(club)
    join(room, "甲")

    assert "Too many have joined" in text_of(come(stranger, room, "乙"))
    stranger.defaults["REMOTE_ADDR"] = "127.0.0.2"
    assert "You have a seat" in text_of(come(stranger, room, "乙"))


def test_a_closed_club_has_no_waiting_room(club, host, stranger):
    room = open_room(club)
    set_closed(system(), club.id, True)
    asked = {"game": "daer", "seats": 3}

    assert stranger.get(room.path).status_code == 403
    assert api(host, "POST", f"clubs/{club.id}/rooms/", asked).status_code == 403


def test_the_same_people_play_again(club, host_account, host, member, table_clock):
    room = open_room(club, host_account, seats=2, seconds=20)
    players = [join_as(room, host), join(room, "王芳")]
    assert api(host, "POST", f"rooms/{room.id}/again/").json()["code"] == "not_over"
    match, guest = play_out(room, players, table_clock), players[1].browser()
    host.cookies["paiju_device"] = players[0].key

    assert room.path in guest.get(url("seat", room.id)).text
    assert api(member, "POST", f"rooms/{room.id}/again/").json()["code"] == "not_seated"
    for _ in range(2):
        submit(host, url("play_again", room.id))
    following = Room.objects.get(started=False)
    assert following.path in guest.get(room.path).text
    assert players[1].ask("GET", f"room-links/{room.token}/").json()["again"] == following.token
    assert Player(None).ask("GET", f"room-links/{room.token}/").json()["again"] is None
    guest.post(following.path, form_to(guest.get(following.path), following.path).values)

    again = start(following)
    assert (again.people, again.online) == (match.people, match.online)


def test_leaving_without_a_seat_stores_nothing(club):
    room = open_room(club)
    guest, path = join(room, "王芳"), f"room-links/{room.token}/"
    guest.ask("DELETE", path)
    kept = Receipt.objects.count()

    assert guest.ask("DELETE", path).json()["players"] == []
    assert Receipt.objects.count() == kept
