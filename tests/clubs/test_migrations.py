from importlib import import_module

from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from clubs.members.commands import remove_member
from clubs.models import Profile
from clubs.queries import all_members_of
from tests.factories import add_members, system


def test_members_from_before_profiles_get_their_number_and_day_of_leaving(club):
    present, former = add_members(club, 2)
    remove_member(system(), club.id, former)
    Profile.objects.all().delete()

    apps = MigrationLoader(None).project_state(("clubs", "0003_profiles_for_members")).apps
    import_module("clubs.migrations.0003_profiles_for_members").give_members_profiles(apps, None)

    assert list(all_members_of(club.id).values_list("person", "number", "left")) == [
        (present, "1", None),
        (former, "2", timezone.localdate()),
    ]
