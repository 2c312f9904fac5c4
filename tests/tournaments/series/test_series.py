"""A series adds up several tournaments."""

from uuid import UUID

import pytest

from clubs.members.commands import save_members
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from tests.factories import (
    TournamentFactory,
    accepted,
    add_members,
    appoint,
    draw,
    finish,
    state,
    system,
)
from tests.tournaments import days
from tests.web import api, submit, text_of, url
from tournaments.entries import commands
from tournaments.series.models import Series


@pytest.fixture
def legs(club):
    """Members 1 to 4 finish in that order; then 2 to 5 in reverse."""
    people = add_members(club, 5)
    first, second = (TournamentFactory(club=club, players=0) for _ in range(2))
    commands.enter_members(system(), first.stream, people[:4])
    commands.enter_members(system(), second.stream, people[1:])
    days.play(first)
    days.play(second, strength=lambda entry: entry)
    return [first, second]


def create(owner, club, legs, **plan):
    chosen = [each.stream for each in legs]
    fields = {"name": "年度系列赛", "tournaments": chosen, "adds_up": "places", **plan}
    return submit(owner, url("new_series", club.id), **fields)


def totals(owner, page):
    board = api(owner, "GET", f"series/{page.context['series'].id}/leaderboard/").json()
    return [(row["rank"], row["name"][-1], row["total"]) for row in board["rows"]]


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ({}, [(1, "1", "4"), (1, "5", "4"), (3, "2", "4"), (3, "4", "4"), (5, "3", "4")]),
        (
            {"place_points": "１０、６、５"},
            [(1, "1", "10"), (1, "5", "10"), (3, "3", "10"), (4, "2", "6"), (4, "4", "6")],
        ),
        (
            {"adds_up": "match_points", "best": 1},
            [(1, "1", "4"), (1, "5", "4"), (3, "2", "2"), (3, "4", "2"), (5, "3", "1")],
        ),
    ],
)
def test_it_adds_up_places_or_match_points(owner, club, legs, plan, expected):
    assert totals(owner, create(owner, club, legs, **plan)) == expected


def test_the_page_and_the_download_show_each_leg(owner, club, legs):
    page = create(owner, club, [*legs, TournamentFactory(club=club)], best=1)
    lines = owner.get(url("series_file", page.context["series"].id, "csv")).content.decode()

    assert "3 选手02 3 3 Not counted ( 1 ) —" in text_of(page)
    assert f"Total,{legs[0].title.text},{legs[1].title.text}" in lines
    assert "3,选手02,,3,3,Not counted: 1,\r\n" in lines


def test_a_tie_shares_its_places_and_a_correction_shows_at_once(owner, club):
    tournament = TournamentFactory(club=club, players=4)
    finish(draw(tournament)[0], 1, 1, 1, -3)
    page = create(owner, club, [tournament], place_points="4/2/1")
    assert [total for *_, total in totals(owner, page)] == ["7/3", "7/3", "7/3", "0"]

    days.correct(owner, tournament, 1, {1: -9, 2: 1, 3: 3, 4: 5})

    assert totals(owner, page) == [(1, "4", "4"), (2, "3", "2"), (3, "2", "1"), (4, "1", "0")]


def test_a_guest_is_known_again_by_name_and_unit_and_namesakes_stay_apart(owner, club):
    legs = [TournamentFactory(club=club, players=0) for _ in range(2)]
    for leg, unit in zip(legs, ("合江", "泸县"), strict=True):
        guests = [("赵甲", "合江"), ("钱乙", unit), ("孙丙", "合江"), ("孙丙", "合江")]
        commands.enter_guests(system(), leg.stream, guests, namesakes=True)
        days.play(leg)

    found = [(name, total) for _, name, total in totals(owner, create(owner, club, legs))]

    assert found == [("甲", "8"), *[("乙", "3")] * 2, *[("丙", "2")] * 2, *[("丙", "1")] * 2]


def test_erasing_a_guest_moves_nobody(owner, club):
    legs = [TournamentFactory(club=club, players=0) for _ in range(2)]
    for leg in legs:
        guests = [(name, "合江") for name in ("赵甲", "钱乙", "孙丙", "李丁")]
        commands.enter_guests(system(), leg.stream, guests)
        days.play(leg)
    page = create(owner, club, legs)

    for leg in legs:
        erase(system(), club.id, state(leg).entrants[1].person)
        api(owner, "PUT", f"series/{page.context['series'].id}/", {"name": "改名"})

        assert [total for *_, total in totals(owner, page)] == ["8", "6", "4", "2"]


def test_erasing_a_member_who_changed_units_moves_nobody(owner, club):
    people = add_members(club, 4)
    legs = [TournamentFactory(club=club, players=0) for _ in range(2)]
    for leg, unit in zip(legs, ("合江", "泸县"), strict=True):
        commands.enter_members(system(), leg.stream, people, unit)
        days.play(leg)
    page = create(owner, club, legs)
    before = [(rank, total) for rank, _, total in totals(owner, page)]

    erase(system(), club.id, people[0])

    assert [(rank, total) for rank, _, total in totals(owner, page)] == before


def test_a_merged_player_has_one_row_under_the_name_that_was_kept(owner, club, legs):
    kept, duplicate = state(legs[0]).entrants[1].person, state(legs[1]).entrants[4].person

    merge(system(), club.id, kept, duplicate)

    found = totals(owner, create(owner, club, legs))
    assert (found[0], len(found)) == ((1, "1", "8"), 4)


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"place_points": "1/2"}, "highest first"),
        ({"place_points": "a"}, "whole numbers"),
        ({"best": 61}, "must be 1 to 60"),
    ],
)
def test_a_bad_plan_keeps_the_form(owner, club, plan, words):
    page = create(owner, club, [], **plan)

    assert (page.status_code, words in text_of(page), Series.objects.count()) == (400, True, 0)
    assert 'value="年度系列赛"' in page.content.decode()


def test_the_api_keeps_a_series_of_the_clubs_own_tournaments(owner, club, legs):
    path, plan = f"clubs/{club.id}/series/", {"name": "甲", "place_points": [3, 1]}
    made = api(owner, "POST", path, plan).json()
    one, theirs = f"series/{made['id']}/", TournamentFactory(public=True)

    refused = api(owner, "PUT", one, plan | {"tournaments": [str(theirs.stream)]})
    api(owner, "PUT", one, plan | {"tournaments": [str(legs[0].stream)]})

    assert refused.json()["code"] == "bad_series"
    assert api(owner, "GET", path).json()[0]["tournaments"] == [str(legs[0].stream)]
    form = owner.get(url("change_series", made["id"])).content.decode()
    assert (form.count(" checked"), 'value="3/1"' in form) == (1, True)
    assert (api(owner, "DELETE", one).status_code, Series.objects.count()) == (204, 0)


def test_members_read_a_series_and_only_organizers_keep_it(owner, club, client_of, outsider):
    series = create(owner, club, []).context["series"].id
    member = client_of(appoint(club, "member"))
    reading = [url("club_series", club.id), url("series", series)]
    reading += [
        f"/api/v1/series/{series}/{end}" for end in ("", "leaderboard/", "leaderboard.xlsx")
    ]
    keeping = [
        url("new_series", club.id),
        url("change_series", series),
        url("remove_series", series),
    ]

    assert {member.get(address).status_code for address in reading} == {200}
    assert {outsider.get(address).status_code for address in reading} == {403}
    assert {submit(member, address).status_code for address in keeping} == {403}
    assert "There is none yet" in text_of(submit(owner, keeping[-1]))


def played_by(club, members, guests):
    leg = TournamentFactory(club=club, players=0)
    commands.enter_guests(system(), leg.stream, guests, namesakes=True)
    accepted(commands.enter_members, leg.stream, members)
    days.play(leg)
    return leg


def member_named(club, name, unit=""):
    return UUID(accepted(save_members, club.id, [{"name": name, "unit": unit}])["people"][0])


def test_a_guest_who_has_since_joined_has_one_row_also_once_erased(owner, club):
    others = add_members(club, 3)
    first = played_by(club, others, [("甲 一", "合江")])
    member = member_named(club, "甲一")
    second = TournamentFactory(club=club, players=0)
    commands.enter_members(system(), second.stream, [member, *others])
    days.play(second)
    page = create(owner, club, [first, second])

    top, *rest = page.context["board"].rows
    assert (top.entrant.person, top.entrant.name, top.total, len(rest)) == (member, "甲一", 8, 3)
    erase(system(), club.id, member)
    assert [total for *_, total in totals(owner, page)] == ["8", "6", "4", "2"]


def test_a_guest_who_may_be_either_of_two_members_stays_apart_and_is_told_apart(owner, club):
    others = add_members(club, 2)
    twins = [member_named(club, "甲一") for _ in range(2)]
    legs = [
        played_by(club, others, [("甲一", ""), ("乙二", "")]),
        played_by(club, [twins[0], *others], [("乙二", "")]),
    ]
    page = create(owner, club, legs)
    before = [(rank, total) for rank, _, total in totals(owner, page)]
    lines = owner.get(url("series_file", page.context["series"].id, "csv")).content.decode()

    assert len(before) == 5
    for mark in ("member 3", "leg 1, number 1"):
        assert (f"甲一 {mark}" in text_of(page), f"甲一 ({mark})" in lines) == (True, True)
    erase(system(), club.id, twins[1])
    assert [(rank, total) for rank, _, total in totals(owner, page)] == before
