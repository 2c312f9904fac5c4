from fractions import Fraction

import pytest

from scoring.official import Deduction
from scoring.placement import match_points
from scoring.standings import rank
from scoring.tallies import RoundResult, TableTotals, Tally, add_up
from scoring.teams import TeamMember, team_standings

SCALE = [4, 2, 1, 0]


def tallied(players, *rounds):
    tallies = {entry: Tally() for entry in range(1, players + 1)}
    add_up(tallies, rounds, SCALE)
    return tallies


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ([9, -1, 2, -10], [4, 1, 2, 0]),
        ([5, 5, -4, -6], [3, 3, 1, 0]),
        ([2, 2, 2, -6], [Fraction(7, 3)] * 3 + [0]),
        ([3, 0, -3], [3, Fraction(3, 2), Fraction(3, 4)]),
    ],
    ids=["no tie", "two tie", "three tie", "a short table"],
)
def test_match_points_are_exact_and_keep_their_mean(totals, points):
    assert match_points(SCALE, totals) == points
    assert sum(points) / len(points) == Fraction(7, 4)


def test_every_figure_of_two_rounds():
    first = RoundResult([TableTotals([1, 2, 3, 4], [9, 1, -4, -6])], [5], {})
    second = RoundResult([TableTotals([5, 2, 3, 1], [7, 3, -2, -8])], [4], {})

    one = tallied(5, first, second)[1]

    assert (one.match_points, one.hand_points, one.best_match, one.first_places) == (4, 1, 9, 1)
    assert one.progressive == 4 + 4
    assert one.opponents == (4 + 2 + Fraction(7, 4)) + (Fraction(23, 4) + 4 + 2)


def test_a_bye_earns_the_mean_and_counts_as_equal_opponents():
    resting = tallied(5, RoundResult([TableTotals([1, 2, 3, 4], [9, 1, -4, -6])], [5], {}))[5]

    assert (resting.match_points, resting.hand_points) == (Fraction(7, 4), 0)
    assert resting.opponents == 3 * Fraction(7, 4)


def test_a_deduction_can_change_the_places_and_a_forfeit_comes_last():
    deductions = {
        1: Deduction(forfeit=True),
        2: Deduction(hand_points=10),
        3: Deduction(match_points=1),
    }

    tallies = tallied(4, RoundResult([TableTotals([1, 2, 3, 4], [9, 1, -4, -6])], [], deductions))

    assert [(each.match_points, each.hand_points) for each in tallies.values()] == [
        (0, 0),
        (1, -9),
        (3, -4),
        (2, -6),
    ]


def test_each_row_says_what_parted_it_from_the_one_above():
    values = {1: [3, 0], 2: [Fraction(7, 3), 5], 3: [Fraction(7, 3), 5], 4: [Fraction(7, 3), 6]}

    assert rank(["a", "b"], values) == [(1, 1, None), (4, 2, "a"), (2, 3, "b"), (3, 3, None)]


@pytest.mark.parametrize(
    ("method", "best", "expected"),
    [
        ("match_points", None, [("b", 9), ("a", 8)]),
        ("match_points", 2, [("a", 8), ("b", 7)]),
        ("places", 2, [("b", 5), ("a", 6)]),
        ("places", None, [("b", 9), ("a", 12)]),
    ],
)
def test_teams(method, best, expected):
    teams = {
        "a": [TeamMember(1, 1, 7, 0), TeamMember(5, 5, 1, 0)],
        "b": [TeamMember(2, 2, 4, 0), TeamMember(3, 3, 3, 0), TeamMember(4, 4, 2, 0)],
    }

    assert [(row.team, row.total) for row in team_standings(teams, method, best, 5)] == expected
