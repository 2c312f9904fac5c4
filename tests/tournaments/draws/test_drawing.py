import hashlib

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tournaments.draws.fields import drawn, field, table_numbers
from tournaments.draws.drawing import REVISION, draw
from tournaments.draws.request import Player, Request

PLAYED = [["p0", "p1", "p2", "p3"], ["p4", "p5", "gone"], ["p20", "p21", "p7", "p8"]]
REQUESTS = [
    Request("schedule", 4, "1", field(24), 7),
    Request("schedule", 4, "1", field(40, 4), 7),
    Request("schedule", 4, "1", field(22, 7, {3: 2}), 3, PLAYED),
    Request("schedule", 3, "1", field(10), 4, short_tables=False),
    Request("swiss", 4, "1", field(22, 5, {3: 2}), played=PLAYED),
]


def test_other_tables_for_the_same_request_need_a_new_revision():
    digest = hashlib.sha256(msgspec.json.encode([draw(each) for each in REQUESTS])).hexdigest()
    assert (REVISION, digest[:16]) == (1, "850dcadf9d8163f8")


@pytest.mark.parametrize("asked", REQUESTS)
def test_the_spelling_of_ids_and_clubs_changes_nothing(asked):
    def other(name):
        return name and hashlib.sha256(name.encode()).hexdigest()

    renamed = msgspec.structs.replace(
        asked,
        players=[Player(other(p.id), other(p.club), p.fixed_table) for p in asked.players],
        played=[list(map(other, table)) for table in asked.played],
    )
    expected = [[list(map(other, table)) for table in each.tables] for each in draw(asked)]
    assert [each.tables for each in draw(renamed)] == expected


@pytest.mark.parametrize(("count", "clubs"), [(16, 0), (32, 4), (22, 0)])
def test_other_seeds_seat_other_people_together(count, clubs):
    firsts = [drawn(field(count, clubs), 4, seed=str(seed))[0][0] for seed in range(5)]
    assert len({frozenset(map(frozenset, each.tables)) for each in firsts}) == 5


@pytest.mark.parametrize("asked", [*REQUESTS, Request("schedule", 4, "1", field(12), 2)])
def test_progress_rises_to_the_end_and_changes_nothing(asked):
    told = []
    assert draw(asked, lambda *step: told.append(step)) == draw(asked)
    assert told == sorted(set(told))
    assert told[-1] == (100, 100)


@pytest.mark.usefixtures("brief_search")
@settings(
    deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.data(), st.integers(2, 30), st.integers(2, 8), st.booleans(), st.booleans())
def test_any_request_places_everybody(data, count, size, is_swiss, short):
    ids = st.sampled_from([f"p{at}" for at in range(count + 2)])
    fixed = data.draw(st.dictionaries(st.integers(0, count - 1), st.integers(1, 9), max_size=size))
    rounds, _ = drawn(
        field(count, data.draw(st.integers(0, 6)), fixed),
        1 if is_swiss else data.draw(st.integers(1, 6)),
        size,
        method="swiss" if is_swiss else "schedule",
        played=data.draw(st.lists(st.lists(ids, unique=True, max_size=8), max_size=8)),
        byes=data.draw(st.lists(ids, max_size=4)),
        short_tables=short,
    )
    for at, number in fixed.items() if len(fixed) < size else ():
        assert set(table_numbers(f"p{at}", rounds)) <= {min(number, len(rounds[0].tables))}
