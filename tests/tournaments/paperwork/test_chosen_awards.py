import pytest

from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from ledger.store import SYSTEM, new_key
from tests.factories import accepted, add_members, state, system
from tests.tournaments.public.festivals import festival, play_to_the_end
from tests.web import api, keyed, submit, text_of, url
from tournaments.entries import penalties
from tournaments.paperwork import chosen_awards
from tournaments.team_officials.commands import write_officials


@pytest.fixture
def tournament(club):
    return festival(club)


@pytest.fixture
def leader(club, tournament):
    (person,) = add_members(club, 1)
    write_officials(tournament, {person: ("兰溪镇", "领队")})
    return person


def give(client, tournament, title, **fields):
    return submit(
        client, url("chosen_awards", tournament.stream), form="give", title=title, **fields
    )


def route(tournament):
    return f"tournaments/{tournament.stream}/chosen-awards/"


def listed(client, tournament):
    found = api(client, "GET", route(tournament)).json()
    return [(each["title"], each["winner"]["name"]) for each in found]


def test_the_winners_show_wherever_winners_do(owner, stranger, tournament, leader):
    stream = tournament.stream
    give(
        owner, tournament, "道德风尚奖", entries=[8], officials=[leader], others="<b>裁判甲\r\n\r\n"
    )
    assert "道德风尚奖" not in text_of(stranger.get(url("event", stream)))
    play_to_the_end(tournament)
    assert "优秀组织奖" not in text_of(stranger.get(url("event", stream)))
    give(owner, tournament, "优秀组织奖", units=["兰溪镇"])

    event = text_of(stranger.get(url("event", stream)))
    assert "道德风尚奖 王玉珍 兰溪镇 选手01 兰溪镇 领队 <b>裁判甲 优秀组织奖 兰溪镇" in event
    book = text_of(owner.get(url("print_results", stream)))
    assert "道德风尚奖 — 王玉珍 兰溪镇 道德风尚奖 — 选手01 领队 兰溪镇" in book
    certificates = text_of(owner.get(url("print_certificates", stream)))
    assert certificates.count("is awarded 道德风尚奖 In recognition") == 3
    assert certificates.count("is awarded 优秀组织奖 In recognition") == 1
    assert "道德风尚奖 优秀组织奖" in text_of(stranger.get(url("my_day", stream, 8)))
    assert "优秀组织奖" not in text_of(stranger.get(url("my_day", stream, 1)))
    own = text_of(stranger.get(url("my_certificate", stream, 8)))
    assert ("Certificate of participation" in own, own.count("is awarded")) == (True, 2)

    last = api(owner, "GET", route(tournament)).json()[-1]
    submit(owner, url("chosen_awards", stream), form="take_back", award=last["id"])
    assert "优秀组织奖" not in text_of(stranger.get(url("my_day", stream, 8)))


def test_giving_twice_gives_once(owner, tournament):
    key = new_key()
    for more in ({"key": key}, {"key": key}, {"others": "梅山镇\n梅山镇"}):
        assert (
            give(owner, tournament, "奖", entries=[1], units=["梅山镇"], **more).status_code == 200
        )
    assert listed(owner, tournament) == [("奖", "赵文"), ("奖", "梅山镇")]


def test_a_refusal_keeps_what_was_typed(owner, tournament, monkeypatch):
    page = give(owner, tournament, "道德风尚奖")
    assert (page.status_code, "Choose who gets “道德风尚奖”" in text_of(page)) == (400, True)
    monkeypatch.setattr(chosen_awards, "MOST_CHOSEN", 2)
    page = give(owner, tournament, "奖", entries=[1, 2], others="裁判甲")
    assert "At most 2 winners" in text_of(page)
    assert ("裁判甲" in page.text, page.text.count(" checked")) == (True, 2)
    assert listed(owner, tournament) == []


def test_the_api_gives_and_takes_back(owner, referee, tournament):
    def post(client, **body):
        return api(client, "POST", route(tournament), {"title": "奖", **body}, **keyed())

    assert post(referee, entries=[1]).status_code == 403
    for body in (
        {"entries": [1, 99]},
        {"units": ["无此镇"]},
        {"officials": [str(tournament.stream)]},
    ):
        assert post(owner, **body).json()["code"] == "bad_award"
    first, _ = post(owner, entries=[1, 2]).json()["ids"]
    assert api(owner, "DELETE", f"{route(tournament)}{first}/", **keyed()).status_code == 200
    (award,) = api(referee, "GET", f"tournaments/{tournament.stream}/awards/").json()
    assert [(each["name"], each["place"]) for each in award["winners"]] == [("钱秀英", None)]


def test_a_player_who_is_disqualified_loses_it(owner, tournament):
    give(owner, tournament, "道德风尚奖", entries=[1])
    accepted(penalties.penalise, tournament.stream, 1, "disqualification", 1, "cheating")
    assert "not awarded" in text_of(owner.get(url("chosen_awards", tournament.stream)))
    assert "道德风尚奖" not in text_of(owner.get(url("print_certificates", tournament.stream)))


def test_an_award_to_a_typed_name_is_in_that_persons_export(club, owner, tournament):
    referee, other = add_members(club, 2)
    give(owner, tournament, "优秀裁判员", others="选手01")

    exported = [data_of(SYSTEM, club.id, each)["chosen_awards"] for each in (referee, other)]

    assert [[each["award"] for each in own] for own in exported] == [["优秀裁判员"], []]


def test_they_are_exported_and_erased_with_a_person(club, owner, tournament, leader):
    player = state(tournament).entrants[2].person
    give(owner, tournament, "钱秀英杯", entries=[2], officials=[leader], others="钱秀英")
    for person in (player, leader):
        exported = data_of(SYSTEM, club.id, person)["chosen_awards"]
        assert [each["award"] for each in exported] == ["钱秀英杯"]
    for person in (player, leader):
        erase(system(), club.id, person)
    left = listed(owner, tournament)
    assert (len(left), "钱秀英" in str(left), "选手01" in str(left)) == (2, False, False)
