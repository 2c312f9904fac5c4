"""Importing into the members' list: all of the plan, or none of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

import msgspec

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.members.details import Details
from clubs.members.profiles import write_members
from clubs.models import Club, Person, Profile
from clubs.queries import all_members_of
from clubs.rosters.planning import ImportOptions, ImportPlan, RowPlan, plan_import
from clubs.rosters.rows import ImportRow
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger, execute, stale


@dataclass(frozen=True)
class MemberImport:
    club: UUID

    for_entry = False

    def plan(self, rows: Sequence[ImportRow], options: ImportOptions) -> ImportPlan:
        numbers = Profile.objects.filter(club=self.club).values_list("number", flat=True)
        columns = Club.objects.get(id=self.club).columns
        merged = _merged_names(self.club)
        return plan_import(rows, self.people(), merged, numbers, columns, options, self.for_entry)

    def people(self) -> Iterable[Details]:
        """Those whom a row may turn out to be."""
        return map(details_of, all_members_of(self.club))

    def streams(self) -> list[UUID]:
        return [self.club]

    def run(self, ctx: CommandContext, rows: Sequence[ImportRow], options: ImportOptions) -> Answer:
        permissions.require(ctx.actor, May.ORGANIZE, self.club)

        def decide(ledger: Ledger) -> Answer:
            plan = self.plan(rows, options)
            if options.seen and options.seen != plan.token:
                raise stale(ledger.length(self.club))
            _require_settled(plan, options)
            self.write(ctx, ledger, plan.steps)
            changed = sum(bool(step.changes) for step in plan.steps)
            return {
                "added": plan.counts["added"],
                "matched": plan.counts["matched"],
                "changed": changed,
            }

        request = ("import", self.streams(), msgspec.json.encode([rows, repr(options)]))
        return execute(ctx, self.club, request, decide, self.streams())

    def write(self, ctx: CommandContext, ledger: Ledger, steps: Sequence[RowPlan]) -> None:
        """Afterwards, everybody who was added has an id too."""
        written = [
            (step.known, step.writes)
            for step in steps
            if step.known and (step.outcome == "added" or step.changes)
        ]
        rows = [
            writes | {"person": known.details["person"]} if "person" in known.details else writes
            for known, writes in written
        ]
        for (known, _), person in zip(written, write_members(ledger, self.club, rows), strict=True):
            known.details = known.details | {"person": person}


def details_of(profile: Profile) -> Details:
    return Details(
        person=profile.pk,
        name=profile.person.name,
        number=profile.number,
        unit=profile.unit,
        phone=profile.phone,
        sex=profile.sex,
        birth_year=profile.birth_year,
        joined=profile.joined,
        left=profile.left,
        extra=profile.extra,
    )


def _merged_names(club: UUID) -> dict[UUID, set[str]]:
    """A misspelling that was merged away comes again with the unit's next form."""
    aliases = aliases_of(club)
    names: dict[UUID, set[str]] = {}
    for duplicate in Person.objects.in_bulk(aliases).values():
        names.setdefault(aliases[duplicate.id], set()).add(duplicate.name)
    return names


def _require_settled(plan: ImportPlan, options: ImportOptions) -> None:
    if names := [step.row.details["name"] for step in plan.steps if step.outcome == "unsettled"]:
        cause = phrase(
            "Nothing was imported. Say who these are first: %(names)s.", names=names[:20]
        )
        raise Refused("unsettled", cause)
    if plan.counts["refused"] and not options.leave_out_refused:
        cause = phrase("Nothing was imported. Mend the refused rows, or agree to leave them out.")
        raise Refused("refused_rows", cause)
