"""Finding players by number, name, pinyin or initials."""

from uuid import UUID

from clubs.models import Person
from clubs.names.pinyin import answers_to, plain
from ledger.feed.caching import Cache
from ledger.feed.topics import version_of
from tournaments.domain.state import Entrant, Substitute, TournamentState

LONGEST_QUERY = 50
MOST_FOUND = 20

# When a round is published, every phone that has Find my seat open asks its question again.
_found: Cache[list[int]] = Cache(500_000, lambda numbers: 50 + len(numbers))
_readings: Cache[dict[UUID, str]] = Cache(100)


def find_players(state: TournamentState, typed: str) -> list[Entrant]:
    """A substitute's name finds the entry that they play for."""
    query = plain(typed[:LONGEST_QUERY])
    digits = query.removesuffix("号").removeprefix("#")
    if digits.isdecimal():
        return [each for each in state.entrants.values() if each.number == int(digits)]
    if not query:
        return []
    players: list[Entrant | Substitute] = [*state.entrants.values(), *state.substitutes]
    listed = [(p.number if isinstance(p, Entrant) else p.entry, p.name) for p in players]
    # A new round changes neither this nor the site's version, which a corrected reading moves.
    field = (state.id, hash(tuple(listed)))

    def corrected() -> dict[UUID, str]:
        people = Person.objects.filter(id__in=[each.person for each in players])
        return dict(people.exclude(reading="").values_list("id", "reading"))

    def search() -> list[int]:
        return _numbers_of(state, query, _readings.get(field, version_of, corrected))

    return [state.entrants[each] for each in _found.get((field, query), version_of, search)]


def _numbers_of(state: TournamentState, query: str, readings: dict[UUID, str]) -> list[int]:
    def answers(player: Entrant | Substitute) -> bool:
        return answers_to(player.name, query, readings.get(player.person, ""))

    stood_for = {each.entry for each in state.substitutes if answers(each)}
    return [e.number for e in state.entrants.values() if answers(e) or e.number in stood_for]
