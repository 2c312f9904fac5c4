from collections.abc import Iterator
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def copy_days(apps: Any, schema_editor: Any) -> None:
    """A date that no clock can hold was a slip of the hand."""
    particulars = apps.get_model("paperwork", "Particulars").objects
    slips = particulars.exclude(original_first_day__year__range=(1950, 2200))
    slips.update(original_first_day=None, original_last_day=None)
    for row in particulars.exclude(original_first_day=None):
        tournament = apps.get_model("tournaments", "Tournament").objects.filter(stream=row.pk)
        tournament.update(first_day=row.original_first_day, last_day=row.original_last_day)


def store_categories(apps: Any, schema_editor: Any) -> None:
    """Finished tournaments keep the prizes that they show at the upgrade."""
    finished = apps.get_model("tournaments", "Tournament").objects.exclude(fingerprint="").in_bulk()
    particulars = apps.get_model("paperwork", "Particulars").objects
    for row in particulars.filter(prizes__isnull=False):
        if tournament := finished.get(row.pk):
            players = list(players_in(apps, tournament))
            for prize in row.prizes:
                sex, low, high = prize["eligible"], prize["min_age"], prize["max_age"]
                if sex in ("female", "male") or (low, high) != (None, None):
                    ages = range(low or 0, 10_000 if high is None else high + 1)
                    row.categories[f"{sex}/{low}/{high}"] = [
                        entry
                        for entry, own, age in players
                        if sex in ("all", own) and ((low, high) == (None, None) or age in ages)
                    ]
            row.save()


def players_in(apps: Any, tournament: Any) -> Iterator[tuple[int, str, int | None]]:
    year = (tournament.first_day or timezone.localdate(tournament.created)).year
    profiles = apps.get_model("clubs", "Profile").objects.filter(club=tournament.club).in_bulk()
    aliases = apps.get_model("clubs", "Alias").objects.filter(stream=tournament.club)
    merged = dict(aliases.values_list("person", "kept"))
    entries = apps.get_model("tournaments", "Entry").objects.filter(stream=tournament.stream)
    for number, person in entries.filter(filler=False).values_list("number", "person"):
        while person in merged:
            person = merged[person]
        if each := profiles.get(person):
            yield number, each.sex, year - each.birth_year if each.birth_year else None


class Migration(migrations.Migration):
    dependencies = [
        ("paperwork", "0001_initial"),
        ("tournaments", "0002_dates"),
        ("clubs", "0003_profiles_for_members"),
    ]

    operations = [
        migrations.RenameField("particulars", "first_day", "original_first_day"),
        migrations.RenameField("particulars", "last_day", "original_last_day"),
        migrations.AddField("particulars", "categories", models.JSONField(default=dict)),
        migrations.RunPython(copy_days, migrations.RunPython.noop),
        migrations.RunPython(store_categories, migrations.RunPython.noop),
    ]
