"""What the closing report counts. It gives ages only in bands."""

from collections import Counter
from heapq import nlargest
from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.appeals.models import Appeal
from gameplay.hand_search.queries import FoundHand, found_matches
from gameplay.hand_search.selection import Selection
from gameplay.matches.queries import fouls_of_tournament
from gameplay.models import Match
from tournaments.domain.age_bands import AGE_BANDS, band_of
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.domain.state import Entrant, TournamentState
from tournaments.hands.queries import scope_of
from tournaments.models import Tournament
from tournaments.paperwork.categories import details_of
from tournaments.paperwork.prizes import SexAndAge
from tournaments.paperwork.rosters import substitutes_seated
from tournaments.ranking.standings import stage_tables

NOTABLE_HANDS = 5
# Every match is read, so in few and large batches.
_MATCHES_AT_ONCE = 1000


class Field(NamedTuple):
    """Those who played. Somebody who entered and never came is not among them."""

    players: list[Entrant]
    units: int
    substitutes: int
    sexes: Counter[str]
    # Only the bands that have anybody, and then those of unknown age.
    ages: list[tuple[Phrase, int]]
    has_ages: bool


class Discipline(NamedTuple):
    fouls: list[tuple[Phrase, int]]
    penalties: list[tuple[Phrase, int]]
    # By whether they were upheld: None while there is no ruling.
    appeals: Counter[bool | None]


def field_of(tournament: Tournament, state: TournamentState) -> Field:
    rows = (row for table in stage_tables(state) for row in table) if state.rounds else ()
    numbers = {row.entrant.number for row in rows if row.has_played}
    players, known = [state.entrants[each] for each in sorted(numbers)], details_of(tournament)
    details = [known.get(each, SexAndAge()) for each in numbers]
    bands = Counter(band_of(age) for _, age in details)
    return Field(
        players,
        len({each.unit for each in players if each.unit}),
        len({each.person for each in substitutes_seated(state)}),
        Counter(sex for sex, _ in details),
        [(name, bands[band]) for band, name in AGE_BANDS.items() if bands[band]],
        any(age is not None for _, age in details),
    )


def notable_hands(tournament: Tournament) -> list[FoundHand]:
    """The most valuable in confirmed matches. Of equal ones, those played later."""
    selection = Selection(scope_of(tournament), min_value=1, confirmed=True)
    hands = (
        FoundHand(found, number, hand)
        for found in found_matches(selection, at_once=_MATCHES_AT_ONCE)
        for number, hand in found.hands.items()
    )
    won = (each for each in hands if each.winners)
    return nlargest(NOTABLE_HANDS, won, lambda each: each.value or 0)


def discipline_in(tournament: Tournament, state: TournamentState) -> Discipline:
    fouls = Counter(each.code for each in fouls_of_tournament(state.id) if each.penalised)
    kinds = Counter(each.kind for each in state.penalties)
    matches = Match.objects.filter(tournament=state.id).values("stream")
    return Discipline(
        [(tournament.game.fouls[code].name, count) for code, count in fouls.most_common()],
        [(name, kinds[kind]) for kind, name in PENALTY_KINDS.items() if kinds[kind]],
        Counter(Appeal.objects.filter(stream__in=matches).values_list("upheld", flat=True)),
    )
