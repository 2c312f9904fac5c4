"""Writing points for people to read."""

from fractions import Fraction


def exact(points: int | Fraction) -> str:
    """A decimal where two places say it exactly, otherwise a mixed fraction."""
    if points < 0:
        return "−" + exact(-points)
    whole, part = divmod(points, 1)
    if 100 % points.denominator == 0:
        return f"{whole}.{int(part * 100):02}".rstrip("0").rstrip(".")
    return f"{whole}\u00a0{part}" if whole else str(part)
