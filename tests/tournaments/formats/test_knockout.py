"""A knockout's seeds: by lot, by hand, and after groups."""

import pytest

from tests.factories import TournamentFactory, draw, finish, state
from tests.tournaments.days import press, tables
from tests.tournaments.formats.simulation import Simulation, lowest_number_wins
from tests.web import api, text_of, url
from tournaments.ranking.pairing import plan_draw

CUP = [{"kind": "knockout", "table_size": 2}]


def test_lots_give_the_bye_and_the_same_seed_gives_it_again():
    now = Simulation(3, stages=CUP).state

    byes = [plan_draw(now, str(seed)).byes[0] for seed in range(12)]

    assert set(byes) == {1, 2, 3}
    assert byes == [plan_draw(now, str(seed)).byes[0] for seed in range(12)]


def test_the_bracket_names_nobody_until_the_lots_are_drawn(club, owner):
    tournament = TournamentFactory(club=club, players=3, stages=CUP)
    address = f"tournaments/{tournament.stream}/brackets/0/"
    page = owner.get(url("bracket", tournament.stream)).text
    assert ("Seed no. 1" in page, "选手01" in page) == (True, False)
    assert api(owner, "GET", address).json()["seeds"] == []

    press(owner, "draft", tournament, "draw", number=1, seed="春")
    draw(tournament)

    lots = plan_draw(Simulation(3, stages=CUP).state, "春").layout.groups[0]
    assert api(owner, "GET", address).json()["seeds"] == lots


def test_the_organizer_seeds_some_by_hand_and_lots_place_the_rest(club, owner):
    tournament = TournamentFactory(club=club, players=6, stages=CUP)
    assert "Seed players by hand" in text_of(owner.get(url("control", tournament.stream)))

    page = press(owner, "control", tournament, "draw", number=1, seed="s", seeds="５，３")

    assert "Seeded by hand" in text_of(page)
    assert page.context["forms"]["draw"]["seeds"].value() == "5 3"
    draw(tournament)
    assert sorted(state(tournament).rounds[0].seating.byes) == [3, 5]


@pytest.mark.parametrize(
    ("kind", "seeds", "words"),
    [
        ("knockout", [2, 2], "seeded twice"),
        ("knockout", [9], "No player has the number 9"),
        ("schedule", [1], "Seeds are for a first round"),
    ],
)
def test_wrong_seeds_are_refused(club, owner, kind, seeds, words):
    tournament = TournamentFactory(club=club, players=4, stages=[{"kind": kind}])
    asked = {"number": 1, "seed": "s", "seeds": seeds}

    refused = api(owner, "POST", f"tournaments/{tournament.stream}/draft/", asked)

    assert words in refused.text
    assert not state(tournament).drafts


def test_seeds_by_hand_come_before_ratings_through_the_api(club, owner):
    tournament = TournamentFactory(club=club, players=3, stages=CUP, seeded=True)
    asked = {"number": 1, "seed": "s", "seeds": [3]}

    api(owner, "POST", f"tournaments/{tournament.stream}/draft/", asked)
    draw(tournament)

    assert state(tournament).rounds[0].layout.groups == [[3, 1, 2]]


@pytest.mark.parametrize("kind", ["swiss", "groups"])
def test_seeds_by_hand_are_kept_apart_in_other_formats_too(kind):
    seating = Simulation(8, stages=[{"kind": kind}]).play(seeds=[1, 4])

    assert [len({1, 4} & {*table.entries}) for table in seating.tables] == [1, 1]


@pytest.mark.parametrize(
    ("knockout", "rounds_apart"), [({"advance": 2}, 1), ({"table_size": 2}, 2)]
)
@pytest.mark.parametrize("runners_up", [(5, 6, 7, 8), (8, 7, 6, 5), (6, 8, 5, 7), (7, 8, 5, 6)])
def test_group_mates_are_parted_for_as_long_as_can_be(knockout, rounds_apart, runners_up):
    stages = [{"kind": "groups", "groups": 4}, {"kind": "knockout", "players": 8, **knockout}]
    day = Simulation(16, stages=stages)
    points = {entry: 40 - place for place, entry in enumerate((1, 2, 3, 4, *runners_up))}
    day.play(lambda entries: [points.get(entry, -entry) for entry in entries])
    assert day.cut() == [1, 2, 3, 4, *runners_up]

    for _ in range(rounds_apart):
        # A group's two have numbers that add up to 9. Let both go on wherever they can.
        seating = day.play(lambda e: lowest_number_wins([min(n, 9 - n) for n in e]))
        assert not [t for t in seating.tables if any(9 - n in t.entries for n in t.entries)]


def test_the_published_knockout_parts_group_mates(club, owner):
    stages = [{"kind": "groups", "groups": 2}, {"kind": "knockout", "players": 4, "table_size": 2}]
    tournament = TournamentFactory(club=club, stages=stages)
    points = {1: 9, 2: 8, 4: 3, 3: 4, 5: -5, 8: -7, 6: -5, 7: -7}
    for match, table in zip(draw(tournament), tables(tournament), strict=True):
        finish(match, *(points[entry] for entry in table))
    api(owner, "POST", f"tournaments/{tournament.stream}/cuts/", {"stage": 1})

    page = press(owner, "control", tournament, "draw", number=2, seed="s")

    assert [sorted(t.entries) for t in page.context["draft"].seating.tables] == [[1, 3], [2, 4]]
