"""Creating, renaming, closing and deleting a club."""

from uuid import UUID

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.hooks import CLOSERS
from clubs.models import LONGEST_TITLE, Club, Invitation, Membership, Role
from frame.phrases import phrase
from frame.refusals import Refused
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


def set_closed(ctx: CommandContext, club: UUID, closed: bool) -> Answer:
    _require_closer(ctx.actor, club)

    def decide(ledger: Ledger) -> None:
        get_object_or_404(Club, id=club)
        if permissions.is_closed(club) != closed:
            ledger.append(club, events.ClubClosed() if closed else events.ClubReopened())

    answer = execute(ctx, club, ("set_closed", closed), decide)
    for closer in CLOSERS if permissions.is_closed(club) else ():
        closer(club)
    return answer


def delete_club(ctx: CommandContext, club: UUID) -> Answer:
    _require_closer(ctx.actor, club)

    def decide(ledger: Ledger) -> None:
        found = get_object_or_404(Club, id=club)
        if not is_empty(club):
            cause = phrase("This club has people or results, so it can only be closed.")
            raise Refused("not_empty", cause)
        found.delete()
        ledger.append(club, events.ClubDeleted())

    return execute(ctx, club, "delete", decide)


def is_empty(club: UUID) -> bool:
    """Whether it has nothing but its name and its staff. Any app's table may refer to a club."""
    return not Membership.objects.filter(stream=club).exists() and not any(
        model._default_manager.filter(club=club).exists()
        for model in apps.get_models()
        if model is not Invitation and any(field.name == "club" for field in model._meta.fields)
    )


def _require_closer(actor: str, club: UUID) -> None:
    if not permissions.may_close(actor, club):
        raise PermissionDenied
