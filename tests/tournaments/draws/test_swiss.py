import json
from pathlib import Path
from statistics import mean

import pytest

from benchmarks.swiss import after_five_rounds, mean_spread
from tests.tournaments.draws.fields import (
    drawn,
    field,
    swiss_rounds,
    table_numbers,
    widest_gap_in_turns,
)
from tournaments.draws.drawing import draw
from tournaments.draws.parsing import read_request
from tournaments.draws.quality import assess

CASES = Path(__file__).parents[2] / "cases" / "swiss"


def spread_without_repeats(request):
    rounds = draw(request)
    assert assess(request.players, request.played, rounds).repeats == 0
    return mean_spread(request, rounds[0])


def standings_at(tables):
    return [sorted(int(player[1:]) for player in table) for table in tables]


@pytest.mark.parametrize(
    ("count", "most"),
    [
        (32, 18),
        pytest.param(64, 8.5, marks=pytest.mark.slow),
        pytest.param(256, 4.1, marks=pytest.mark.slow),
        pytest.param(1024, 3.25, marks=pytest.mark.slow),
    ],
)
def test_the_stored_histories(count, most):
    lines = (CASES / f"{count}-players.jsonl").read_text(encoding="utf-8").splitlines()
    assert mean(spread_without_repeats(read_request(json.loads(line))) for line in lines) <= most


def test_a_history_of_its_own_making():
    assert spread_without_repeats(after_five_rounds(256, "1")) <= 4.1


def test_table_one_is_the_top_and_short_tables_are_the_bottom():
    (first,), _ = drawn(field(14), method="swiss")
    assert standings_at(first.tables) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10], [11, 12, 13]]


def test_byes_go_from_the_bottom_up():
    rounds = swiss_rounds(field(9), 3, short_tables=False)
    assert [each.byes for each in rounds] == [["p8"], ["p7"], ["p6"]]


def test_a_short_table_moves_up_rather_than_bring_a_repeat():
    played = [["p9", "p10", "gone", "left"]]
    (only,), quality = drawn(field(11), method="swiss", played=played)
    assert quality.repeats == 0
    assert [7, 8, 10] in standings_at(only.tables)


@pytest.mark.slow
@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(("size", "short"), [(4, True), (4, False), (3, True), (2, True)])
def test_situation_12_byes_and_short_tables_go_round(size, short):
    for count in range(2, 65):
        rounds = swiss_rounds(field(count), 4, size=size, short_tables=short)
        assert widest_gap_in_turns(field(count), rounds, size) <= 1, count


def test_situation_13_a_round_is_drawn_when_all_have_met():
    played = [table for each in drawn(field(16), 5)[0] for table in each.tables]
    (only,), quality = drawn(field(16), method="swiss", played=played)
    assert quality.repeats == 24
    assert standings_at(only.tables)[0] == [0, 1, 2, 3]


@pytest.mark.parametrize(("apart", "meetings"), [(True, 0), (False, 8)])
def test_situation_14_team_mates_are_parted_if_asked(apart, meetings):
    players = sorted(field(16, clubs=8), key=lambda player: player.club)
    assert drawn(players, method="swiss", apart=apart)[1].club_meetings == meetings


def test_team_mates_meet_rather_than_anybody_twice():
    played = [table for each in drawn(field(16, 4), 4)[0] for table in each.tables]
    _, quality = drawn(field(16, 4), method="swiss", played=played)
    assert (quality.repeats, quality.club_meetings) == (0, 24)


def test_situation_21_fixed_players_keep_their_tables():
    rounds = swiss_rounds(field(30, fixed={0: 5, 1: 2, 29: 1}), 3)
    assert [table_numbers(p, rounds) for p in ("p0", "p1", "p29")] == [[5] * 3, [2] * 3, [1] * 3]


def test_each_gets_the_seat_that_they_lack():
    rounds = swiss_rounds(field(4), 4)
    assert assess(field(4), [], rounds).seat_spread == 0
