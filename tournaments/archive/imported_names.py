"""Storing an imported tournament's names under their local ids. What was erased stays erased."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from clubs.models import LONGEST_NAME, LONGEST_TITLE, Club, Person
from clubs.privacy.scrubbing import MARK
from frame.text_input import clean_line
from ledger import store
from tournaments.archive.format import Manifest, NameSeal
from tournaments.archive.local_ids import ids_in, local_id
from tournaments.archive.name_check import NO_NAME, is_erased
from tournaments.models import Entry, SealedName, Substitute, Title, Tournament, Unit


class Subject(NamedTuple):
    """A person or a unit, with the archive's id, this site's, and the name stored here."""

    given: UUID
    own: UUID
    is_person: bool
    name: str


def store_names(manifest: Manifest, is_newer: bool) -> None:
    """Two archives with one fingerprint have no order, so only erasures and renames count there."""
    tournament, words = manifest.tournament, manifest.words
    title = Title.objects.filter(id=tournament).values_list("text", flat=True).first() or NO_NAME
    if is_newer or title == NO_NAME or words.title.count(MARK) > title.count(MARK):
        _store_heading(tournament, words.title, words.club, words.invented)
    if is_newer:
        SealedName.objects.filter(tournament=tournament).delete()
    for each in _subjects(tournament):
        name = (words.people if each.is_person else words.units).get(each.given, NO_NAME)
        seal = manifest.seals.get(each.given)
        if _replaces(each, name, seal, is_newer):
            _store(tournament, each, name, seal)
        elif seal and seal.merged:
            SealedName.objects.filter(tournament=tournament, subject=each.own).update(merged=True)


def forget_names(tournament: UUID) -> None:
    _store_heading(tournament, NO_NAME, NO_NAME, False)
    SealedName.objects.filter(tournament=tournament).delete()
    for each in _subjects(tournament):
        if not is_erased(each.name, each.is_person):
            _store(tournament, each, NO_NAME, None)


def erased_names(tournament: UUID) -> dict[UUID, str]:
    """What stands in their place, by local id."""
    people = [
        pair
        for model in (Entry, Substitute)
        for pair in model.objects.filter(stream=tournament).values_list("person", "person__name")
    ]
    units = Unit.objects.filter(tournament=tournament).values_list("id", "name")
    return {
        own: name
        for is_person, pairs in ((True, people), (False, units))
        for own, name in pairs
        if is_erased(name, is_person)
    }


def erase_names(tournament: UUID, replacements: dict[UUID, str]) -> None:
    for each in _subjects(tournament):
        if each.own in replacements:
            _store(tournament, each, replacements[each.own], None)


def _replaces(stored: Subject, name: str, seal: NameSeal | None, is_newer: bool) -> bool:
    is_gone = is_erased(name, stored.is_person)
    if is_erased(stored.name, stored.is_person):
        return is_gone and name.count(MARK) >= stored.name.count(MARK)
    return is_newer or stored.name == NO_NAME or is_gone or bool(seal and seal.name)


def _subjects(tournament: UUID) -> Iterator[Subject]:
    named = set(ids_in([event.fact for event in store.read(tournament)]))
    for field, model in (("person", Person), ("unit", Unit)):
        here = {given: local_id(tournament, given) for name, given in named if name == field}
        rows = model.objects.in_bulk(here.values())
        for given, own in here.items():
            yield Subject(given, own, model is Person, rows[own].name if own in rows else NO_NAME)


def _store(tournament: UUID, subject: Subject, name: str, seal: NameSeal | None) -> None:
    longest = LONGEST_NAME if subject.is_person else LONGEST_TITLE
    name = clean_line(name, longest)
    if subject.is_person:
        values = {"name": name, "erased": is_erased(name, True)}
        Person.objects.update_or_create(id=subject.own, defaults=values)
    else:
        Unit.objects.update_or_create(
            id=subject.own, tournament=tournament, defaults={"name": name}
        )
    row = SealedName(tournament=tournament, subject=subject.own)
    if seal is None:
        row.delete()
        return
    row.name, row.salt, row.merged = clean_line(seal.name or name, longest), seal.salt, seal.merged
    row.save()


def _store_heading(tournament: UUID, title: str, club: str, invented: bool) -> None:
    own = Tournament.objects.get(stream=tournament).club
    Club(id=own, name=clean_line(club, LONGEST_TITLE), invented=invented).save()
    Title(id=tournament, text=clean_line(title, LONGEST_TITLE)).save()
