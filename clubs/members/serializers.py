from typing import Any

from rest_framework import serializers

from clubs.access.routes import Appended, Expecting
from clubs.members.details import LONGEST_EXTRA, LONGEST_HEADING
from clubs.members.listing import GROUPS, LONGEST_QUERY
from clubs.members.profiles import MOST_MEMBERS
from clubs.models import LONGEST_NAME, LONGEST_NUMBER, LONGEST_PHONE, LONGEST_TITLE, Profile, Sex
from clubs.names.pinyin import LONGEST_READING, reading_of
from frame.api import Id, PartSerializer, PlainSerializer

_STAFF = "For staff, and the member themself."


def _text(longest: int, help_text: str = "") -> serializers.CharField:
    return serializers.CharField(
        max_length=longest, required=False, allow_blank=True, help_text=help_text
    )


class DetailsSerializer(PlainSerializer):
    """A key that is left out stays as it is. An empty value clears it."""

    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    reading = _text(LONGEST_READING, "The name's pinyin.")
    number = _text(LONGEST_NUMBER)
    unit = _text(LONGEST_TITLE)
    phone = _text(LONGEST_PHONE, _STAFF)
    birth_year = serializers.IntegerField(required=False, allow_null=True, help_text=_STAFF)
    sex = serializers.ChoiceField(Sex.values, required=False, allow_blank=True, help_text=_STAFF)
    joined = serializers.DateField(required=False, allow_null=True, help_text=_STAFF)
    left = serializers.DateField(required=False, allow_null=True, help_text=_STAFF)
    extra = serializers.DictField(child=_text(LONGEST_EXTRA), required=False, help_text=_STAFF)


class MemberSerializer(DetailsSerializer):
    """A member, or a guest, who has no number."""

    person = serializers.UUIDField()
    public = serializers.BooleanField(help_text="Anyone may read the player's page.")
    account = serializers.UUIDField(required=False, allow_null=True, help_text=_STAFF)


def member_data(profile: Profile, with_details: bool = True) -> dict[str, Any]:
    person = profile.person
    private = ("phone", "birth_year", "sex", "joined", "left", "extra")
    details = {name: getattr(profile, name) for name in private} | {"account": profile.account_id}
    return {
        "person": person.id,
        "number": profile.number,
        "name": person.name,
        "reading": reading_of(person.name, person.reading),
        "unit": profile.unit,
        "public": profile.public,
        **(details if with_details else {}),
    }


class ListingSerializer(PartSerializer):
    show = serializers.ChoiceField(
        [*GROUPS], default="present", help_text="The rest are for staff."
    )
    q = _text(LONGEST_QUERY, "Characters, pinyin, initials, a number or a unit.")
    sort = _text(50, "A key of a member, or `extra:` and a heading. A `-` before it reverses.")


class NewMembersSerializer(Expecting):
    names = serializers.ListField(child=serializers.CharField(max_length=LONGEST_NAME))
    namesakes = serializers.BooleanField(
        default=False, help_text="Add a name even if the club already has it."
    )


class RowSerializer(DetailsSerializer):
    """A member to add or change. A key that is left out stays, and an empty value clears it."""

    person = Id(required=False, help_text="Without it, a new member.")


class RowsSerializer(Expecting):
    members = serializers.ListField(child=RowSerializer(), max_length=MOST_MEMBERS)


class SavedMembersSerializer(Appended):
    people = serializers.ListField(child=serializers.UUIDField())


class LeavingSerializer(PlainSerializer):
    keep_role = serializers.BooleanField(
        default=False, help_text="An owner may let an official who leaves keep their role."
    )


class PublicSerializer(PlainSerializer):
    public = serializers.BooleanField()


class HeadingSerializer(PlainSerializer):
    heading = serializers.CharField(max_length=LONGEST_HEADING)


class ColumnsSerializer(PlainSerializer):
    columns = serializers.ListField(child=serializers.CharField())
