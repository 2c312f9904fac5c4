from collections import Counter

import pytest

from frame.refusals import Refused
from tournaments.draws.brackets import Source, plan_bracket

formats = pytest.mark.parametrize(
    ("size", "advance"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (6, 2), (8, 1)]
)


def by_seeding(bracket):
    """The seeds at each table, if the better seed always finishes higher."""
    rounds = []
    for tables in bracket:
        rounds.append(
            [
                sorted(s.seed or rounds[s.round - 1][s.table - 1][s.place - 1] for s in table)
                for table in tables
            ]
        )
    return rounds


@formats
@pytest.mark.parametrize("short", [True, False])
def test_any_field_comes_down_to_the_best_seeds(size, advance, short):
    for players in range(2, 70):
        bracket = plan_bracket(players, size, advance, short)
        sources = [source for tables in bracket for table in tables for source in table]
        assert len(sources) == len(set(sources))
        assert sorted(s.seed for s in sources if s.seed) == list(range(1, players + 1))
        sent_on = Counter((s.round, s.table) for s in sources if s.place)
        assert all(s.place <= sent_on[s.round, s.table] for s in sources if s.place)
        for number, tables in enumerate(bracket, 1):
            for at, table in enumerate(tables, 1):
                assert len(table) > sent_on[number, at]
                assert players < size or size - short <= len(table) <= size
                assert number == len(bracket) or sent_on[number, at] >= advance
                if short and size <= 4:
                    assert sent_on[number, at] <= advance
        (final,) = by_seeding(bracket)[-1]
        assert final == list(range(1, len(final) + 1)), players


@formats
def test_byes_go_to_the_best_seeds(size, advance):
    for players in range(2, 70):
        first = [
            source.seed for table in plan_bracket(players, size, advance)[0] for source in table
        ]
        assert sorted(first) == list(range(players - len(first) + 1, players + 1))


@pytest.mark.parametrize("size", [3, 4])
def test_two_from_one_table_are_parted_in_the_next_round(size):
    for players in range(5, 70):
        for tables in plan_bracket(players, size, 2):
            for table in tables if len(tables) > 1 else ():
                origins = [(source.round, source.table) for source in table if source.round]
                assert len(origins) == len(set(origins)), players


@pytest.mark.parametrize("size", [2, 3, 4])
def test_no_lines_cross_when_winners_alone_advance(size):
    for players in range(2, 70):
        for tables in plan_bracket(players, size, 1)[1:]:
            origins = [source.table for table in tables for source in table if source.table]
            assert origins == sorted(origins), players


def test_six_players_at_tables_of_two():
    bracket = plan_bracket(6, 2, 1)
    assert by_seeding(bracket) == [[[4, 5], [3, 6]], [[1, 4], [2, 3]], [[1, 2]]]
    assert bracket[1][0] == [Source(seed=1), Source(round=1, table=1, place=1)]


def test_full_tables_only_may_send_on_an_extra_player():
    assert by_seeding(plan_bracket(5, 4, 2, short_tables=False)) == [[[2, 3, 4, 5]], [[1, 2, 3, 4]]]


@pytest.mark.parametrize("asked", [(1, 4, 1), (8, 1, 1), (8, 4, 0), (8, 2, 2)])
def test_an_impossible_bracket_is_refused(asked):
    with pytest.raises(Refused):
        plan_bracket(*asked)
