"""What an entry form changes in a tournament, which matters when it is sent again, corrected."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from clubs.aliases import aliases_of
from clubs.names.matching import KnownPerson
from clubs.names.pinyin import plain
from clubs.rosters.planning import ImportOptions, RowPlan
from sheets.values import is_occupation
from tournaments import queries
from tournaments.domain.state import Entrant, TournamentState
from tournaments.models import Tournament
from tournaments.team_officials.queries import Official, officials_of


class EntryChanges:
    """What the rows of a plan mean for the tournament as it stands."""

    def __init__(self, tournament: Tournament, steps: Sequence[RowPlan]) -> None:
        aliases = aliases_of(tournament.club)
        self.state: TournamentState = queries.state_of(tournament)
        # Of two entries of one person, the one that is not withdrawn counts.
        entrants = sorted(self.state.entrants.values(), key=lambda each: not each.withdrawn)
        self.entered = {aliases[each.person]: each for each in entrants if not each.filler}
        self._tournament = tournament
        self._listed = [(step.known, step) for step in steps if step.known]
        self._entries: dict[KnownPerson, Entrant] = {
            known: self.entered[known.details["person"]]
            for known, _step in self._listed
            if known.details.get("person") in self.entered
        }
        self.players = dict.fromkeys(known for known, step in self._listed if step.plays)
        self.roles = {known: step.row.role for known, step in self._listed if step.row.role}
        # A unit that has somebody entered already is sending its form again.
        self._corrected = {plain(unit_of(known)) for known in self._entries} - {""}
        self._named = {known.details.get("person") for known, _step in self._listed} | {
            each["person"]
            for step in steps
            if step.outcome == "unsettled"
            for each in step.candidates
        }

    def new_players(self) -> list[KnownPerson]:
        return [known for known in self.players if known not in self._entries]

    def moves(self) -> dict[int, str]:
        """The new unit, by entry number. Once a round is published, a form moves nobody."""
        return {} if self.state.rounds else {e.number: unit for e, unit in self._other_units()}

    def withdrawals(self, options: ImportOptions) -> list[int]:
        ticked = [each.number for each in self.missing() if each.number in options.withdraw]
        return [*ticked, *([] if self.state.rounds else self._sitting_out())]

    def missing(self) -> list[Entrant]:
        return [
            each
            for person, each in self.entered.items()
            if plain(each.unit_name) in self._corrected and person not in self._named
            if not each.withdrawn and not self.state.rounds
        ]

    def replaced(self) -> list[Official]:
        """Those whose role a corrected form gives to somebody else."""
        filled = {(plain(unit_of(known)), role) for known, role in self.roles.items()}
        return [
            each
            for each in officials_of(self._tournament)
            if (plain(each.unit), each.role) in filled and plain(each.unit) in self._corrected
            if each.person not in self._named
        ]

    def describe(self) -> None:
        """On each row, for the preview."""
        units = {entrant.number: unit for entrant, unit in self._other_units()}
        sitting_out = set(self._sitting_out())
        replaced = {(plain(each.unit), each.role): each for each in self.replaced()}
        for known, step in self._listed:
            if before := replaced.pop((plain(unit_of(known)), step.row.role), None):
                step.entry_changes.append((before.role, before.name, known.details["name"]))
            if not (entrant := self._entries.get(known)):
                continue
            step.already_entered, changes = True, []
            if entrant.withdrawn and step.plays:
                step.notes.append(_("They have withdrawn. Bring them back on their own page."))
            if unit := units.pop(entrant.number, ""):
                changes.append((_("Entered for"), entrant.unit_name, unit))
            if entrant.number in sitting_out:
                sitting_out.remove(entrant.number)
                changes.append((_("Entry"), "", _("Withdrawn")))
            if changes and self.state.rounds:
                step.notes.append(_("Play has begun, so change this entry on the player's page."))
            else:
                step.entry_changes += changes

    def _other_units(self) -> Iterator[tuple[Entrant, str]]:
        """Only a unit that a row gives counts, and not the member's own."""
        for known, step in self._listed:
            entrant, unit = self._entries.get(known), unit_of(known)
            is_given = unit and step.row.details.get("unit") and step.plays
            if entrant and is_given and plain(unit) != plain(entrant.unit_name):
                yield entrant, unit

    def _sitting_out(self) -> list[int]:
        """Being named as leader above a table of other players is no word on playing."""
        in_table = {known for known, step in self._listed if not step.row.is_beside_table}
        return [
            entrant.number
            for known, entrant in self._entries.items()
            if known in in_table and known not in self.players and not entrant.withdrawn
        ]


def unit_of(known: KnownPerson) -> str:
    """Two who are retired are not a team called 退休."""
    unit = known.details.get("unit", "")
    return "" if is_occupation(unit) else unit
