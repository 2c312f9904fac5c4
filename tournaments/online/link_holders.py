"""A device that has opened a player's link. Only its key says who it is, and never an address."""

from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.access.permissions import require_open
from gameplay.online.devices import device_of
from gameplay.online.models import SeatLink
from gameplay.online.seat_links import link_of_device
from ledger.store import Answer, CommandContext, Ledger
from tournaments import current
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.state import TournamentState


class LinkHolder(NamedTuple):
    link: SeatLink
    # The one that its person plays for.
    entry: int

    def online_matches(self, state: TournamentState) -> dict[UUID, bool]:
        """Those at which it has a seat, and whether each is confirmed."""
        return {
            result.match: result.confirmed
            for played in state.rounds
            if state.stage_of(played.number).online
            and state.player_for(self.entry, played.number).person == self.link.person
            for table, result in played.tables
            if self.entry in table.entries
        }

    def match_to_play(self, state: TournamentState) -> UUID | None:
        matches = self.online_matches(state)
        return next((match for match in reversed(matches) if not matches[match]), None)


def find_holder(request: HttpRequest, tournament_id: UUID) -> LinkHolder | None:
    if link := link_of_device(device_of(request), tournament_id):
        entry = current.snapshot_of(tournament_id).once(_entries_by_person).get(link.person)
        return LinkHolder(link, entry) if entry else None
    return None


def holder_of(request: HttpRequest, tournament_id: UUID) -> LinkHolder:
    if holder := find_holder(request, tournament_id):
        require_open(holder.link.club)
        return holder
    raise PermissionDenied(_("This device has not opened a link to this tournament."))


def check_in(ctx: CommandContext, holder: LinkHolder) -> Answer:
    """For an online stage, where there is no desk to come to."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        if may_check_in(state, holder.entry):
            ledger.append(state.id, events.CheckedIn([holder.entry], present=True))

    request = ("own_check_in", holder.entry)
    return on_tournament(ctx, holder.link.valid_for, request, decide, None, [holder.entry])


def may_check_in(state: TournamentState, entry: int) -> bool:
    is_asked = state.regulations.check_in and state.stage.online and not state.has_left(entry)
    return is_asked and not state.entrants[entry].checked_in


def _entries_by_person(state: TournamentState) -> dict[UUID, int]:
    """Somebody who has more than one follows that of the latest table at which they sat."""
    found = {each.person: each.entry for each in state.substitutes if each.entry in state.entrants}
    found |= {each.person: each.number for each in state.entrants.values()}
    for played in state.rounds if state.substitutes else ():
        seated = (entry for table in played.seating.tables for entry in table.entries)
        found |= {state.player_for(entry, played.number).person: entry for entry in seated}
    return found
