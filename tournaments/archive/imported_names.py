"""Storing an imported tournament's names under their local ids. What was erased stays erased."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from uuid import UUID

from clubs.models import LONGEST_NAME, LONGEST_TITLE, Club, Person
from clubs.privacy.scrubbing import MARK
from frame.text_input import clean_line
from ledger import staging, store
from ledger.events import Recorded
from tournaments import kept_files
from tournaments.archive.format import Manifest, NameSeal
from tournaments.archive.local_ids import ids_in, local_id
from tournaments.archive.name_check import NO_NAME, is_erased
from tournaments.models import Entry, SealedName, Substitute, Title, Tournament, Unit

# Each id in a tournament's events, with the name of its field.
Named = set[tuple[str, UUID]]


class Subject(NamedTuple):
    """A person or a unit, with the archive's id, this site's, and the name stored here."""

    given: UUID
    own: UUID
    is_person: bool
    name: str


class Change(NamedTuple):
    subject: Subject
    name: str
    seal: NameSeal | None = None


def named_in(recorded: Iterable[Recorded]) -> Named:
    """It takes a while in a large tournament, so it is asked before the lock."""
    return {pair for event in recorded for pair in ids_in(event.fact)}


def store_names(manifest: Manifest, named: Named, is_newer: bool) -> None:
    """Two archives with one fingerprint have no order, so only erasures and renames count there."""
    tournament, words = manifest.tournament, manifest.words
    title = Title.objects.filter(id=tournament).values_list("text", flat=True).first() or NO_NAME
    if is_newer or title == NO_NAME or words.title.count(MARK) > title.count(MARK):
        _store_heading(tournament, words.title, words.club, words.invented)
    seals = SealedName.objects.filter(tournament=tournament)
    if is_newer:
        seals.delete()
    changes, merged = [], []
    for each in _subjects(tournament, named):
        name = (words.people if each.is_person else words.units).get(each.given, NO_NAME)
        seal = manifest.seals.get(each.given)
        if _replaces(each, name, seal, is_newer):
            changes.append(Change(each, name, seal))
        elif seal and seal.merged:
            merged.append(each.own)
    seals.filter(subject__in=merged).update(merged=True)
    _store(tournament, changes)


def forget_names(tournament: UUID, named: Named) -> None:
    _store_heading(tournament, NO_NAME, NO_NAME, False)
    SealedName.objects.filter(tournament=tournament).delete()
    subjects = [e for e in _subjects(tournament, named) if not is_erased(e.name, e.is_person)]
    _store(tournament, [Change(each, NO_NAME) for each in subjects])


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
    subjects = _subjects(tournament, named_in(store.read(tournament)))
    _store(tournament, [Change(e, replacements[e.own]) for e in subjects if e.own in replacements])


def _replaces(stored: Subject, name: str, seal: NameSeal | None, is_newer: bool) -> bool:
    is_gone = is_erased(name, stored.is_person)
    if is_erased(stored.name, stored.is_person):
        return is_gone and name.count(MARK) >= stored.name.count(MARK)
    return is_newer or stored.name == NO_NAME or is_gone or bool(seal and seal.name)


def _subjects(tournament: UUID, named: Named) -> Iterator[Subject]:
    for field, model in (("person", Person), ("unit", Unit)):
        here = {given: local_id(tournament, given) for name, given in named if name == field}
        rows = model.objects.in_bulk(here.values())
        for given, own in here.items():
            yield Subject(given, own, model is Person, rows[own].name if own in rows else NO_NAME)


def _store(tournament: UUID, changes: list[Change]) -> None:
    people, units, seals = [], [], {}
    for subject, given, seal in changes:
        longest = LONGEST_NAME if subject.is_person else LONGEST_TITLE
        name = clean_line(given, longest)
        if subject.is_person:
            people.append(Person(id=subject.own, name=name, erased=is_erased(name, True)))
        else:
            units.append(Unit(id=subject.own, tournament=tournament, name=name))
        if seal:
            sealed = clean_line(seal.name or name, longest)
            seals[subject.own] = (tournament, subject.own, sealed, seal.salt, seal.merged)
    upsert: dict[str, Any] = {"update_conflicts": True, "unique_fields": ["id"]}
    Person.objects.bulk_create(people, update_fields=["name", "erased"], **upsert)
    Unit.objects.bulk_create(units, update_fields=["name"], **upsert)
    changed = [each.subject.own for each in changes]
    SealedName.objects.filter(tournament=tournament, subject__in=changed).delete()
    staging.insert(SealedName, list(seals.values()))
    kept_files.discard(Tournament.objects.get(stream=tournament).club)


def _store_heading(tournament: UUID, title: str, club: str, invented: bool) -> None:
    own = Tournament.objects.get(stream=tournament).club
    Club(id=own, name=clean_line(club, LONGEST_TITLE), invented=invented).save()
    Title(id=tournament, text=clean_line(title, LONGEST_TITLE)).save()
