"""Who a name may be in one tournament: a member, an earlier guest, or somebody who is entered."""

from collections.abc import Collection, Sequence
from uuid import UUID

from clubs.aliases import Aliases, aliases_of
from clubs.members.directory import details_of, known_people
from clubs.names.details import Details
from clubs.names.matching import Directory, Identity, KnownPerson, name_key
from clubs.names.namesakes import refuse_namesakes
from clubs.names.pinyin import plain
from clubs.queries import profiles_of
from tournaments.domain.state import Entrant, TournamentState
from tournaments.models import Tournament


def entries_by_person(state: TournamentState, aliases: Aliases) -> dict[UUID, Entrant]:
    """Of two entries of one person, the one that is not withdrawn counts."""
    entrants = sorted(state.entrants.values(), key=lambda each: not each.withdrawn)
    return {aliases[each.person]: each for each in entrants}


class Identities:
    def __init__(self, state: TournamentState, besides: Collection[UUID] = ()) -> None:
        self.club = Tournament.objects.get(stream=state.id).club
        self.aliases = aliases_of(self.club)
        self.entered = entries_by_person(state, self.aliases)
        people = {each.pk: details_of(each) for each in profiles_of(self.club).values()}
        for each in state.substitutes:
            person = self.aliases[each.person]
            people.setdefault(person, Details(person=person, name=each.name))
        for person, entrant in self.entered.items():
            details = people.setdefault(person, Details(person=person, name=entrant.name))
            details["unit"] = entrant.unit_name or details.get("unit", "")
        in_order = sorted(
            people.keys() - {*besides}, key=lambda p: (people[p].get("number", ""), p)
        )
        self.people = {person: people[person] for person in in_order}
        self._directory = Directory(known_people(self.club, self.people.values()))

    def of(self, details: Details) -> Identity:
        """A guest of another unit, or with another phone, is somebody else. A member may not be."""
        found = self._directory.identify(details)
        if found.sure or any(k.is_member or k.fits(details) for k in found.candidates):
            return found
        return Identity(None, [])

    def of_guests(self, rows: Sequence[Details]) -> list[UUID | None]:
        """Who each row is, or None for somebody new. A doubt, or a second entry, is refused."""
        people: list[UUID | None] = []
        seen: set[object] = {*self.entered}
        doubtful: list[KnownPerson] = []
        for row in rows:
            sure, candidates = self.of(row)
            key = sure.id if sure else (name_key(row), plain(row["unit"]))
            if key in seen or (candidates and not sure):
                doubtful += candidates or [KnownPerson(row)]
            seen.add(key)
            people.append(sure.id if sure else None)
        refuse_namesakes(doubtful)
        return people

    def bearers(self, name: str) -> list[KnownPerson]:
        return self._directory.bearers(name)

    def entry_of(self, known: KnownPerson) -> Entrant | None:
        return self.entered.get(known.id)

    def guests_like(self, member: UUID) -> list[KnownPerson]:
        """The guests, fillers among them, who are entered and may be this member."""
        guests = (each for each in self.bearers(self.people[member]["name"]) if not each.is_member)
        entries = ((each, self.entry_of(each)) for each in guests)
        return [each for each, entry in entries if entry and not entry.withdrawn]
