"""Holding the names of a finished tournament against the digests that its finish sealed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from uuid import UUID

from clubs.privacy.erasing import NAMELESS
from clubs.privacy.scrubbing import MARK
from frame.phrases import Phrase, phrase, quoted
from tournaments.archive.format import NameSeal, Words
from tournaments.domain.name_seals import digest_of
from tournaments.domain.state import TournamentState

# In place of a name that an archive lacks, or that was taken off this site.
NO_NAME = "—"
_ERASED_PERSON = re.compile(NAMELESS.format("[0-9]{1,9}"))


class NameChange(NamedTuple):
    """How a name differs from the sealed one. Only `forged` is damage."""

    kind: Literal["forged", "erased", "renamed", "merged"]
    whose: Phrase
    sealed: str = ""
    name: str = ""

    def told(self, with_names: bool = True) -> Phrase:
        match self.kind:
            case "forged":
                return phrase("%(whose)s: the name is not the sealed one.", whose=self.whose)
            case "erased":
                return phrase("%(whose)s: the name has been erased.", whose=self.whose)
            case "merged":
                return phrase(
                    "%(whose)s: the club has merged this person with another of its records.",
                    whose=self.whose,
                )
        if not with_names:
            return phrase(
                "%(whose)s: the name has been changed since the finish.", whose=self.whose
            )
        return phrase(
            "%(whose)s: sealed as “%(sealed)s”, and renamed “%(name)s” since. "
            "The fingerprint covers only the sealed name.",
            whose=self.whose,
            sealed=quoted(self.sealed),
            name=quoted(self.name),
        )


def unsealed_names() -> Phrase:
    return phrase(
        "The names are not sealed, since an earlier Paiju finished this tournament. "
        "Its fingerprint covers the players' numbers only."
    )


def is_erased(name: str, is_person: bool) -> bool:
    """A person's name is replaced whole. In a unit's or a title, it is blotted out."""
    return bool(_ERASED_PERSON.fullmatch(name)) if is_person else MARK in name


def name_changes(
    state: TournamentState, digests: dict[UUID, str], words: Words, seals: dict[UUID, NameSeal]
) -> Iterator[NameChange]:
    """`state` has the events' own ids, and needs no names."""
    for subject, is_person, whose in _subjects(state):
        name = (words.people if is_person else words.units).get(subject, NO_NAME)
        seal = seals.get(subject)
        if seal is None:
            is_gone = name == NO_NAME or is_erased(name, is_person)
            yield NameChange("erased" if is_gone and subject in digests else "forged", whose)
            continue
        sealed = seal.name or name
        if digest_of(seal.salt, sealed) != digests.get(subject):
            yield NameChange("forged", whose)
            continue
        if sealed != name:
            yield NameChange("renamed", whose, sealed, name)
        if seal.merged:
            yield NameChange("merged", whose)


def _subjects(state: TournamentState) -> Iterator[tuple[UUID, bool, Phrase]]:
    """Each person and each unit once, with what a report calls it."""
    people: dict[UUID, Phrase] = {}
    units: dict[UUID, Phrase] = {}
    for each in state.entrants.values():
        people.setdefault(each.person, phrase("Player no. %(number)s", number=each.number))
        if each.unit:
            units.setdefault(each.unit, phrase("The unit of no. %(number)s", number=each.number))
    for other in state.substitutes:
        whose = phrase("The substitute for no. %(number)s", number=other.entry)
        people.setdefault(other.person, whose)
    yield from ((person, True, whose) for person, whose in people.items())
    yield from ((unit, False, whose) for unit, whose in units.items())
