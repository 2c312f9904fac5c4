"""Which entries of a series' tournaments are one player."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.members.directory import details_of, known_people
from clubs.models import Membership
from clubs.names.details import Details
from clubs.names.matching import Directory, KnownPerson
from clubs.queries import profiles_of
from tournaments.domain.state import Entrant
from tournaments.series.models import Series


class SeriesPlayers:
    """A guest is a member or an earlier leg's guest where that is sure, and they never met."""

    def __init__(self, series: Series, legs: Sequence[Sequence[Entrant]]) -> None:
        self._aliases = aliases_of(series.club)
        self._profiles = profiles_of(series.club)
        self.numbers = {each.pk: each.number for each in self._profiles.values() if each.number}
        self._joined = {
            UUID(own): self._aliases[UUID(first)]
            for own, first in series.erased_guests.items()
            if UUID(own) not in self._aliases
        }
        self._legs: dict[UUID, set[int]] = defaultdict(set)
        for at, leg in enumerate(legs):
            for entrant in leg:
                self._legs[self.of(entrant)].add(at)
        # Also those who have been erased: their results stay one player's.
        members = Membership.objects.filter(stream=series.club).values_list("person", flat=True)
        self._settled = {*members, *self._joined.values()}
        self._known: dict[UUID, KnownPerson] = {}
        self._directory = Directory(self._members(series.club))
        for leg in legs:
            self._list([each for each in leg if self.of(each) in self._settled])
        for leg in legs:
            self._join([each for each in leg if self.of(each) not in self._settled])
            self._list(leg)

    def of(self, entrant: Entrant) -> UUID:
        person = self._aliases[entrant.person]
        return self._joined.get(person, person)

    def _members(self, club: UUID) -> list[KnownPerson]:
        people = known_people(club, (details_of(self._profiles[each]) for each in self.numbers))
        self._known = {each.id: each.kept for each in people}
        return people

    def _join(self, guests: Sequence[Entrant]) -> None:
        found = {self.of(each): self._directory.identify(self._details(each)) for each in guests}
        sure = {guest: each.sure.id for guest, each in found.items() if each.sure}
        claims = Counter(sure.values())
        for guest, player in sure.items():
            if claims[player] == 1 and not self._legs[guest] & self._legs[player]:
                self._joined[guest] = player
                self._legs[player] |= self._legs[guest]

    def _list(self, entrants: Sequence[Entrant]) -> None:
        """A player is known by each unit that they have played for."""
        for entrant in entrants:
            player, details = self.of(entrant), self._details(entrant)
            self._settled.add(player)
            if not (known := self._known.get(player)):
                self._known[player] = KnownPerson(details | {"person": player})
                self._directory.add(self._known[player])
            elif not known.details.get("unit"):
                known.details["unit"] = details["unit"]
            elif not known.fits(details):
                self._directory.add(KnownPerson(details, merged_into=known))

    def _details(self, entrant: Entrant) -> Details:
        profile = self._profiles.get(entrant.person)
        details = details_of(profile) if profile else Details(name=entrant.name)
        return details | {"unit": entrant.unit_name or details.get("unit", "")}
