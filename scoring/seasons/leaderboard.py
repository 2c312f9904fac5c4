"""A season's leaderboard, from its tables' totals."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from frame.phrases import phrase
from scoring.placement import usual_scale
from scoring.standings import CRITERIA, USUAL_CRITERIA, rank
from scoring.tallies import Points, RoundResult, Sheet, Tally, add_up

RANKED_BY = {
    "match_points": CRITERIA["match_points"],
    "mean": phrase("Mean match points"),
    "hand_points": CRITERIA["hand_points"],
}


def mean_of(tally: Tally) -> Fraction:
    return Fraction(tally.match_points, tally.matches)


def leaderboard(
    entries: Iterable[int], sheets: Iterable[Sheet], ranked_by: str, least_matches: int
) -> list[tuple[int, int | None, Tally]]:
    """Each entry with its rank (None with too few matches) and tally. Others are not listed."""
    tallies = {entry: Tally() for entry in entries}
    by_size = defaultdict(list)
    for sheet in sheets:
        by_size[len(sheet.entries)].append(sheet)
    for size, alike in by_size.items():
        add_up(tallies, [RoundResult(alike, (), {})], usual_scale(size))
    criteria = list(dict.fromkeys([ranked_by, *USUAL_CRITERIA]))

    def figures(tally: Tally) -> list[Points]:
        measured = (mean_of(tally) if n == "mean" else getattr(tally, n) for n in criteria)
        return [tally.matches >= least_matches, *measured]

    played = {entry: figures(tally) for entry, tally in tallies.items() if tally.matches}
    return [
        (entry, place if played[entry][0] else None, tallies[entry])
        for entry, place, _ in rank(["enough_matches", *criteria], played)
    ]
