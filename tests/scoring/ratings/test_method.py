"""What a match does to ratings, and how well they find players of known strength."""

import random
from itertools import combinations, permutations
from statistics import mean

import pytest

from scoring.ratings.method import START, Skill, after_match

PLAYERS = 40
CLUBS = 10


def pairs_in_order(seed, luck, matches_each):
    """A total is the player's strength plus luck, rounded so that there are ties."""
    chance = random.Random(seed)
    strength = sorted(chance.gauss(0, 1) for _ in range(PLAYERS))
    skills = [Skill()] * PLAYERS
    while sum(skill.matches for skill in skills) < PLAYERS * matches_each:
        table = chance.sample(range(PLAYERS), chance.choice([2, 3, 4, 4, 4, 6]))
        totals = [round(2 * chance.gauss(strength[player], luck)) for player in table]
        for player, skill in zip(
            table, after_match([skills[p] for p in table], totals), strict=True
        ):
            skills[player] = skill
    return mean(weaker.mu < stronger.mu for weaker, stronger in combinations(skills, 2))


@pytest.mark.parametrize(
    ("luck", "matches_each", "share"),
    [(1, 10, 0.85), (1, 50, 0.92), (2, 10, 0.76), (2, 50, 0.86), (4, 10, 0.66), (4, 50, 0.76)],
)
def test_ratings_put_this_share_of_pairs_in_their_true_order(luck, matches_each, share):
    """`luck` is in spreads of the players' strength. Guessing would put half in order."""
    found = mean(pairs_in_order(seed, luck, matches_each) for seed in range(CLUBS))

    assert found == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("size", range(2, 9))
def test_a_higher_place_gains_more_at_any_table(size):
    ratings = [skill.mu for skill in after_match([Skill()] * size, range(size))]

    assert sorted(set(ratings)) == ratings
    assert mean(ratings) == pytest.approx(START)


def test_those_who_tie_move_alike_and_stay_above_the_next():
    first, second, third, last = after_match([Skill()] * 4, [5, 5, -2, -8])

    assert first == second
    assert second.mu > START > third.mu > last.mu


@pytest.mark.parametrize("order", [1, -1], ids=["weaker first", "stronger first"])
def test_a_tie_with_a_stronger_player_is_a_gain(order):
    weaker, stronger = after_match([Skill(1400), Skill(1700)][::order], [0, 0])[::order]

    assert (weaker.mu > 1400, stronger.mu < 1700) == (True, True)


@pytest.mark.parametrize("totals", [(0, 0, 0), (4, 4, -8), (-4, -4, 8), (4, -8, 4)])
def test_where_players_sit_makes_no_difference_to_a_tie(totals):
    players = list(zip([Skill(1700), Skill(1400), Skill(1550)], totals, strict=True))

    def rated(seated):
        after = after_match(*zip(*seated, strict=True))
        return [skill.mu for _, skill in sorted(zip(seated, after, strict=True))]

    for seated in permutations(players):
        assert rated(seated) == pytest.approx(rated(players))
