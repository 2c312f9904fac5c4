"""Writing points for people to read: as decimals, though they are exact fractions inside."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

Number = int | Fraction


def places_for(column: Iterable[Number]) -> int:
    """The decimal places for these figures.

    None or one where that is exact. Otherwise two, or as many more as it takes for different
    figures to look different, from each other and from zero.
    """
    ratios = {each.as_integer_ratio() for each in column}
    unit = lcm(*{denominator for _, denominator in ratios})
    if 10 % unit == 0:
        return int(unit > 1)
    ratios.add((0, 1))
    places = 2
    while unit > 10**places and len({_rounded(*each, places) for each in ratios}) < len(ratios):
        places += 1
    return places


def decimal(number: Number, places: int | None = None) -> str:
    """Without `places`, as a figure that stands alone."""
    if places is None:
        places = places_for([number])
    scaled = _rounded(*number.as_integer_ratio(), places)
    whole, part = divmod(abs(scaled), 10**places)
    sign = "−" if scaled < 0 else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def signed(number: Number, places: int | None = None) -> str:
    return ("+" if number > 0 else "") + decimal(number, places)


def decimals(*numbers: Number) -> list[str]:
    """Figures that are read together, such as one before and after a change."""
    places = places_for(numbers)
    return [decimal(each, places) for each in numbers]


def _rounded(numerator: int, denominator: int, places: int) -> int:
    """In units of the last place. A half goes away from zero, as in a spreadsheet."""
    size: int = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size
