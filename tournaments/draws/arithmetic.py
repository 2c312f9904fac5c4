"""Finite fields, as far as the designs need them. An element is its digits in base `prime`."""

from collections.abc import Iterator
from typing import NamedTuple


class FiniteField(NamedTuple):
    prime: int
    order: int
    # Every element but 0, as the powers of one of them.
    powers: list[int]

    def plus(self, a: int, b: int) -> int:
        return _combined(a, b, 1, self.prime)

    def times(self, a: int, b: int) -> int:
        if not a or not b:
            return 0
        return self.powers[(self.powers.index(a) + self.powers.index(b)) % len(self.powers)]


def fields_of(number: int) -> Iterator[FiniteField]:
    """One field for each prime that divides `number`; their orders multiply to it."""
    for prime in range(2, number + 1):
        order = 1
        while number % prime == 0:
            number, order = number // prime, order * prime
        if order > 1:
            yield FiniteField(prime, order, _powers(prime, order))


def _powers(prime: int, order: int) -> list[int]:
    """Try each rule for what the highest power of x wraps round to, until x reaches everything."""
    for wrap in range(1, order):
        powers, power = [], 1
        for _ in range(order - 1):
            powers.append(power)
            top, rest = divmod(power * prime, order)
            power = _combined(rest, wrap, top, prime)
            if power == 1:
                break
        if power == 1 and len(powers) == order - 1:
            return powers
    raise AssertionError("every finite field has a primitive element")


def _combined(a: int, b: int, factor: int, prime: int) -> int:
    """a + factor × b, digit by digit, with no carry."""
    total, unit = 0, 1
    while a or b:
        total += (a + factor * b) % prime * unit
        a, b, unit = a // prime, b // prime, unit * prime
    return total
