"""Pips as Chinese dice and dominoes have them: the one and the four are red."""

from collections.abc import Iterator

RED = "#c0180c"
BLACK = "#17130f"

_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
# From the centre of a face, where 1 reaches the corner pips.
ON_A_DIE: dict[int, tuple[tuple[float, float], ...]] = {
    1: ((0, 0),),
    2: ((0.7, -0.7), (-0.7, 0.7)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: tuple((x, y) for x in (-1, 1) for y in (-1, 0, 1)),
}


def ink_of(number: int) -> str:
    return RED if number in (1, 4) else BLACK


def pips_of(face: str) -> Iterator[tuple[int, float, float, str]]:
    """Each pip of a two-dice face: its half (0 or 1), its place in that half, and its ink."""
    for half, number in enumerate(map(int, face)):
        # A two lies across the outer end of its half, not aslant as on a die.
        outward = 0.6 if half else -0.6
        for x, y in ((-1, outward), (1, outward)) if number == 2 else ON_A_DIE[number]:
            # Each six of the double six is half red, on opposite sides.
            red = face == "66" and (x < 0) == (half == 0)
            yield half, x, y, RED if red else ink_of(number)
