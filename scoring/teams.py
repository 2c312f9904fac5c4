"""Team standings, from the members' own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from frame.phrases import phrase
from scoring.standings import rank
from scoring.tallies import Points

TEAM_METHODS = {
    "match_points": phrase("The sum of the members' match points"),
    "places": phrase("The sum of the members' places, lowest first"),
}


class Member(NamedTuple):
    entry: int
    place: int
    match_points: Points
    hand_points: Points


class TeamRow(NamedTuple):
    team: str
    rank: int
    parted_by: str | None
    total: Points
    hand_points: Points
    counted: list[Member]


def team_standings(
    teams: Mapping[str, Sequence[Member]], method: str, best: int | None, field: int
) -> list[TeamRow]:
    """The `best` members of each team count, or all. By places, a missing one is placed last."""
    names = list(teams)
    size = best or max(map(len, teams.values()), default=0)
    by_places = method == "places"
    counted, values = [], {}
    for number, members in enumerate(teams.values()):
        ordered = sorted(members, key=lambda m: (0 if by_places else -m.match_points, m.place))
        counted.append(chosen := ordered[:size])
        total: Points = sum(member.match_points for member in chosen)
        if by_places:
            total = -sum(member.place for member in chosen) - (size - len(chosen)) * (field + 1)
        hand_points = sum(member.hand_points for member in chosen)
        values[number] = (total, hand_points, -min(member.place for member in members))
    return [
        TeamRow(
            names[number],
            place,
            parted_by,
            -values[number][0] if by_places else values[number][0],
            values[number][1],
            counted[number],
        )
        for number, place, parted_by in rank(("team_total", "hand_points", "best_member"), values)
    ]
