from collections.abc import Iterable, Mapping
from uuid import UUID

from django.http import Http404

from clubs.access.permissions import May
from clubs.aliases import aliases_of
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments import queries
from tournaments.models import Tournament
from tournaments.team_officials.models import LONGEST_ROLE, TeamOfficial


def write_officials(
    tournament: Tournament, roles: Mapping[UUID, tuple[str, str]], gone: Iterable[UUID] = ()
) -> None:
    """Inside a command. `roles` has each person's unit and role."""
    people, aliases = {*roles, *gone}, aliases_of(tournament.club)
    rows = TeamOfficial.objects.filter(tournament=tournament.stream)
    rows.filter(id__in=[row.id for row in rows if aliases[row.person_id] in people]).delete()
    TeamOfficial.objects.bulk_create(
        TeamOfficial(
            tournament=tournament.stream, person_id=person, unit=unit, role=role[:LONGEST_ROLE]
        )
        for person, (unit, role) in roles.items()
    )


def remove_official(ctx: CommandContext, stream: UUID, person: UUID) -> Answer:
    """The person stays among the club's members or guests."""
    tournament = queries.tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        kept = aliases_of(tournament.club)
        listed = TeamOfficial.objects.filter(tournament=stream).values_list("person", flat=True)
        if person not in {kept[each] for each in listed}:
            raise Http404
        write_officials(tournament, {}, [person])

    return execute(ctx, stream, ("remove_official", person), decide)
