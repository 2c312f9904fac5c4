"""A season's leaderboard, from its matches' official results."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from frame.phrases import phrase
from scoring.official import Points, SeatResult
from scoring.standings import CRITERIA, USUAL_CRITERIA, rank
from scoring.tallies import Tally

RANKED_BY = {
    "match_points": CRITERIA["match_points"],
    "mean": phrase("Mean match points"),
    "hand_points": CRITERIA["hand_points"],
}


def mean_of(tally: Tally) -> Fraction:
    return Fraction(tally.match_points, tally.matches)


def leaderboard(
    results: Sequence[Iterable[SeatResult]], ranked_by: str, least_matches: int
) -> list[tuple[int, int | None, Tally]]:
    """Each player's index in `results`, rank (None with too few matches) and tally, best first."""
    tallies = {entry: Tally() for entry in range(len(results))}
    for entry, own in enumerate(results):
        for result in own:
            tallies[entry].add_match(result)
    criteria = list(dict.fromkeys([ranked_by, *USUAL_CRITERIA]))

    def figures(tally: Tally) -> list[Points]:
        measured = (mean_of(tally) if n == "mean" else getattr(tally, n) for n in criteria)
        return [tally.matches >= least_matches, *measured]

    played = {entry: figures(tally) for entry, tally in tallies.items() if tally.matches}
    return [
        (entry, place if played[entry][0] else None, tallies[entry])
        for entry, place, _ in rank(["enough_matches", *criteria], played)
    ]
