from itertools import combinations

import pytest

from tools import find_starters
from tournaments.draws.designs import longest_design, row_design
from tournaments.draws.starters import STARTERS


def meetings_in(design, players, size):
    for tables in design:
        assert sorted(p for table in tables for p in table) == list(range(players))
        assert {len(table) for table in tables} == {size}
    return [pair for tables in design for t in tables for pair in combinations(sorted(t), 2)]


@pytest.mark.parametrize(("size", "players"), STARTERS)
def test_a_shipped_starter_reaches_the_bound(size, players):
    design = longest_design(players, size, 100)
    met = meetings_in(design, players, size)
    assert len(design) == (players - 1) // (size - 1)
    assert len(met) == len(set(met))


@pytest.mark.parametrize(
    ("size", "length", "rounds"),
    [
        (4, 4, 5),
        (4, 9, 9),
        (4, 20, 25),
        (4, 10, 8),
        (3, 27, 40),
        (5, 25, 31),
        (8, 8, 9),
        (2, 6, 11),
    ],
)
def test_rows_give_rounds_without_repeats(size, length, rounds):
    design = row_design(size * length, size, rounds)
    met = meetings_in(design, size * length, size)
    assert len(design) == rounds
    assert len(met) == len(set(met))


def test_the_script_finds_the_starter_that_is_shipped():
    assert STARTERS[4, 24][2][:60] in find_starters.entry(find_starters.Shape(4, 7, 3, 3))
    assert {(shape.table_size, shape.players) for shape in find_starters.SHAPES} == set(STARTERS)
