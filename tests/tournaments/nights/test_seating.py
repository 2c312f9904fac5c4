"""The tables of a club night."""

from collections import Counter
from itertools import combinations
from uuid import UUID

import pytest

from gameplay.rules.registry import GAMES
from tournaments.nights.seating import seat, sizes_for


def people(count):
    return [UUID(int=number) for number in range(count)]


@pytest.mark.parametrize(
    ("players", "usual", "allowed", "sizes"),
    [
        (9, 4, (2, 3, 4), [3, 3, 3]),
        (10, 4, (2, 3, 4), [4, 3, 3]),
        (12, 4, (2, 3, 4), [4, 4, 4]),
        (12, 3, (2, 3, 4), [3, 3, 3, 3]),
        (7, 3, (2, 3, 4), [4, 3]),
        (5, 4, (2, 3, 4), [4]),
        (2, 4, (2, 3, 4), [2]),
        (1, 4, (2, 3, 4), []),
        (9, 4, (4,), [4, 4]),
        (3, 4, (4,), []),
    ],
)
def test_sizes(players, usual, allowed, sizes):
    assert sizes_for(players, usual, allowed) == sizes


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_gets_only_tables_that_it_allows_and_just_as_planned(game):
    for usual in game.seats:
        for count in range(18):
            sizes = sizes_for(count, usual, game.seats)
            tables = seat(people(count), [], sizes, "seed")

            assert set(sizes) <= set(game.seats)
            assert sorted(map(len, tables)) == sorted(sizes)
            assert len({person for table in tables for person in table}) == sum(sizes)
            assert count - sum(sizes) < usual


@pytest.mark.parametrize("seed", "abc")
def test_nine_play_three_times_and_no_two_meet_again(seed):
    played = []
    for draw in range(3):
        played += seat(people(9), played, [3, 3, 3], f"{seed}{draw}")

    pairs = Counter(pair for table in played for pair in combinations(sorted(table), 2))
    assert set(pairs.values()) == {1}


def test_nobody_sits_out_twice_before_all_have_and_a_late_arrival_plays_at_once():
    played, waited = [], []
    for draw in range(5):
        (table,) = seat(people(5), played, [4], str(draw))
        played.append(table)
        waited += set(people(5)) - set(table)

    assert sorted(waited) == people(5)
    assert people(6)[-1] in seat(people(6), played, [4], "late")[0]
