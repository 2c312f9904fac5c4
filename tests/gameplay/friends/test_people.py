"""Guests and bots are people only as far as their seats need."""

from clubs.accounts.roles import grant_role
from clubs.members.merging import merge
from clubs.members.people import everyone_in
from clubs.models import Person
from gameplay.club_tables.suggestions import last_table
from gameplay.friends.queries import view_of
from tests.factories import system
from tests.gameplay.friends.rooms import join, join_as, open_room, play_out, start
from tests.web import api, text_of, url
from tournaments.club_year.queries import year_of


def shown(client, club, group):
    return text_of(client.get(url("members", club.id), {"show": group}))


def test_a_guest_is_never_the_member_of_that_name_and_clutters_no_list(
    club, host, owner, table_clock
):
    room, (member,) = open_room(club), everyone_in(club.id)
    match = play_out(room, [join(room, "张伟")], table_clock)

    assert member.pk not in match.people
    assert everyone_in(club.id) == [member]
    assert not [group for group in ("guests", "doubles") if "张伟" in shown(owner, club, group)]
    assert "张伟" in shown(owner, club, "online_guests")
    assert "Bot" not in shown(owner, club, "online_guests")
    assert text_of(host.get(url("club_tables", club.id))).count("Guest") == 1
    assert last_table(club.id) is None
    assert year_of(club.id, None).players == []
    for page in ("match", "watch"):
        assert "Bot(3)" in host.get(url(page, room.id)).text


def test_a_guests_name_is_erased_like_anyones(club, owner):
    room, waiting = open_room(club), open_room(club)
    player = join(room, "王芳")
    guest = start(room).people[0]
    join(waiting, "王芳", player)

    erased = api(owner, "DELETE", f"clubs/{club.id}/members/{guest}/data/")

    assert erased.status_code < 300
    assert Person.objects.get(id=guest).erased
    assert view_of(waiting.id).players == []
    for page in (url("match", room.id), url("rooms", club.id), waiting.path):
        assert "王芳" not in owner.get(page).text + player.browser().get(waiting.path).text


def test_a_guest_who_was_merged_into_a_member_does_not_come_back_as_them(club, host, member):
    room, following = open_room(club), open_room(club)
    player = join(room, "李娜")
    join_as(room, host)
    guest = start(room).people[0]
    merge(system(), club.id, everyone_in(club.id)[1].pk, guest)

    join(following, "李娜", player)

    assert start(following).people[0] not in {guest, *(each.pk for each in everyone_in(club.id))}


def test_a_referee_who_plays_cannot_undo_their_own_result(club, host_account, host, table_clock):
    grant_role(system(), club.id, host_account.id, "referee")
    room = open_room(club, seats=2)
    play_out(room, [join_as(room, host), join(room, "王芳")], table_clock)

    answer = api(host, "POST", f"matches/{room.id}/reopen/", {"reason": "输了"})

    assert answer.status_code == 403
