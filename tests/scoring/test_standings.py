from fractions import Fraction

import pytest

from scoring.placement import match_points
from scoring.standings import Sheet, standings

SCALE = [4, 2, 1, 0]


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


def test_ties_are_parted_by_hand_points_and_otherwise_shared():
    sheets = [Sheet("abcd", [9, 1, -4, -6]), Sheet("efgh", [7, 1, -2, -6])]

    rows = standings("abcdefghi", sheets, "i", SCALE)

    assert [(row.entry, row.rank) for row in rows] == [
        *zip("aebfigcdh", [1, 2, 3, 3, 5, 6, 7, 8, 8], strict=True)
    ]
    assert rows[4].match_points == Fraction(7, 4)
