"""Mapping a merged duplicate's id, which old results keep, to the person who was kept."""

from uuid import UUID

from clubs.models import Alias


class Aliases(dict[UUID, UUID]):
    """`aliases[person]` is the id that stands for them: their own, unless they were merged."""

    def __missing__(self, person: UUID) -> UUID:
        return person

    def ids_of(self, person: UUID) -> list[UUID]:
        """Every id of this person, the one that stands for them first."""
        kept = self[person]
        return [kept, *(old for old, new in self.items() if new == kept)]


def aliases_of(club: UUID) -> Aliases:
    merged = dict(Alias.objects.filter(stream=club).values_list("person", "kept"))
    aliases = Aliases()
    for person, kept in merged.items():
        while kept in merged:
            kept = merged[kept]
        aliases[person] = kept
    return aliases
