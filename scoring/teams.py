"""Team standings, from the members' own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from frame.phrases import phrase
from scoring.official import Points
from scoring.standings import rank

TEAM_METHODS = {
    "match_points": phrase("The sum of the members' match points"),
    "places": phrase("The sum of the members' places, lowest first"),
}


class TeamMember(NamedTuple):
    entry: int
    place: int
    match_points: Points
    hand_points: Points


class TeamRow(NamedTuple):
    team: str
    rank: int
    parted_by: str | None
    hand_points: Points
    counted: list[TeamMember]
    # Their match points or places, then the last place for each member who is missing.
    parts: list[Points]

    @property
    def total(self) -> Points:
        return sum(self.parts)


def team_standings(
    teams: Mapping[str, Sequence[TeamMember]], method: str, best: int | None, field: int
) -> list[TeamRow]:
    """The `best` members of each team count, or all. By places, a missing one is placed last."""
    names = list(teams)
    size = best or max(map(len, teams.values()), default=0)
    by_places = method == "places"
    counted, parts, values = [], [], {}
    for number, members in enumerate(teams.values()):
        ordered = sorted(members, key=lambda m: (0 if by_places else -m.match_points, m.place))
        counted.append(chosen := ordered[:size])
        own: list[Points] = [each.place if by_places else each.match_points for each in chosen]
        parts.append(own + [field + 1] * (size - len(chosen)) if by_places else own)
        total = -sum(parts[number]) if by_places else sum(parts[number])
        hand_points = sum(member.hand_points for member in chosen)
        values[number] = (total, hand_points, -min(member.place for member in members))
    return [
        TeamRow(names[number], place, parted_by, values[number][1], counted[number], parts[number])
        for number, place, parted_by in rank(("team_total", "hand_points", "best_member"), values)
    ]
