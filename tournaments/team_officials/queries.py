from dataclasses import dataclass
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.models import Profile
from tournaments.models import Tournament
from tournaments.team_officials.models import TeamOfficial


@dataclass(frozen=True)
class Official:
    person: UUID
    name: str
    phone: str
    unit: str
    role: str


def officials_of(tournament: Tournament) -> list[Official]:
    """By unit. Somebody who was merged into another person is shown as that person."""
    aliases = aliases_of(tournament.club)
    rows = TeamOfficial.objects.filter(tournament=tournament.stream).order_by("id")
    kept = {aliases[row.person_id]: row for row in rows}
    officials = [
        Official(each.pk, each.person.name, each.phone, kept[each.pk].unit, kept[each.pk].role)
        for each in Profile.objects.filter(pk__in=kept).select_related("person")
    ]
    return sorted(officials, key=lambda each: (each.unit, _rank(each.role), each.name))


def _rank(role: str) -> tuple[bool, str]:
    """The leader comes first."""
    return not role.lower().startswith(("领队", "team leader", "leader")), role
