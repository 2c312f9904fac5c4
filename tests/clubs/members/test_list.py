from datetime import date

import pytest
from django.utils import timezone

from clubs import queries
from clubs.members import commands
from clubs.models import Club, Profile
from frame.refusals import Refused
from ledger.models import StoredEvent
from tests.factories import TournamentFactory, state, system
from tests.web import api, submit, text_of, url
from tournaments.entries import commands as entries
from tournaments.entries.search import find_players


def shown(client, club, **query):
    rows = client.get(url("members", club.id), query).context["rows"]
    return [each.person.name for each, _ in rows]


@pytest.fixture
def three(enrol):
    return [
        enrol("曾小明", number="HJ-10", unit="合江", phone="13800000001", birth_year=1950),
        enrol("仇英", number="HJ-9", unit="叙永", extra={"住址": "南门"}),
        enrol("安平", number="007", birth_year=1948),
    ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["安平", "仇英", "曾小明"]),
        ({"q": "zxm"}, ["曾小明"]),
        ({"q": "qiu ying"}, ["仇英"]),
        ({"q": "小"}, ["曾小明"]),
        ({"q": "７号"}, ["安平"]),
        ({"q": "叙永"}, ["仇英"]),
        ({"q": "0001"}, ["曾小明"]),
        ({"q": "南门"}, ["仇英"]),
        ({"q": "\0%"}, []),
        ({"sort": "-name"}, ["曾小明", "仇英", "安平"]),
        ({"sort": "-birth_year"}, ["曾小明", "安平", "仇英"]),
        ({"sort": "unit"}, ["曾小明", "仇英", "安平"]),
        ({"sort": "extra:住址", "page": "x"}, ["仇英", "安平", "曾小明"]),
    ],
)
def test_searching_and_sorting(club, owner, three, query, names):
    assert shown(owner, club, **query) == names


def test_a_long_list_comes_in_pages_for_the_same_queries(
    club, owner, django_assert_max_num_queries
):
    commands.save_members(system(), club.id, [{"name": f"选手{n}"} for n in range(1, 251)])

    with django_assert_max_num_queries(20):
        assert shown(owner, club, page=3) == [f"选手{n}" for n in range(201, 251)]


def test_one_member_is_added_with_details_that_stay_out_of_the_ledger(club, owner, enrol):
    enrol("安平", number="009", extra={"住址": "北门"})
    typed = {"name": "赵甲", "phone": "１３８ 0000 0001", "sex": "female", "extra:住址": "南门"}

    submit(owner, url("new_member", club.id), birth_year=1950, joined="2020-03-01", **typed)

    added = Profile.objects.get(person__name="赵甲")
    assert (added.number, added.phone, added.extra) == ("010", "13800000001", {"住址": "南门"})
    assert (added.sex, added.birth_year, added.joined) == ("female", 1950, date(2020, 3, 1))
    assert "13800000001" not in str(list(StoredEvent.objects.values()))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"number": "007"}, "more than one member: 安平, 曾小明"),
        ({"birth_year": "2999"}, "A birth year is from 1900"),
        ({"phone": "none"}, "no phone number"),
        ({"joined": "2020-01-02", "left": "2020-01-01"}, "left before joining"),
        ({"joined": "0020-01-02"}, "too early"),
        ({"reading": "增"}, "not pinyin"),
    ],
)
def test_bad_details_change_nothing_and_stay_in_the_form(club, owner, three, typed, words):
    before = list(Profile.objects.order_by("number").values())

    response = submit(owner, url("member", club.id, three[0]), name="曾小明", unit="泸州", **typed)

    assert (response.status_code, list(Profile.objects.order_by("number").values())) == (
        400,
        before,
    )
    assert words in text_of(response)
    assert 'value="泸州"' in response.content.decode()


def test_a_corrected_reading_sorts_and_finds_until_the_name_changes(club, owner, enrol):
    person, _ = enrol("乐嘉"), enrol("马良")
    tournament = TournamentFactory(club=club, players=0)
    entries.enter_members(system(), tournament.stream, [person])
    assert shown(owner, club, sort="name") == ["马良", "乐嘉"]

    submit(owner, url("member", club.id, person), name="乐嘉", reading="luo jia")
    assert shown(owner, club, sort="name") == ["乐嘉", "马良"]
    assert [each.person for each in find_players(state(tournament), "luojia")] == [person]

    submit(owner, url("member", club.id, person), name="岳嘉", reading="luo jia")
    assert shown(owner, club, q="luo") == []


def test_a_member_leaves_and_rejoins_under_the_same_number(club, owner, three):
    submit(owner, url("remove_member", club.id, three[2]))
    assert (shown(owner, club, show="former"), len(shown(owner, club))) == (["安平"], 2)
    assert Profile.objects.get(pk=three[2]).left == timezone.localdate()

    submit(owner, url("rejoin_member", club.id, three[2]))
    assert shown(owner, club, show="former") == []
    assert queries.members_of(club.id).get(pk=three[2]).number == "007"


def test_the_clubs_columns_are_added_renamed_and_deleted(club, owner, three):
    address = url("member_columns", club.id)

    submit(owner, address, heading="介绍人")
    assert "already a column" in text_of(submit(owner, address, column="住址", heading="介绍人"))
    submit(owner, address, column="住址", heading="地址")
    assert Profile.objects.get(pk=three[1]).extra == {"地址": "南门"}
    submit(owner, address, column="地址", heading="地址", remove="1")

    assert Profile.objects.get(pk=three[1]).extra == {}
    assert Club.objects.get(id=club.id).columns == ["介绍人"]


def test_a_club_takes_thirty_columns(club, owner, enrol):
    enrol("赵甲", extra={str(n): "x" for n in range(30)})

    assert "at most 30" in text_of(submit(owner, url("member_columns", club.id), heading="多"))
    with pytest.raises(Refused, match="at most 30"):
        enrol("钱乙", extra={"多": "x"})


def test_many_members_are_saved_together_or_not_at_all(club, owner, three):
    path = f"clubs/{club.id}/members/"
    swap = [{"person": str(three[0]), "number": "007"}, {"person": str(three[2]), "number": "1"}]

    refused = api(owner, "PUT", path, {"members": [{"name": "赵甲"}, swap[0]]})
    saved = api(owner, "PUT", path, {"members": [{"name": "赵甲", "left": "2020-01-01"}, *swap]})

    assert (refused.status_code, saved.status_code) == (400, 200)
    listed = api(owner, "GET", f"{path}?sort=number&limit=2").json()
    assert [(each["number"], each["name"]) for each in listed] == [("1", "安平"), ("007", "曾小明")]
    assert listed[1]["phone"] == "13800000001"
    assert [each["name"] for each in api(owner, "GET", f"{path}?show=former").json()] == ["赵甲"]


def test_the_api_keeps_details_and_columns(club, owner, three):
    one, columns = f"clubs/{club.id}/members/{three[1]}/", f"clubs/{club.id}/columns/"

    api(owner, "POST", columns, {"heading": "介绍人"})
    api(owner, "PUT", one, {"sex": "female", "extra": {"介绍人": "安平"}})
    api(owner, "PUT", f"{columns}2/", {"heading": "推荐人"})
    assert api(owner, "DELETE", f"{columns}1/").json() == {"columns": ["推荐人"]}
    api(owner, "DELETE", one)
    api(owner, "POST", f"{one}rejoin/")

    kept = api(owner, "GET", one).json()
    assert (kept["reading"], kept["unit"], kept["sex"]) == ("qiu ying", "叙永", "female")
    assert (kept["extra"], kept["left"]) == ({"推荐人": "安平"}, None)


def test_members_enter_for_their_own_units_and_guests_keep_their_details(club, owner, three):
    tournament = TournamentFactory(club=club, players=0)
    rows = [{"person": three[0]}, {"name": "赵甲", "unit": "古蔺", "birth_year": 1940}]

    entries.enter_members(system(), tournament.stream, three[:2])
    entries.enter_people(system(), tournament.stream, rows)

    entrants = list(state(tournament).entrants.values())
    assert [each.unit_name for each in entrants] == ["合江", "叙永", "古蔺"]
    assert queries.profiles_of(club.id)[entrants[2].person].birth_year == 1940
    assert shown(owner, club, show="guests") == ["赵甲"]
