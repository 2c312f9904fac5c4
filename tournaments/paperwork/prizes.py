"""Who wins which prize, from the final standings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from frame.phrases import Phrase, Translate, phrase
from frame.refusals import Refused, require_within
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.domain.state import Entrant, TournamentState
from tournaments.ranking import standings

MOST_PRIZES = 40
LONGEST_PRIZE = 40
OLDEST = 120

ELIGIBLE = {
    "all": phrase("All players"),
    "female": phrase("Women"),
    "male": phrase("Men"),
    "teams": phrase("Teams"),
}


class Prize(Struct, frozen=True):
    """For so many, or for a share in percent. Prizes of one category are its tiers, in order."""

    name: str
    count: int | None = None
    share: int | None = None
    eligible: str = "all"
    min_age: int | None = None
    max_age: int | None = None

    @property
    def category(self) -> str:
        """Such as `female/60/None`. It is stored, so its form stays."""
        return f"{self.eligible}/{self.min_age}/{self.max_age}"

    @property
    def by_sex(self) -> bool:
        return self.eligible in ("female", "male")

    @property
    def by_age(self) -> bool:
        return self.min_age is not None or self.max_age is not None

    @property
    def told(self) -> Phrase:
        parts = [] if self.eligible == "all" and self.by_age else [ELIGIBLE[self.eligible]]
        if self.min_age is not None:
            parts.append(phrase("aged %(age)s or over", age=self.min_age))
        if self.max_age is not None:
            parts.append(phrase("aged %(age)s or under", age=self.max_age))
        return phrase("%(ways)s", ways=parts)


class SexAndAge(NamedTuple):
    sex: str = ""
    age: int | None = None


class Winner(NamedTuple):
    # Within the prize's category. None for an award that is chosen by hand.
    place: int | None
    name: str
    # A player's number and unit, or the members who counted for a team.
    entry: int | None = None
    unit: str = ""
    members: Sequence[str] = ()
    has_namesake: bool = False
    is_unit: bool = False
    # A leader's or coach's.
    role: str = ""

    @classmethod
    def of(cls, entrant: Entrant, place: int | None) -> "Winner":
        name, unit = entrant.name, entrant.unit_name
        return cls(place, name, entrant.number, unit, has_namesake=entrant.has_namesake)

    @property
    def label(self) -> str:
        return f"{self.name}({self.entry})" if self.has_namesake else self.name


class Award(NamedTuple):
    prize: Prize
    winners: list[Winner]


def usual_prizes(translate: Translate) -> list[Prize]:
    return [
        Prize(phrase("First prize").say(translate), share=5),
        Prize(phrase("Second prize").say(translate), share=10),
        Prize(phrase("Third prize").say(translate), share=15),
        Prize(phrase("Team prize").say(translate), count=3, eligible="teams"),
    ]


def check_prize(prize: Prize) -> None:
    require_within("bad_prize", phrase("How many"), prize.count, 1, MOST_ENTRIES)
    require_within("bad_prize", phrase("Or a share, in percent"), prize.share, 1, 100)
    require_within("bad_prize", phrase("From age"), prize.min_age, 0, OLDEST)
    require_within("bad_prize", phrase("Up to age"), prize.max_age, 0, OLDEST)
    if (prize.count is None) == (prize.share is None):
        cause = phrase("“%(name)s” needs either a count or a share.", name=prize.name)
    elif prize.eligible == "teams" and prize.by_age:
        cause = phrase("“%(name)s” is for teams, which have no age.", name=prize.name)
    elif (prize.min_age or 0) > (OLDEST if prize.max_age is None else prize.max_age):
        cause = phrase("The youngest age for “%(name)s” is above the oldest.", name=prize.name)
    else:
        return
    raise Refused("bad_prize", cause)


def awards(
    state: TournamentState, prizes: Sequence[Prize], categories: Mapping[str, Collection[int]]
) -> list[Award]:
    """A share is rounded up. All who tie for a tier's last place get it, and the next has fewer."""
    players = [Winner.of(row.entrant, row.rank) for row in standings.standings(state) if row.rank]
    teams = [
        Winner(
            row.rank,
            row.team,
            members=[state.entrants[m.entry].label for m in row.counted],
            is_unit=True,
        )
        for row in standings.team_table(state)
    ]
    given: dict[str, int] = {}
    found = []
    for prize in prizes:
        only = categories.get(prize.category)
        eligible = [each for each in players if only is None or each.entry in only]
        field = list(_placed_anew(teams if prize.eligible == "teams" else eligible))
        before = given.get(prize.category, 0)
        last = before + (prize.count or -(-len(field) * (prize.share or 0) // 100))
        given[prize.category] = last
        found.append(Award(prize, [each for each in field if before < (each.place or 0) <= last]))
    return found


def lacking_details(
    state: TournamentState, prizes: Sequence[Prize], details: Mapping[int, SexAndAge]
) -> list[int]:
    """The players who may miss a category's prize, since their sex or age is not known."""
    by_sex = any(prize.by_sex for prize in prizes)
    by_age = any(prize.by_age for prize in prizes)
    return [
        entry
        for entry, (sex, age) in details.items()
        if state.may_play(entry) and ((by_sex and not sex) or (by_age and age is None))
    ]


def fits(prize: Prize, details: SexAndAge) -> bool:
    if prize.eligible not in ("all", details.sex):
        return False
    if details.age is None:
        return not prize.by_age
    too_old = prize.max_age is not None and details.age > prize.max_age
    return (prize.min_age or 0) <= details.age and not too_old


def _placed_anew(field: Sequence[Winner]) -> Iterator[Winner]:
    """Those who shared a rank share a place: 1, 2, 2, 4."""
    places: dict[int | None, int] = {}
    for place, each in enumerate(field, 1):
        yield each._replace(place=places.setdefault(each.place, place))
