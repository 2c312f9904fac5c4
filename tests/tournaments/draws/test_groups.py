from collections import Counter

import pytest

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from tests.tournaments.draws.fields import field
from tournaments.draws.groups import split_into_groups


def test_seeds_snake_through_the_groups():
    assert split_into_groups(field(8), 2, 4) == [["p0", "p3", "p4", "p7"], ["p1", "p2", "p5", "p6"]]


@pytest.mark.parametrize(
    ("count", "groups", "sizes"),
    [
        (24, 2, [12, 12]),
        (20, 2, [12, 8]),
        (22, 2, [12, 10]),
        (35, 3, [12, 12, 11]),
        (10, 3, [4, 3, 3]),
    ],
)
def test_sizes_are_as_even_as_whole_tables_allow(count, groups, sizes):
    split = split_into_groups(field(count, clubs=3), groups, 4)
    assert list(map(len, split)) == sizes
    assert len({player for group in split for player in group}) == count


@pytest.mark.parametrize("seed", "12345")
def test_team_mates_are_spread_without_leaving_their_band(seed):
    players = Chance(seed).shuffled(field(32, clubs=8))
    band = {player.id: at // 4 for at, player in enumerate(players)}
    club = {player.id: player.club for player in players}
    for group in split_into_groups(players, 4, 4):
        assert [band[player] for player in group] == list(range(8))
        assert max(Counter(club[player] for player in group).values()) == 1


@pytest.mark.parametrize("groups", [0, 5])
def test_a_group_has_two_players_or_more(groups):
    with pytest.raises(Refused, match="groups of two or more"):
        split_into_groups(field(9), groups, 4)
