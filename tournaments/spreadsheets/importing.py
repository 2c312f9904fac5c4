"""Importing entry forms: their players are entered, and their leaders and coaches are kept."""

from dataclasses import dataclass
from uuid import UUID

from clubs.members.people import guests_of
from clubs.members.profiles import change_guest, write_guests, write_members
from clubs.names.details import Details
from clubs.rosters.importing import MemberImport, write_people
from clubs.rosters.planning import ImportOptions, ImportPlan, MissingEntry, RowPlan
from frame.phrases import Phrase, phrase
from gameplay.matches.competition import tournament_finished
from ledger.store import Answer, CommandContext, Ledger
from tournaments.entries.commands import amend_entries, check_may_enter, enter_people
from tournaments.entries.identities import Identities
from tournaments.models import Tournament
from tournaments.queries import state_of
from tournaments.spreadsheets.entry_changes import EntryChanges, unit_of
from tournaments.team_officials.commands import write_officials


@dataclass(frozen=True)
class EntryImport(MemberImport):
    tournament: Tournament

    for_entry = True

    def people(self) -> list[Details]:
        """Members and earlier guests. Whoever is entered is known by the unit of their entry."""
        known = Identities(state_of(self.tournament))
        fillers = {person for person, entrant in known.entered.items() if entrant.filler}
        return [each for person, each in known.people.items() if person not in fillers]

    def complete(self, plan: ImportPlan, options: ImportOptions) -> None:
        changes = EntryChanges(self.tournament, plan.steps)
        changes.describe()
        plan.missing = [MissingEntry(e.number, e.name, e.unit_name) for e in changes.missing()]
        if self.tournament.fingerprint:
            raise tournament_finished()
        if new := changes.new_players():
            check_may_enter(changes.state, len(new), len(changes.withdrawals(options)))
        if not options.as_guests:
            super().complete(plan, options)

    def streams(self) -> list[UUID]:
        return [self.club, self.tournament.stream]

    def summary(self, answer: Answer) -> Phrase:
        return phrase(
            "Imported. New players: %(added)s. Already known: %(matched)s. Updated: %(changed)s.",
            **answer,
        )

    def write(
        self, ctx: CommandContext, ledger: Ledger, plan: ImportPlan, options: ImportOptions
    ) -> None:
        changes, stream = EntryChanges(self.tournament, plan.steps), self.tournament.stream

        def is_member(step: RowPlan) -> bool:
            if step.is_new:
                return step.known in changes.players and not options.as_guests
            return bool(step.known and step.known.details.get("number"))

        members = [step for step in plan.steps if is_member(step)]
        guests = [step for step in plan.steps if not is_member(step)]
        write_people(members, lambda rows: write_members(ledger, self.club, rows))
        write_people([s for s in guests if s.is_new], lambda rows: write_guests(self.club, rows))
        write_people([s for s in guests if not s.is_new], self._change_guests)
        moves, withdrawals = changes.moves(), changes.withdrawals(options)
        if moves or withdrawals:
            amend_entries(CommandContext(ctx.actor), stream, moves, withdrawals)
        entries = [
            Details(person=known.details["person"], unit=unit_of(known))
            for known in changes.new_players()
        ]
        enter_people(CommandContext(ctx.actor), stream, entries)
        roles = {k.details["person"]: (unit_of(k), role) for k, role in changes.roles.items()}
        write_officials(self.tournament, roles, [each.person for each in changes.replaced()])

    def _change_guests(self, rows: list[Details]) -> list[UUID]:
        profiles = {each.person.id: each for each in guests_of(self.club)} if rows else {}
        for row in rows:
            change_guest(profiles[row["person"]], row)
        return [row["person"] for row in rows]
