"""Who may win a prize by sex or age.

That rests on members' details, which are outside the ledger and can change. So finishing a
tournament stores the entries in each category, and from then on only those count. No detail is
stored. An erasure stores them too, so that the erased player keeps their categories.
"""

from collections.abc import Collection, Iterable
from uuid import UUID

from clubs.hooks import Erasure
from clubs.queries import profiles_of
from tournaments.models import Entry, Tournament
from tournaments.paperwork.models import Particulars
from tournaments.paperwork.prizes import Prize, SexAndAge, fits


def details_of(tournament: Tournament) -> dict[int, SexAndAge]:
    """By entry, but for the erased. A player's age is the one reached in the tournament's year."""
    profiles, year = profiles_of(tournament.club), tournament.day.year
    entries = Entry.objects.filter(stream=tournament.stream, filler=False, person__erased=False)
    found = {}
    for number, person in entries.values_list("number", "person"):
        sex, born = (each.sex, each.birth_year) if (each := profiles.get(person)) else ("", None)
        found[number] = SexAndAge(sex, year - born if born else None)
    return found


def entries_by_category(
    tournament: Tournament, prizes: Iterable[Prize]
) -> dict[str, Collection[int]]:
    """For each of the prizes that goes by sex or age."""
    row = Particulars.objects.filter(tournament=tournament.stream).first()
    stored = row.categories if row else {}
    details = details_of(tournament)
    found: dict[str, Collection[int]] = {}
    for prize in (each for each in prizes if each.by_sex or each.by_age):
        kept = stored.get(prize.category)
        if kept is not None and tournament.fingerprint:
            found[prize.category] = set(kept)
        else:
            erased = {entry for entry in kept or () if entry not in details}
            found[prize.category] = erased | {e for e, own in details.items() if fits(prize, own)}
    return found


def store_categories(stream: UUID) -> None:
    """Under the tournament's lock, before it is finished. Once it is, only new categories are."""
    tournament = Tournament.objects.get(stream=stream)
    for row in Particulars.objects.filter(tournament=stream, prizes__isnull=False):
        found = entries_by_category(tournament, row.own_prizes)
        kept = row.categories if tournament.fingerprint else {}
        row.categories = kept | {category: sorted(each) for category, each in found.items()}
        row.save(update_fields=["categories"])


def keep_categories(erasure: Erasure) -> None:
    entered = Entry.objects.filter(person__in=erasure.people)
    for stream in set(entered.values_list("stream", flat=True)):
        store_categories(stream)
