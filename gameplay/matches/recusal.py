"""An official who plays in a match is no official at that table."""

from collections.abc import Iterable
from uuid import UUID

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Role
from clubs.queries import role_assignments
from gameplay.models import Match


def own_tables(
    actor: str, club: UUID, matches: Iterable[Match], permission: May = May.REFEREE
) -> set[UUID]:
    """The matches from which the actor stands aside.

    Somebody has to keep the score: so not a club table's, nor where no other official could.
    """
    person = permissions.person_of(actor, club)
    if person is None:
        return set()
    aliases = aliases_of(club)
    tables = {
        match.stream: seated
        for match in matches
        if person in (seated := {aliases[each] for each in match.people})
        and (match.tournament or permission is not May.REFEREE)
    }
    officials = _officials(club, permission) if tables else set()
    return {match for match, seated in tables.items() if officials - seated}


def stands_aside(actor: str, match: Match, permission: May = May.REFEREE) -> bool:
    return bool(own_tables(actor, match.club, [match], permission))


def _officials(club: UUID, permission: May) -> set[UUID | None]:
    """None stands for those who are no member, and so sit at no table."""
    staff = (
        permissions.actor_of(assignment.account)
        for assignment in role_assignments(club).exclude(role=Role.MEMBER)
    )
    return {
        permissions.person_of(each, club)
        for each in staff
        if permissions.may(each, permission, club)
    }
