"""Importing entry forms. Their players are entered, and those who are new become members."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.members.details import Details
from clubs.queries import profiles_of
from clubs.rosters.importing import MemberImport, details_of
from clubs.rosters.planning import ImportOptions, ImportPlan, RowPlan
from clubs.rosters.rows import ImportRow
from ledger.store import CommandContext, Ledger
from tournaments import queries
from tournaments.domain.state import Entrant
from tournaments.entries.commands import enter_people
from tournaments.models import Tournament


@dataclass(frozen=True)
class EntryImport(MemberImport):
    tournament: Tournament

    for_entry = True

    def plan(self, rows: Sequence[ImportRow], options: ImportOptions) -> ImportPlan:
        plan, entered = super().plan(rows, options), self._entered()
        for step in plan.steps:
            if step.known and step.known.details.get("person") in entered:
                step.already_entered = True
            if step.known and step.outcome == "matched" and not step.known.details.get("number"):
                # A guest has no place on the members' list for changes to go to.
                step.changes = []
        return plan

    def people(self) -> Iterable[Details]:
        """Members and earlier guests. Whoever is entered is known by the unit of their entry."""
        people = {each.pk: details_of(each) for each in profiles_of(self.club).values()}
        for person, entrant in self._entered().items():
            details = people.setdefault(person, Details(person=person, name=entrant.name))
            details["unit"] = entrant.unit_name or details.get("unit", "")
        return [people[person] for person in sorted(people)]

    def streams(self) -> list[UUID]:
        return [self.club, self.tournament.stream]

    def write(self, ctx: CommandContext, ledger: Ledger, steps: Sequence[RowPlan]) -> None:
        super().write(ctx, ledger, steps)
        entries = [
            Details(person=step.known.details["person"], unit=step.known.details.get("unit", ""))
            for step in steps
            if step.known and not step.already_entered
        ]
        enter_people(CommandContext(ctx.actor), self.tournament.stream, entries)

    def _entered(self) -> dict[UUID, Entrant]:
        aliases, state = aliases_of(self.club), queries.state_of(self.tournament)
        return {aliases[each.person]: each for each in state.entrants.values() if not each.filler}
