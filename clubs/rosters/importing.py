"""Importing into the members' list: all of the plan, or none of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from uuid import UUID

import msgspec

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.directory import details_of, known_people
from clubs.members.profiles import check_member_count, write_members
from clubs.models import Club, Profile
from clubs.names.details import Details
from clubs.queries import all_members_of
from clubs.rosters.planning import ImportOptions, ImportPlan, RowPlan, plan_import
from clubs.rosters.rows import ImportRow
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from ledger.dry_runs import DryRuns
from ledger.store import Answer, CommandContext, Ledger, execute, stale

# Rows, and people to compare them with. More would hold SQLite's write lock for too long.
QUICK_IMPORT = 100


@dataclass(frozen=True)
class MemberImport:
    club: UUID

    for_entry = False

    def plan(self, rows: Sequence[ImportRow], options: ImportOptions) -> ImportPlan:
        numbers = Profile.objects.filter(club=self.club).values_list("number", flat=True)
        columns = Club.objects.get(id=self.club).columns
        known = known_people(self.club, self.people())
        plan = plan_import(rows, known, numbers, columns, options, self.for_entry)
        try:
            self.complete(plan, options)
        except Refused as refusal:
            plan.obstacle = refusal
        return plan

    def people(self) -> list[Details]:
        """Those whom a row may turn out to be."""
        return [*map(details_of, all_members_of(self.club))]

    def complete(self, plan: ImportPlan, options: ImportOptions) -> None:
        """Add what the plan means for this target, and refuse it if it can't be carried out."""
        check_member_count(all_members_of(self.club).count() + plan.counts["added"])

    def streams(self) -> list[UUID]:
        return [self.club]

    def run(self, ctx: CommandContext, rows: Sequence[ImportRow], options: ImportOptions) -> Answer:
        permissions.require(ctx.actor, May.ORGANIZE, self.club)

        def decide(ledger: Ledger) -> Answer:
            plan = self.plan(rows, options)
            if options.seen and options.seen != plan.token:
                raise stale(ledger.length(self.club))
            _require_settled(plan, options)
            self.write(ctx, ledger, plan, options)
            return {
                "added": plan.counts["added"],
                "matched": plan.counts["matched"],
                "changed": sum(bool(step.changes or step.entry_changes) for step in plan.steps),
            }

        request = ("import", self.streams(), msgspec.json.encode([rows, repr(options)]))
        command = partial(execute, ctx, self.club, request, decide, self.streams())
        return run_import(self.club, len(rows), command)

    def summary(self, answer: Answer) -> Phrase:
        return phrase(
            "Imported. New members: %(added)s. Already known: %(matched)s. Updated: %(changed)s.",
            **answer,
        )

    def write(
        self, ctx: CommandContext, ledger: Ledger, plan: ImportPlan, options: ImportOptions
    ) -> None:
        write_people(plan.steps, lambda rows: write_members(ledger, self.club, rows))


def write_people(steps: Sequence[RowPlan], write: Callable[[list[Details]], list[UUID]]) -> None:
    """Those who are new or changed. Afterwards the new ones have their ids too."""
    written = [(s.known, s.writes) for s in steps if s.known and (s.is_new or s.changes)]
    rows = [
        writes | {"person": known.details["person"]} if "person" in known.details else writes
        for known, writes in written
    ]
    for (known, _), person in zip(written, write(rows), strict=True):
        known.details = known.details | {"person": person}


def _require_settled(plan: ImportPlan, options: ImportOptions) -> None:
    if names := [step.row.details["name"] for step in plan.steps if step.outcome == "unsettled"]:
        cause = phrase(
            "Nothing was imported. Say who these are first: %(names)s.", names=names[:20]
        )
        raise Refused("unsettled", cause)
    if plan.counts["refused"] and not options.leave_out_refused:
        cause = phrase("Nothing was imported. Mend the refused rows, or agree to leave them out.")
        raise Refused("refused_rows", cause)
    if plan.obstacle:
        raise plan.obstacle


def run_import(club: UUID, rows: int, command: Callable[[], Answer]) -> Answer:
    """For a command that compares so many rows with the club's people, and stores them."""
    if rows + Profile.objects.filter(club=club).count() <= QUICK_IMPORT:
        return command()
    with DryRuns() as dry_runs:
        return dry_runs.run(command)
