"""Finding players by number, name, pinyin or initials."""

from clubs.models import Person
from clubs.names.pinyin import answers_to, plain
from tournaments.domain.state import Entrant, Substitute, TournamentState

LONGEST_QUERY = 50
MOST_FOUND = 20


def find_players(state: TournamentState, typed: str) -> list[Entrant]:
    """A substitute's name finds the entry that they play for."""
    query = plain(typed[:LONGEST_QUERY])
    digits = query.removesuffix("号").removeprefix("#")
    if digits.isdecimal():
        return [each for each in state.entrants.values() if each.number == int(digits)]
    if not query:
        return []
    people = [e.person for e in state.entrants.values()] + [s.person for s in state.substitutes]
    corrected = Person.objects.filter(id__in=people).exclude(reading="")
    readings = dict(corrected.values_list("id", "reading"))

    def answers(player: Entrant | Substitute) -> bool:
        return answers_to(player.name, query, readings.get(player.person, ""))

    stood_for = {each.entry for each in state.substitutes if answers(each)}
    return [each for each in state.entrants.values() if answers(each) or each.number in stood_for]
