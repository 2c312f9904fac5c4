"""Erasing blots a name out only where it means that person, or the organizer says that it does."""

import pytest

from clubs.members.commands import change_details
from clubs.models import Profile
from ledger.models import Note
from tests.factories import TournamentFactory, add_members, draw, system
from tests.tabs import Tab
from tests.web import api, text_of, url
from tournaments.entries import commands, penalties
from tournaments.models import Title

PHONE = "13800000001"


def extra_of(person):
    return Profile.objects.get(pk=person).extra


@pytest.fixture
def neighbour(enrol):
    return enrol("赵甲", extra={"住址": "黎明路8号", "介绍人": "黎明", "备注": "黎明的邻居"})


def test_an_address_stays_unless_it_is_ticked(club, owner, enrol, neighbour):
    page = url("erase_member", club.id, enrol("黎明"))
    TournamentFactory(club=club, players=0, title="黎明杯")
    assert "住址 of 赵甲 (1): 黎明路8号" in text_of(owner.get(page))

    Tab(owner, page).send("Erase for good", name="黎明")

    assert extra_of(neighbour) == {"住址": "黎明路8号", "介绍人": "□□", "备注": "黎明的邻居"}
    assert Title.objects.get().text == "黎明杯"


def test_a_unit_that_is_spelt_as_a_short_name_stays(club, owner, enrol):
    villager = enrol("赵甲", unit="黎明")

    api(owner, "DELETE", f"clubs/{club.id}/members/{enrol('黎明')}/data/")

    assert Profile.objects.get().pk == villager
    assert Profile.objects.get().unit == "黎明"


def test_a_program_lists_the_texts_and_chooses(club, owner, enrol, neighbour):
    path = f"clubs/{club.id}/members/{enrol('黎明')}/erasure/"
    listed = {each["text"]: each for each in api(owner, "GET", path).json()}

    assert [text for text, each in listed.items() if each["suggested"]] == ["黎明"]
    assert api(owner, "POST", path, {"blot": [str(club.id)]}).json()["code"] == "no_mention"
    assert api(owner, "POST", path, {"blot": [listed["黎明的邻居"]["id"]]}).json()["spared"] == 2
    assert extra_of(neighbour) == {"住址": "黎明路8号", "介绍人": "黎明", "备注": "□□的邻居"}


def test_a_text_that_changed_since_the_page_was_opened_stops_the_erasure(
    club, owner, enrol, neighbour
):
    person = enrol("黎明")
    tab = Tab(owner, url("erase_member", club.id, person))
    change_details(system(), club.id, neighbour, {"extra": {"介绍人": "黎明路的老钱"}})

    assert "Nothing was saved" in text_of(tab.send("Erase for good", name="黎明").response)
    assert Profile.objects.filter(pk=person).exists()


@pytest.mark.parametrize(("namesakes", "left"), [(0, "□□迟到"), (1, "张伟迟到")])
def test_a_living_namesake_is_never_blotted_unasked(club, owner, enrol, namesakes, left):
    person, twins = enrol("张伟", phone=PHONE), [enrol("张伟") for _ in range(namesakes)]
    other = enrol("赵甲", extra={"介绍人": "张伟", "联系人": f"张伟 {PHONE}", "备注": f"打{PHONE}"})
    tournament = TournamentFactory(club=club, players=0)
    players = [*twins, person, *add_members(club, 3 - namesakes)]
    commands.enter_members(system(), tournament.stream, players)
    draw(tournament)
    penalties.penalise(system(), tournament.stream, 1, "lateness", 1, "张伟迟到", 5)

    api(owner, "DELETE", f"clubs/{club.id}/members/{person}/data/")

    assert Note.objects.get().text == left
    assert extra_of(other) == {"介绍人": left[:2], "联系人": "□□ □□", "备注": "打□□"}


def test_a_phone_that_another_member_shares_is_not_blotted_unasked(club, owner, enrol):
    person, spouse = enrol("赵甲", phone=PHONE), enrol("钱乙", phone=PHONE, extra={"家": PHONE})

    answer = api(owner, "DELETE", f"clubs/{club.id}/members/{person}/data/").json()

    assert (extra_of(spouse), answer["spared"]) == ({"家": PHONE}, 1)
