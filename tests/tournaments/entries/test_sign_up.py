"""The sign-up's deadline, what it asks, whole teams, and erasing."""

import re

import pytest

from clubs.members.commands import add_people
from clubs.models import Person, Profile
from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from ledger.models import Note
from ledger.store import SYSTEM
from tests.factories import TournamentFactory, accepted, state, system
from tests.tournaments.public.festivals import PHONE, PRIZES, describe, in_days
from tests.web import api, submit, text_of, url
from tournaments.entries import sign_ups
from tournaments.entries.models import SignUpDetails
from tournaments.paperwork.commands import set_prizes
from tournaments.queries import applications

TEAM = {
    "unit": "梅山镇",
    "contact": PHONE,
    **{"name1": "赵文", "sex1": "male", "birth_year1": 1950},
    **{"name7": "钱秀英", "sex7": "female", "birth_year7": 1940},
}


@pytest.fixture
def cup(club):
    tournament = TournamentFactory(club=club, players=0, sign_up=True, public=True)
    set_prizes(SYSTEM, tournament.pk, PRIZES)
    return tournament


def member(club, **details):
    return Profile.objects.get(pk=add_people(system(), club.id, [details], True)["people"][0])


def test_the_deadline_lasts_to_the_end_of_its_day(cup, stranger):
    describe(cup, sign_up_until=in_days(0))
    late = {"name": "赵文", "sex": "male", "birth_year": 1950}
    assert "Sign up by the end of" in text_of(stranger.get(url("sign_up", cup.pk)))
    assert (
        api(stranger, "POST", f"tournaments/{cup.pk}/sign-ups/", {"name": "甲"}).status_code == 201
    )

    describe(cup, sign_up_until=in_days(-1))

    assert "The sign-up is closed." in text_of(submit(stranger, url("sign_up", cup.pk), **late))
    team = {"unit": "梅山镇", "players": [late]}
    refused = api(stranger, "POST", f"tournaments/{cup.pk}/team/sign-ups/", team).json()
    assert (refused["code"], len(applications(state(cup)))) == ("sign_up_closed", 1)


@pytest.mark.parametrize(
    ("prizes", "asked"),
    [
        ([0], []),
        ([0, 2], ["sex"]),
        ([3], ["birth_year"]),
        ([4], ["unit"]),
        ([2, 3, 4], ["sex", "birth_year", "unit"]),
    ],
)
def test_it_asks_and_keeps_only_what_the_prizes_need(club, stranger, prizes, asked):
    cup = TournamentFactory(club=club, players=0, sign_up=True, public=True, teammates_apart=False)
    set_prizes(SYSTEM, cup.pk, [PRIZES[each] for each in prizes])

    page = stranger.get(url("sign_up", cup.pk)).text

    assert re.findall(r'<label for="id_(\w+)"', page) == ["name", *asked, "contact"]
    assert ("A whole team" in page) == ("unit" in asked)
    given = {"name": "赵文", "sex": "male", "birth_year": 1950}
    api(stranger, "POST", f"tournaments/{cup.pk}/sign-ups/", given)
    kept = SignUpDetails.objects.get()
    assert (bool(kept.sex), bool(kept.birth_year)) == ("sex" in asked, "birth_year" in asked)


def test_a_team_is_approved_as_the_people_that_they_are(club, cup, stranger, owner):
    known, namesake = member(club, name="赵文"), member(club, name="钱秀英", birth_year=1990)

    status = submit(stranger, url("sign_up_team", cup.pk), **TEAM)

    assert text_of(status).count("waits for the organizer") == 2
    assert "钱秀英 梅山镇 Female 1940" in text_of(owner.get(url("entries", cup.pk)))
    assert "1940" not in text_of(stranger.get(url("entries", cup.pk)))
    first_id = applications(state(cup))[0].person
    assert "钱秀英" not in stranger.get(url("signed_up", cup.pk, first_id)).text

    submit(owner, url("answer_sign_ups", cup.pk), approve="all")

    one, other = state(cup).entrants.values()
    assert (one.person, one.unit_name, other.unit_name) == (known.pk, "梅山镇", "梅山镇")
    assert other.person != namesake.pk
    kept = Profile.objects.values_list("sex", "birth_year", "phone")
    assert kept.get(pk=one.person) == ("male", 1950, PHONE)
    assert kept.get(pk=other.person) == ("female", 1940, "")
    assert "Your number is 2." in text_of(stranger.get(status.wsgi_request.path))
    assert data_of(SYSTEM, club.id, known.pk)["sign_ups"][0]["birth_year"] == 1950


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"name7": "赵 文"}, "赵 文 has already signed up"),
        ({"name7": ""}, "This field is required"),
        ({"birth_year7": 58}, "greater than or equal to 1900"),
        ({"unit": " "}, "This field is required"),
    ],
)
def test_a_faulty_team_signs_nobody_up_and_keeps_what_was_typed(cup, stranger, change, told):
    page = submit(stranger, url("sign_up_team", cup.pk), **TEAM | change)

    assert (page.status_code, told in text_of(page)) == (400, True)
    assert ('value="赵文"' in page.text, "<details open>" in page.text) == (True, True)
    assert (applications(state(cup)), Person.objects.count()) == ([], 0)


@pytest.mark.parametrize("declined", [False, True])
def test_erasing_a_member_reaches_their_sign_up_but_not_a_namesakes(club, cup, owner, declined):
    own = member(club, name="赵文", unit="梅山镇", birth_year=1950)
    theirs = sign_ups.sign_up(system(), cup.pk, "赵文", "梅山镇", PHONE, "male", 1950)["id"]
    anothers = sign_ups.sign_up(system(), cup.pk, "赵文", "兰溪镇", "", "male", 1980)["id"]
    if declined:
        accepted(sign_ups.answer_sign_ups, cup.pk, [theirs], False)

    erase(system(), club.id, own.pk)

    assert [str(each.pk) for each in Person.objects.filter(name="赵文")] == [anothers]
    assert [str(each.pk) for each in SignUpDetails.objects.all()] == [anothers]
    assert not Note.objects.filter(text=PHONE).exists()
    listed = applications(state(cup)) + applications(state(cup), "declined")
    assert [str(each.person) for each in listed] == [anothers]
    approval = {"people": [theirs], "approve": True}
    assert api(owner, "POST", f"tournaments/{cup.pk}/sign-ups/answer/", approval).status_code == 404
