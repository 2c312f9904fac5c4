"""Creating and renaming a club."""

from uuid import UUID

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import LONGEST_TITLE, Club, Role
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger, execute


def found_club(ctx: CommandContext, name: str, invented: bool = False) -> Answer:
    permissions.require_administrator(ctx.actor)
    name = clean_line(name, LONGEST_TITLE)
    club = ctx.stream_id("club")

    def decide(ledger: Ledger) -> Answer:
        Club.objects.create(id=club, name=name, invented=invented)
        ledger.append(club, events.ClubFounded())
        if founder := permissions.account_id(ctx.actor):
            ledger.append(club, events.RoleGranted(founder, Role.OWNER.value))
        return {"id": club}

    return execute(ctx, club, ("found", name), decide)


def rename_club(actor: str, club: UUID, name: str) -> None:
    permissions.require(actor, May.APPOINT, club)
    Club.objects.filter(id=club).update(name=clean_line(name, LONGEST_TITLE))
