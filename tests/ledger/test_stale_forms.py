"""A page left open while somebody else works, and a form that is sent twice."""

import re
from datetime import date

import pytest

from clubs.members import commands as members
from clubs.members.columns import add_column, rename_column
from clubs.models import Club, Invitation, Profile
from clubs.tokens.models import Token
from gameplay.appeals.calls import call_referee
from gameplay.links.commands import table_paths
from gameplay.matches import commands as matches
from gameplay.matches.queries import fouls_at
from gameplay.models import Match
from ledger.store import SYSTEM
from tests.factories import (
    TournamentFactory,
    accepted,
    add_members,
    draw,
    finish,
    record,
    state,
    system,
)
from tests.gameplay.desk.scenes import MISSED_PENG, POINTS, hand_of
from tests.tabs import Tab
from tests.web import text_of, url
from tournaments.entries import commands as entries
from tournaments.entries.penalties import penalise
from tournaments.hall.commands import give_extra_time, start_clock
from tournaments.models import Tournament
from tournaments.paperwork.commands import set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.paperwork.queries import particulars_of, prizes_of
from tournaments.rounds import drawing


def changed(label, before, now):
    return f"{label} was “{before}” when you opened the page, and is now “{now}”."


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, players=8)


@pytest.fixture
def person(club):
    (added,) = add_members(club, 1)
    members.change_details(system(), club.id, added, {"phone": "13800000001"})
    return added


def test_an_old_regulations_tab_does_not_make_a_tournament_public_again(tournament, owner):
    address = url("regulations", tournament.stream)
    Tab(owner, address).send("Save", public="on")
    old = Tab(owner, address)
    Tab(owner, address).send("Save", public=None)

    stopped = old.send("Save", title="重阳杯")

    assert stopped.response.status_code == 409
    assert changed("Publish it to visitors", "ticked", "not ticked") in text_of(stopped.response)
    assert (stopped.box("title", "Save"), stopped.box("public", "Save")) == ("重阳杯", "")
    assert Tournament.objects.get().title.text != "重阳杯"

    stopped.send("Save")

    saved = Tournament.objects.get()
    assert (saved.title.text, saved.public) == ("重阳杯", False)
    assert saved.regulations == tournament.regulations


def test_a_change_to_a_box_that_has_been_locked_since_is_not_dropped_unseen(tournament, owner):
    old = Tab(owner, url("regulations", tournament.stream))
    draw(tournament)

    stopped = old.send("Save", match_points="5/3/1/0")

    assert "Match points by place can no longer be changed." in text_of(stopped.response)
    assert "Saved." in text_of(old.send("Save", title="重阳杯").response)


def test_an_old_member_tab_brings_back_no_old_phone_and_no_removed_member(club, owner, person):
    old = Tab(owner, url("member", club.id, person))
    members.change_details(system(), club.id, person, {"phone": "13900000002"})
    members.remove_member(system(), club.id, person)
    add_column(SYSTEM, club.id, "住址")
    members.change_details(system(), club.id, person, {"extra": {"住址": "东街"}})

    stopped = old.send(unit="合江")

    assert changed("Phone", "13800000001", "13900000002") in text_of(stopped.response)
    assert changed("住址", "(empty)", "东街") in text_of(stopped.response)
    assert Profile.objects.get(pk=person).unit == ""

    stopped.send()

    saved = Profile.objects.get(pk=person)
    assert (saved.unit, saved.phone, saved.extra) == ("合江", "13900000002", {"住址": "东街"})
    assert isinstance(saved.left, date)


def test_where_both_changed_a_box_the_typing_stays_and_the_other_value_is_told(club, owner, person):
    one, other = (Tab(owner, url("member", club.id, person)) for _ in range(2))
    one.send(phone="13900000002")

    stopped = other.send(phone="13700000003")

    assert "is now “13900000002”" in text_of(stopped.response)
    assert stopped.box("phone") == "13700000003"


def test_a_second_change_stops_the_form_again(club, owner, person):
    old = Tab(owner, url("member", club.id, person))
    members.change_details(system(), club.id, person, {"phone": "13900000002"})
    stopped = old.send(unit="合江")
    members.change_details(system(), club.id, person, {"phone": "13700000003"})

    stopped.send().send()

    saved = Profile.objects.get(pk=person)
    assert (saved.unit, saved.phone) == ("合江", "13700000003")


def test_a_change_between_the_request_and_its_lock_is_seen(club, owner, person, monkeypatch):
    tab, change = Tab(owner, url("member", club.id, person)), members.change_details

    def after_another(*arguments):
        change(system(), club.id, person, {"phone": "13900000002"})
        return change(*arguments)

    monkeypatch.setattr(members, "change_details", after_another)

    assert tab.send(unit="合江").response.status_code == 409
    assert Profile.objects.get(pk=person).phone == "13900000002"


def test_changing_the_language_makes_nothing_stale(club, owner, person):
    tab = Tab(owner, url("member", club.id, person))
    owner.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-hans"

    assert "已保存" in text_of(tab.send("Make it public").response)
    assert "已保存" in text_of(tab.send(unit="合江").response)


def test_a_version_that_cannot_be_read_stops_the_form(club, owner):
    stopped = Tab(owner, url("rename_club", club.id)).send(name="新名", expected="7")

    assert (stopped.response.status_code, stopped.box("name")) == (409, "新名")
    stopped.send()
    assert Club.objects.get(id=club.id).name == "新名"


def test_ticks_in_a_list_are_merged(club, owner):
    first, second, third = (str(TournamentFactory(club=club, players=0).stream) for _ in range(3))
    made = Tab(owner, url("new_series", club.id)).send(name="系列赛", tournaments=[first])
    one, other = (Tab(owner, url("change_series", made.address.split("/")[-2])) for _ in range(2))
    one.send(tournaments=[second])

    stopped = other.send(tournaments=[first, third])

    assert set(stopped.box("tournaments").split(",")) == {second, third}


def test_only_the_lines_that_differ_are_told_of_a_long_text(tournament, owner):
    address = url("particulars", tournament.stream)
    Tab(owner, address).send(schedule="9:00 开幕\r\n9:30 第一轮")
    one, other = Tab(owner, address), Tab(owner, address)
    one.send(schedule="9:00 开幕\r\n10:00 第一轮")

    stopped = other.send(place="文化馆")
    stopped.send()

    assert changed("Timetable", "9:30 第一轮", "10:00 第一轮") in text_of(stopped.response)
    saved = particulars_of(tournament)
    assert (saved["place"], saved["schedule"]) == ("文化馆", "9:00 开幕\n10:00 第一轮")


def test_a_change_to_a_prize_follows_it_when_the_rows_have_moved(tournament, owner):
    set_prizes(SYSTEM, tournament.stream, [Prize("一等奖", count=1), Prize("二等奖", count=2)])
    old = Tab(owner, url("prizes", tournament.stream))
    set_prizes(SYSTEM, tournament.stream, [Prize("二等奖", count=2), Prize("三等奖", count=3)])

    stopped = old.send(**{"form-1-count": 5, "form-2-name": "鼓励奖", "form-2-count": 1})
    stopped.send()

    assert stopped.response.status_code == 409
    saved = [(each.name, each.count) for each in prizes_of(tournament)]
    assert saved == [("二等奖", 5), ("三等奖", 3), ("鼓励奖", 1)]


def test_renaming_a_column_that_was_renamed_keeps_the_typing(club, owner):
    add_column(SYSTEM, club.id, "住址")
    old = Tab(owner, url("member_columns", club.id))
    rename_column(SYSTEM, club.id, "住址", "地址")

    stopped = old.send("Rename", heading="家庭住址")

    assert changed("columns", "住址", "地址") in text_of(stopped.response)
    assert stopped.box("heading", "Add the column") == "家庭住址"


def test_an_entry_is_not_made_stale_by_another_players_check_in(club, owner):
    stream = TournamentFactory(club=club, players=4, check_in=True).stream
    tab = Tab(owner, url("entry", stream, 1))
    entries.check_in(system(), stream, [1, 2])

    assert "Saved." in text_of(tab.send("Save", fixed_table=1).response)


def test_two_referees_do_not_both_penalise_one_lateness(tournament, owner, referee):
    draw(tournament)
    one, other = (
        Tab(each, url("penalise_player", tournament.stream, 1)) for each in (owner, referee)
    )
    one.send(minutes=5, reason="迟到")

    stopped = other.send(minutes=5, reason="来晚了")

    assert len(state(tournament).penalties) == 1
    assert "in round 1" in text_of(stopped.response)
    assert stopped.box("reason") == "来晚了"


def test_an_old_draft_is_not_drawn_over_and_its_swap_can_be_sent_again(tournament, owner):
    drawing.draw_round(system(), tournament.stream, 1, "seed")
    one, other = (Tab(owner, url("draft", tournament.stream)) for _ in range(2))
    first, second = (table.entries[0] for table in state(tournament).drafts[0].seating.tables)
    one.send("Swap", one=first, other=second)
    by_hand = state(tournament).drafts[0].seating

    assert "Table 1 was" in text_of(other.send("Draw again").response)
    stopped = other.send("Swap", one=first, other=second)
    assert state(tournament).drafts[0].seating == by_hand

    stopped.send("Swap")
    assert state(tournament).drafts[0].seating.tables[0].entries[0] == first


def test_an_old_cut_does_not_send_on_those_who_have_lost_their_place(club, owner):
    stages = [{"kind": "swiss", "rounds": 1}, {"kind": "final", "players": 4}]
    tournament = TournamentFactory(club=club, players=8, stages=stages)
    for number, table in enumerate(draw(tournament)):
        finish(table, 6 + number, 2, -3, -5 - number)
    old = Tab(owner, url("cut", tournament.stream))
    out = int(old.box("chosen").split(",")[0])
    accepted(penalise, tournament.stream, out, "forfeit", 1, "弃权")

    stopped = old.send()

    assert (stopped.response.status_code, state(tournament).cuts) == (409, {})
    stopped.send()
    sent_on = state(tournament).cuts[1].qualifiers
    assert (len(sent_on), out in sent_on) == (4, False)


@pytest.mark.parametrize(("table", "status"), [(1, 409), (2, 200)])
def test_extra_time_rests_only_on_its_own_table(tournament, owner, table, status):
    draw(tournament)
    start_clock(system(), tournament.stream, 1, 60)
    tab = Tab(owner, url("control", tournament.stream))
    give_extra_time(system(), tournament.stream, 1, 1, 5)

    assert tab.send("Give the time", table=table, minutes=3).response.status_code == status


def test_confirming_all_confirms_those_that_were_shown(club, referee):
    tournament = TournamentFactory(club=club, players=8, hands=1)
    shown, later = draw(tournament)
    record(shown, POINTS)
    tab = Tab(referee, url("desk", tournament.stream))
    record(later, POINTS)

    tab.send("Confirm the 1 that")

    assert [each.stream for each in Match.objects.filter(confirmed=True)] == [shown.stream]


def test_a_call_does_not_make_a_tables_points_stale_but_another_hand_does(match, referee):
    tab = Tab(referee, url("points", match.stream))
    call_referee(system(), match.stream)
    following = tab.send(points0=1, points1=-1)
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]})

    stopped = following.send(points0=2, points1=-2)

    assert changed("Hand 2", "(empty)", "+3 -1 -1 -1") in text_of(stopped.response)
    assert (stopped.box("points0"), Match.objects.get().hands) == ("2", 2)


def test_a_form_for_a_hand_that_is_gone_gives_back_what_was_typed(match, referee):
    hand = hand_of(match, POINTS)
    tab = Tab(referee, url("correct", match.stream, hand))
    matches.void_hand(system(), match.stream, hand, "记错桌")

    said = text_of(tab.send(reason="两家分数记反了").response)

    assert "no longer there" in said
    assert "两家分数记反了" in said


def test_an_old_tab_does_not_revoke_a_tables_new_link(match, owner):
    one, other = (Tab(owner, url("table_code", match.stream)) for _ in range(2))
    one.send()
    printed = table_paths(SYSTEM, [match])

    assert "QR code has changed" in text_of(other.send().response)
    assert table_paths(SYSTEM, [match]) == printed


def test_penalising_from_the_desk_takes_the_remark_along(match, referee):
    record(match, *MISSED_PENG)
    desk = Tab(referee, url("desk", match.tournament))

    ruling = desk.send("Penalise", reason="经提醒仍未碰")

    assert fouls_at([match])[0].undecided
    ruling.send("Penalise a foul")
    assert "经提醒仍未碰" in text_of(referee.get(url("history", match.stream)))
    assert fouls_at([match])[0].penalised


def test_reloading_makes_no_second_token(owner):
    tab = Tab(owner, url("tokens"))

    shown, resent = (tab.send(name="大屏") for _ in range(2))

    assert re.search("paiju_[0-9a-f]{48}", shown.response.content.decode())
    for page in (resent.response, owner.get(shown.address)):
        assert not re.search("paiju_[0-9a-f]{48}", page.content.decode())
    assert Token.objects.count() == 1


def test_sending_twice_makes_one_invitation(club, owner):
    tab, before = Tab(owner, url("staff", club.id)), Invitation.objects.count()
    for _ in range(2):
        tab.send("Make a link")

    assert Invitation.objects.count() == before + 1
