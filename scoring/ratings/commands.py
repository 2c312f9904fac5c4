from collections.abc import Sequence
from uuid import UUID

from clubs.access.permissions import May
from clubs.queries import club_for
from ledger.store import Answer, CommandContext, Ledger, execute
from scoring.ratings.ladder import Grade, ladder_from
from scoring.ratings.models import Ladder


def set_ladder(ctx: CommandContext, club: UUID, grades: Sequence[Grade]) -> Answer:
    """With no grades, the club goes back to the usual ladder."""
    club_for(ctx.actor, club, May.ORGANIZE)
    grades = ladder_from(grades)

    def decide(ledger: Ledger) -> None:
        Ladder.objects.filter(club=club).delete()
        if grades:
            Ladder.objects.create(club=club, grades=grades)

    return execute(ctx, club, ("set_ladder", grades), decide)
