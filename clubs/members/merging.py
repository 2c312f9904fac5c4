"""Merging a person who was entered twice. The duplicate becomes an alias; results stay."""

from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.shortcuts import get_object_or_404

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.accounts.roles import member_role_events
from clubs.aliases import aliases_of
from clubs.hooks import MERGE_GUARDS
from clubs.members.people import profile_in
from clubs.members.profiles import membership_events, write_members
from clubs.models import Alias, Profile
from clubs.queries import all_members_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger, execute, lock_people

_FILLED_IN = ("unit", "phone", "sex", "birth_year", "joined", "account_id")


def merged(club: UUID, kept_id: UUID, duplicate_id: UUID) -> tuple[Profile, Profile]:
    """The two as merging would leave them, not saved. What the kept one lacks is filled in."""
    kept, duplicate = profile_in(club, kept_id), profile_in(club, duplicate_id)
    _check(kept, duplicate)
    fields = [name for name in _FILLED_IN if getattr(duplicate, name) and not getattr(kept, name)]
    if kept.joined and duplicate.joined and duplicate.joined < kept.joined:
        fields.append("joined")
    if kept.left and duplicate.number and (duplicate.left is None or duplicate.left > kept.left):
        fields.append("left")
    duplicate.lent = [
        *([name, msgspec.to_builtins(getattr(kept, name))] for name in fields),
        *(["extra", heading] for heading in duplicate.extra if heading not in kept.extra),
    ]
    for name in fields:
        setattr(kept, name, getattr(duplicate, name))
    kept.extra = duplicate.extra | kept.extra
    return kept, duplicate


def merge(ctx: CommandContext, club: UUID, kept_id: UUID, duplicate_id: UUID) -> Answer:
    permissions.require(ctx.actor, May.ORGANIZE, club)
    decide = partial(write_merge, club=club, kept_id=kept_id, duplicate_id=duplicate_id)
    return execute(ctx, club, ("merge", kept_id, duplicate_id), decide)


def write_merge(ledger: Ledger, club: UUID, kept_id: UUID, duplicate_id: UUID) -> None:
    """Inside a command that holds the club's stream."""
    lock_people(club, to_merge=True)
    had_left = profile_in(club, kept_id).left
    kept, duplicate = merged(club, kept_id, duplicate_id)
    kept.save()
    duplicate.save()
    ledger.append(club, events.PeopleMerged(kept_id, duplicate_id))
    _record_membership(ledger, kept, had_left)


def undo_merge(ctx: CommandContext, club: UUID, kept_id: UUID, duplicate_id: UUID) -> Answer:
    """What was filled in is taken back, unless somebody has changed it since."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        get_object_or_404(Alias, stream=club, person=duplicate_id, kept=kept_id)
        duplicate = get_object_or_404(Profile, club=club, person=duplicate_id)
        if aliases_of(club)[kept_id] != kept_id:
            raise Refused("merged_again", phrase("Undo the later merge of this person first."))
        kept = profile_in(club, kept_id)
        had_left = kept.left
        for name, before in duplicate.lent:
            _restore_detail(kept, duplicate, name, before)
        duplicate.lent = []
        if all_members_of(club).filter(number=duplicate.number).exists():
            duplicate.number = ""  # It was given to another meanwhile.
        kept.save()
        duplicate.save()
        ledger.append(club, events.MergeUndone(duplicate_id))
        if all_members_of(club).filter(person=duplicate_id, number="").exists():
            write_members(ledger, club, [{"person": duplicate_id}])
        _record_membership(ledger, kept, had_left)
        _record_membership(ledger, duplicate, duplicate.left)

    return execute(ctx, club, ("undo_merge", duplicate_id), decide)


def _check(kept: Profile, duplicate: Profile) -> None:
    if kept == duplicate:
        raise Refused("same_person", phrase("Choose two different entries."))
    if duplicate.number and not kept.number:
        raise Refused("guest_kept", phrase("Keep the member, and merge the guest into them."))
    if kept.account_id and duplicate.account_id:
        cause = phrase("Each of the two has an account. Unlink one of them first.")
        raise Refused("two_accounts", cause)
    aliases = aliases_of(kept.club)
    for guard in MERGE_GUARDS:
        guard(kept.club, aliases.ids_of(kept.pk), aliases.ids_of(duplicate.pk))


def _restore_detail(kept: Profile, duplicate: Profile, name: str, before: Any) -> None:
    if name == "extra":
        if kept.extra.get(before) == duplicate.extra.get(before):
            kept.extra.pop(before, None)
    elif getattr(kept, name) == getattr(duplicate, name):
        setattr(kept, name, before)


def _record_membership(ledger: Ledger, profile: Profile, had_left: object) -> None:
    moved = (profile.left is None) != (had_left is None)
    ledger.append(profile.club, *(membership_events if moved else member_role_events)(profile))
