"""The texts that hold a person's name, and which of them surely mean that person."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.hooks import SIGN_UP_FINDERS, TEXT_FINDERS, FreeText
from clubs.members.people import everyone_in
from clubs.models import Club, Person, Profile
from clubs.names.spelling import spelling_key
from clubs.privacy import free_text
from clubs.privacy.scrubbing import Wording, phone_numbers, places_named_like, scrubber
from frame.phrases import Phrase


class Mention(NamedTuple):
    id: UUID
    where: Phrase
    text: str
    # It is blotted out unless the organizer says otherwise.
    suggested: bool


def ids_to_erase(club: UUID, person: UUID) -> list[UUID]:
    """Their own, their merged duplicates', and those of their unanswered or declined sign-ups."""
    signed_up = [each for finder in SIGN_UP_FINDERS for each in finder(club, person)]
    return [*aliases_of(club).ids_of(person), *signed_up]


class Mentions:
    """Of one person, under each of their ids. Their own phone is never in doubt."""

    def __init__(self, club: UUID, person: UUID) -> None:
        self._club, self.people = club, ids_to_erase(club, person)
        names = list(Person.objects.filter(id__in=self.people).values_list("name", flat=True))
        phones = Profile.objects.filter(person__in=self.people).values_list("phone", flat=True)
        everyone = everyone_in(club)
        others = [each for each in everyone if each.pk not in self.people]
        other_names = [each.person.name for each in others]
        units = {Club.objects.get(id=club).name, *(each.unit for each in everyone)}
        longer = [*other_names, *places_named_like(names, units)]
        shared = {number for each in others for number in phone_numbers(each.phone)}
        own_phones = [phone for phone in phones if shared.isdisjoint(phone_numbers(phone))]
        self.has_namesake = bool({*map(spelling_key, names)} & {*map(spelling_key, other_names)})
        self.scrub = scrubber(names, phones, longer)
        self.scrub_phone = scrubber([], own_phones, [])
        self._wording = Wording(names, longer)

    def listed(self) -> list[Mention]:
        """Those that there is a choice about."""
        return [
            Mention(each.id, each.where, each.text, self._is_sure(each))
            for each in self._texts()
            if self.scrub(each.text) != self.scrub_phone(each.text)
        ]

    def blot(self, is_chosen: Callable[[UUID], bool]) -> None:
        for each in list(self._texts()):
            text = (self.scrub if is_chosen(each.id) else self.scrub_phone)(each.text)
            if text != each.text:
                each.save(text)

    def _texts(self) -> Iterator[FreeText]:
        def is_mention(text: str) -> bool:
            return self.scrub(text) != text

        yield from free_text.notes(self._club, self.people, is_mention)
        yield from (e for e in free_text.cells(self._club, self.people) if is_mention(e.text))
        for finder in TEXT_FINDERS:
            yield from (each for each in finder(self._club) if is_mention(each.text))

    def _is_sure(self, found: FreeText) -> bool:
        uses = self._wording.uses_in(found.text)
        if not uses or any(use.names_a_place for use in uses):
            return False
        if found.is_unit and not all(use.is_long for use in uses):
            return False
        if self.has_namesake:
            return len(uses) == 1 and self.scrub_phone(found.text) != found.text
        played = found.is_of_their_play or any(each in self.people for each in found.players)
        if played or all(use.stands_alone for use in uses):
            return True
        return not found.is_anothers and all(use.is_long or use.stands_alone for use in uses)
