import json
from typing import Any

from django.db import migrations, models


def keep_private_ones_private(apps: Any, schema_editor: Any) -> None:
    """Imports used to be public at once. Only those that their organizer made public stay so."""
    alias = schema_editor.connection.alias
    imports = apps.get_model("archive", "Import").objects.using(alias)
    events = apps.get_model("ledger", "StoredEvent").objects.using(alias)
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(alias)
    audiences = events.filter(type__in=("tournament.created", "tournament.amended"))
    for stream in imports.filter(shown=True).values_list("tournament", flat=True):
        last = audiences.filter(stream=stream).order_by("seq").last()
        public = json.loads(last.payload)["public"]
        imports.filter(tournament=stream).update(public=public)
        tournaments.filter(stream=stream).update(public=public)


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0001_initial"),
        ("ledger", "0003_stored_event"),
        ("tournaments", "0003_rules_revision"),
    ]

    operations = [
        migrations.AddField("import", "public", models.BooleanField(default=False)),
        migrations.RunPython(keep_private_ones_private, migrations.RunPython.noop),
    ]
