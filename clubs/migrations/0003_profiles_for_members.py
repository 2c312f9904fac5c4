from datetime import datetime
from typing import Any

from django.db import migrations
from django.utils import timezone
from msgspec import json


def give_members_profiles(apps: Any, schema_editor: Any) -> None:
    """From the ledger, since a derived table may have been dropped."""
    profile = apps.get_model("clubs", "Profile")
    events = apps.get_model("ledger", "Event").objects
    for event in events.filter(type="club.member_joined"):
        fact = json.decode(event.payload)
        profile.objects.create(person_id=fact["person"], club=event.stream, number=fact["number"])
    for event in events.filter(type="club.member_left"):
        day = timezone.localdate(datetime.fromisoformat(event.time))
        profile.objects.filter(person=json.decode(event.payload)["person"]).update(left=day)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_profiles_and_aliases"), ("ledger", "0001_initial")]

    operations = [migrations.RunPython(give_members_profiles, migrations.RunPython.noop)]
