from collections import Counter
from itertools import combinations

import pytest

from tests.tournaments.draws.fields import drawn, field, table_numbers, widest_gap_in_turns
from tournaments.draws.request import Player

AT_THE_BOUND = [
    *((4, n, 5 if n == 20 else 9 if n == 32 else (n - 1) // 3) for n in range(16, 65, 4)),
    *((3, n, 4 if n == 12 else (n - 1) // 2) for n in range(9, 61, 3)),
]
seeds = pytest.mark.parametrize("seed", ["1", "合江"])


@seeds
@pytest.mark.parametrize(("size", "count", "rounds"), [*AT_THE_BOUND, (3, 90, 9), (4, 1000, 9)])
def test_no_repeats_and_even_seats(size, count, rounds, seed):
    _, quality = drawn(field(count), rounds, size, seed)
    assert quality.repeats == 0
    assert quality.seat_spread <= 1


@seeds
@pytest.mark.parametrize(
    ("count", "clubs", "rounds"),
    [(32, 4, 8), (128, 8, 10), (40, 4, 8), (24, 6, 6), (23, 6, 5), (37, 5, 6), (1001, 5, 9)],
)
def test_team_mates_never_meet_and_nobody_meets_twice(count, clubs, rounds, seed):
    _, quality = drawn(field(count, clubs), rounds, seed=seed)
    assert (quality.repeats, quality.club_meetings) == (0, 0)
    assert quality.seat_spread <= 1


@pytest.mark.parametrize("count", range(2, 22))
def test_tables_of_two_make_a_round_robin(count):
    rounds, quality = drawn(field(count), count - 1 + count % 2, size=2)
    assert quality.repeats == 0
    assert quality.seat_spread <= 1
    assert len({player for each in rounds for player in each.byes}) == count * (count % 2)


def test_a_double_round_robin_has_each_pair_twice():
    rounds, _ = drawn(field(8), 14, size=2)
    met = Counter(frozenset(table) for each in rounds for table in each.tables)
    assert set(met.values()) == {2}


@pytest.mark.parametrize(("count", "rounds"), [(18, 4), (22, 5), (23, 7), (25, 6), (30, 7)])
def test_short_tables_need_not_bring_repeats(count, rounds):
    result, quality = drawn(field(count), rounds)
    assert quality.repeats == 0
    assert all(len(each.tables[-1]) == 3 and not each.byes for each in result)


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(
    ("size", "short"), [(4, True), (4, False), (3, True), (2, True), (7, True)]
)
def test_situation_12_byes_and_short_tables_go_round(size, short):
    for count in range(2, 65):
        players = field(count, clubs=count % 3 * 3)
        rounds, _ = drawn(players, 7, size, short_tables=short)
        assert widest_gap_in_turns(players, rounds, size) <= 1, count


def test_situation_13_rounds_beyond_the_bound_are_drawn_and_reported():
    rounds, quality = drawn(field(16), 6)
    last = {frozenset(pair) for table in rounds[-1].tables for pair in combinations(table, 2)}
    assert quality.repeats == 24
    assert set(map(frozenset, quality.repeated_pairs)) == last


def test_twelve_players_have_few_repeats_in_three_rounds():
    assert drawn(field(12), 3)[1].repeats <= 9


@seeds
def test_situation_14_four_units_of_four_stay_apart(seed):
    assert drawn(field(16, 4), 4, seed=seed)[1].repeats == 0
    assert drawn(field(16, 4), 4, seed=seed)[1].clashes == []
    assert drawn(field(16, 4), 5, seed=seed)[1].clashes == []


def test_situation_14_clashes_that_cannot_be_avoided_are_listed():
    players = [Player(f"p{at}", "合江" if at < 5 else None) for at in range(16)]
    _, quality = drawn(players, 3)
    assert quality.club_meetings == len(quality.clashes) == 3
    assert {p for pair in quality.clashes for p in pair} <= {"p0", "p1", "p2", "p3", "p4"}


def test_clubs_can_be_ignored():
    _, quality = drawn(field(16, 4), 5, apart=False)
    assert (quality.repeats, quality.club_meetings) == (0, 24)


@pytest.mark.parametrize(("count", "rounds"), [(16, 5), (22, 4), (24, 7)])
def test_situation_21_a_fixed_player_keeps_one_table(count, rounds):
    players = field(count, fixed={7: 2})
    result, quality = drawn(players, rounds)
    assert table_numbers("p7", result) == [2] * rounds
    assert quality.repeats == 0
    assert widest_gap_in_turns(players, result) <= 1


@pytest.mark.usefixtures("brief_search")
def test_fixed_tables_may_be_shared_or_beyond_the_last():
    players = field(22, fixed={0: 1, 1: 3, 2: 3, 3: 40})
    rounds, _ = drawn(players, 6)
    assert [set(table_numbers(f"p{at}", rounds)) for at in range(4)] == [{1}, {3}, {3}, {6}]
    assert widest_gap_in_turns(players, rounds) <= 1


@pytest.mark.usefixtures("brief_search")
def test_too_many_fixed_at_the_last_table_spill_to_the_one_before():
    rounds, _ = drawn(field(12, fixed={at: 3 + at for at in range(5)}), 2)
    assert [table_numbers(f"p{at}", rounds) for at in range(5)] == [[3, 3]] * 4 + [[2, 2]]


@seeds
def test_a_redraw_avoids_earlier_meetings_and_evens_out_the_seats(seed):
    before, _ = drawn(field(32), 3, seed=seed)
    played = [table for each in before for table in each.tables]
    _, quality = drawn(field(32)[4:], 2, seed=seed, played=played)
    assert quality.repeats == 0
    assert quality.seat_spread <= 1


def test_a_redraw_remembers_byes():
    byes = [f"p{at}" for at in range(19)] + ["gone"]
    rounds, _ = drawn(field(21), 2, short_tables=False, byes=byes)
    assert {player for each in rounds for player in each.byes} == {"p19", "p20"}
