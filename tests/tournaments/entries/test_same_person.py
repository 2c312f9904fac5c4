"""Every way into a tournament asks who a name is."""

from functools import partial
from uuid import UUID

import pytest

from clubs.members.commands import save_members
from clubs.members.merging import merge
from clubs.models import Person, Profile
from clubs.privacy.erasing import erase
from frame.refusals import Refused
from gameplay.club_tables.commands import start_table
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from tests.factories import (
    TournamentFactory,
    accepted,
    add_members,
    derived_rows,
    draw,
    state,
    system,
)
from tests.ledger.test_contract import race
from tests.tabs import Tab
from tests.tournaments import days
from tests.web import accept, api, submit, text_of, url
from tournaments.entries import commands, substitutes, withdrawals
from tournaments.queries import applications

PHONE = "13800000001"


def enrol(club, name, **details):
    return UUID(accepted(save_members, club.id, [{"name": name, **details}])["people"][0])


def people_in(tournament):
    return [each.person for each in state(tournament).entrants.values()]


@pytest.fixture
def cup(club):
    return TournamentFactory(club=club, players=0, sign_up=True, public=True)


@pytest.fixture
def guest(owner, cup):
    def enter(name, unit="", **more):
        body = {"guests": [{"name": name, "unit": unit}], **more}
        return api(owner, "POST", f"tournaments/{cup.stream}/guests/", body)

    return enter


@pytest.mark.parametrize("typed", ["赵 文", "赵\u3000文", "赵\u200d文"])
def test_padding_makes_no_second_person(club, owner, stranger, cup, guest, typed):
    guest("赵文")
    enrol(club, "赵文", unit="合江")
    members = f"clubs/{club.id}/members/"

    assert guest(typed).json()["code"] == "namesakes"
    assert "already signed up" in text_of(submit(stranger, url("sign_up", cup.stream), name=typed))
    assert "(member 1)" in text_of(submit(owner, url("new_member", club.id), name=typed))
    assert api(owner, "POST", members, {"names": [typed]}).json()["code"] == "namesakes"
    assert api(owner, "PUT", members, {"members": [{"name": typed}]}).status_code == 409
    assert guest(typed, namesakes=True).status_code == 201


@pytest.mark.parametrize("typed", ["赵 文", "赵雯", "1", "赵文（０１）"])
def test_a_guest_who_is_a_member_is_entered_as_the_member_and_only_once(club, cup, guest, typed):
    member = enrol(club, "赵文")
    merge(system(), club.id, member, enrol(club, "赵雯"))

    assert (guest(typed).status_code, guest("赵文").status_code) == (201, 400)
    assert people_in(cup) == [member]


def test_another_unit_is_a_doubt_about_a_member_but_not_about_a_guest(club, guest):
    enrol(club, "赵文", unit="合江")

    assert "赵文 合江 (member 1)" in guest("赵文", "泸县").content.decode()
    assert [guest("钱乙", unit).status_code for unit in ("合江", "泸县")] == [201, 201]


def test_a_member_filler_or_new_name_that_may_be_somebody_entered_is_asked_about(
    club, owner, cup, guest
):
    guest("赵文")
    guest("钱乙")
    member, other, entries = enrol(club, "赵文"), enrol(club, "孙丙"), url("entries", cup.stream)

    asked = [
        submit(owner, entries, form="members", people=[member]),
        submit(owner, entries, form="filler", name="赵 文"),
        submit(owner, url("entry", cup.stream, 2), form="details", name="赵 文"),
        submit(owner, url("member", club.id, other), name="赵 文"),
    ]

    assert all("may be the same person as" in text_of(page) for page in asked)
    assert [each.name for each in state(cup).entrants.values()] == ["赵文", "钱乙"]
    accept(owner, asked[0])
    assert people_in(cup)[-1] == member


def test_a_substitute_is_never_somebody_who_plays_in_that_round(club, owner):
    tournament = TournamentFactory(club=club, players=8)
    draw(tournament)

    def send(entry, name, number, **more):
        fields = {"form": "substitute", "first_round": number, "last_round": number, **more}
        return submit(owner, url("entry", tournament.stream, entry), name=name, **fields)

    for name, number in (("选手02", 1), ("选 手02", 2), ("2号", 1)):
        assert "for numbers 1, 2 at once" in text_of(send(1, name, number))
    assert send(1, "赵文", 1).status_code == 200
    body = {"name": "赵 文", "first_round": 1}
    refused = api(owner, "POST", f"tournaments/{tournament.stream}/entries/3/substitute/", body)
    assert refused.json()["code"] == "seated_twice"
    assert (send(3, "赵文", 2).status_code, send(4, "选手02", 1, namesake="on").status_code) == (
        200,
        200,
    )
    first, second, namesake = (each.person for each in state(tournament).substitutes)
    assert (first == second, namesake in people_in(tournament)) == (True, False)


def test_a_member_who_substitutes_cannot_then_enter_and_namesakes_are_asked_about(club):
    tournament = TournamentFactory(club=club, players=4)
    stream, twins = tournament.stream, [enrol(club, "赵文") for _ in range(2)]

    with pytest.raises(Refused, match=r"赵文 \(member 5\), 赵文 \(member 6\)"):
        substitutes.substitute(system(), stream, 1, "赵文", 1, None)
    substitutes.substitute(system(), stream, 1, "赵文 6", 1, None)

    assert state(tournament).player_for(1, 1).person == twins[1]
    with pytest.raises(Refused, match="two seats"):
        commands.enter_members(system(), stream, [twins[1]])
    withdrawals.withdraw_player(system(), stream, 1)
    commands.enter_members(system(), stream, [twins[1]])


@pytest.mark.database
@pytest.mark.parametrize("way", ["entry", "table"])
def test_a_merge_and_an_entry_or_a_seating_at_once_never_both_succeed(committing_db, club, way):
    tournament, others = TournamentFactory(club=club, players=0), add_members(club, 2)

    def attempt(pair):
        def work(worker):
            try:
                if worker:
                    return merge(system(), club.id, *pair)
                if way == "entry":
                    return commands.enter_members(system(), tournament.stream, pair)
                return start_table(system(), club.id, "daer", [*pair, *others])
            except Refused:
                return None

        return sum(map(bool, race(2, work)))

    assert [attempt(add_members(club, 2)) for _ in range(8)] == [1] * 8


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("赵甲", ["zhao'jia", "zhao’jia", "zhj", "赵j"]),
        ("曾小明", ["xiaoming", "zengxm", "xm", "zeng xiǎo"]),
        ("吕芳", ["lu", "lyu", "lv", "lüfang", "lyufang"]),
    ],
)
def test_a_name_is_found_as_people_type_it(club, owner, cup, name, queries):
    commands.enter_members(system(), cup.stream, [enrol(club, name), enrol(club, "王大海")])

    for address in (url("members", club.id), url("find_seat", cup.stream)):
        for query in queries:
            found = text_of(owner.get(address, {"q": query}))
            assert (name in found, "王大海" in found) == (True, False), query


@pytest.fixture
def sign_up(stranger, cup):
    def send(name, **more):
        return submit(stranger, url("sign_up", cup.stream), name=name, **more)

    return send


def test_a_member_who_signs_up_is_entered_as_the_member(club, owner, stranger, cup, sign_up):
    member = enrol(club, "赵文", unit="合江")
    own, other = sign_up("赵 文", contact=PHONE), sign_up("钱乙")
    tab = Tab(owner, url("entries", cup.stream))

    assert text_of(own).replace("赵 文", "钱乙") == text_of(other)
    assert "赵文 合江 (member 1)" in text_of(owner.get(url("entries", cup.stream)))
    assert "member 1" not in text_of(stranger.get(url("entries", cup.stream)))
    tab.send("Approve all that fit")

    entrant = state(cup).entrants[1]
    assert (entrant.person, entrant.unit_name) == (member, "合江")
    assert Profile.objects.get(pk=member).phone == PHONE
    assert "Your number is 1" in text_of(stranger.get(own.wsgi_request.path))
    assert commands.enter_members(system(), cup.stream, [member])["entries"] == []
    erase(system(), club.id, member)
    assert not Person.objects.filter(name__contains="文").exists()
    rows = derived_rows()
    rebuild(quietly)
    assert derived_rows() == rows


def test_a_member_who_was_entered_meanwhile_keeps_one_number(club, owner, cup, sign_up):
    member = enrol(club, "赵文", phone="13900000002")
    sign_up("赵文", unit="泸县", contact=PHONE)
    applicant = applications(state(cup))[0].person
    commands.enter_members(system(), cup.stream, [member])
    answer = partial(submit, owner, url("answer_sign_ups", cup.stream), approve=applicant)

    assert "Say who these are first: 赵文" in text_of(answer())
    answer(**{f"who-{applicant}": member})

    assert (people_in(cup), applications(state(cup))) == ([member], [])
    assert Profile.objects.get(pk=member).phone == "13900000002"
    assert PHONE in text_of(owner.get(url("entry", cup.stream, 1)))


def test_a_program_says_which_namesake_signed_up(club, owner, cup, sign_up):
    twins = [enrol(club, "赵文") for _ in range(2)]
    for unit in ("合江", "泸县"):
        sign_up("赵文", unit=unit, contact=PHONE)
    path = f"tournaments/{cup.stream}/sign-ups/"
    first, second = api(owner, "GET", path).json()
    body = {"people": [first["person"], second["person"]], "approve": True}

    def answer(*people):
        who = [{"sign_up": a, "person": b} for a, b in zip(body["people"], people, strict=False)]
        return api(owner, "POST", f"{path}answer/", body | {"who": who}).json()

    assert (first["taken_as"], [each["number"] for each in first["candidates"]]) == ("", ["1", "2"])
    assert answer()["code"] == answer(str(enrol(club, "钱乙")), None)["code"] == "unsettled"
    assert answer(str(twins[1]), None)["entries"] == [1, 2]
    assert people_in(cup) == [twins[1], UUID(second["person"])]
    guest = api(owner, "GET", f"clubs/{club.id}/members/{second['person']}/").json()
    assert (guest["phone"], guest["unit"]) == (PHONE, "泸县")


def test_a_substitute_is_not_merged_with_a_player_of_the_same_round(club):
    tournament = TournamentFactory(club=club, players=8)
    substitutes.substitute(system(), tournament.stream, 1, "赵文", 1, 1)
    now = state(tournament)

    with pytest.raises(Refused, match="Both play in round 1"):
        merge(system(), club.id, now.entrants[2].person, now.substitutes[0].person)


def test_namesakes_are_told_apart_by_their_entry_numbers(club, owner, stranger, cup):
    guests = [(name, "合江") for name in ("张伟", "张伟", "钱乙", "孙丙")]
    commands.enter_guests(system(), cup.stream, guests, namesakes=True)
    days.play(cup)

    for page in ("teams", "chart"):
        shown = text_of(stranger.get(url(page, cup.stream)))
        assert ("张伟(1)" in shown, "张伟(2)" in shown, "钱乙(" in shown) == (True, True, False)
