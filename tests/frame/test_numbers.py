import random
from fractions import Fraction

import pytest

from frame.numbers import decimal, decimals, signed


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        ("0 10 -3", "0 10 −3"),
        ("15/2 8", "7.5 8.0"),
        ("7/3 7/4 2", "2.33 1.75 2.00"),
        ("1099/8 -1/8", "137.38 −0.13"),
        ("1/3 33/100", "0.333 0.330"),
        ("-1/384 5", "−0.003 5.000"),
    ],
)
def test_a_column_has_the_places_that_it_needs(column, shown):
    assert decimals(*map(Fraction, column.split())) == shown.split()


def test_a_figure_alone():
    assert [decimal(Fraction(5, 2)), signed(4), signed(0), signed(-4, 1)] == [
        "2.5",
        "+4",
        "0",
        "−4.0",
    ]


def test_different_figures_never_look_the_same_and_keep_their_order():
    chance = random.Random(1)
    for _ in range(200):
        column = sorted(
            {Fraction(chance.randint(-99, 99), chance.randint(1, 99)) for _ in range(30)}
        )
        read = [Fraction(each.replace("−", "-")) for each in decimals(*column)]
        assert read == sorted(set(read))
        assert all(abs(a - b) <= Fraction(1, 200) for a, b in zip(read, column, strict=True))
