"""What an official may do to an online table. Voiding a hand is the usual command."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import require_within
from gameplay import events
from gameplay.matches.commands import on_open_match
from gameplay.matches.competition import require_running
from gameplay.matches.viewer import Action
from gameplay.models import Match
from gameplay.online import storage
from gameplay.online.models import SeatLink
from gameplay.online.seat_links import links_of
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger

MOST_MINUTES_ADDED = 60


def set_paused(ctx: CommandContext, match_id: UUID, paused: bool) -> Answer:
    """Going on also deals again at a match that was reopened, if it lacks a hand."""

    def decide(ledger: Ledger, match: Match) -> None:
        table = storage.table_in(ledger, match)
        if table.state.is_over and not paused:
            require_running(match)
            table.state.paused_at = None
            table.commit(max(table.online.seconds, table.online.wait))
            storage.save(match, table)
            ledger.append(match_id, *table.facts)
        else:
            pause_tables(ledger, [match_id], paused)

    return on_open_match(ctx, match_id, ("set_paused", paused), decide, Action.HALT)


def add_time(ctx: CommandContext, match_id: UUID, minutes: int) -> Answer:
    """For whatever the table is waiting for now."""

    def decide(ledger: Ledger, match: Match) -> None:
        wait_longer(ledger, [match], minutes)

    return on_open_match(ctx, match_id, ("add_time", minutes), decide, Action.HALT)


def wait_longer(ledger: Ledger, matches: Sequence[Match], minutes: int) -> None:
    """The caller holds them."""
    require_within("bad_minutes", phrase("Minutes"), minutes, 1, MOST_MINUTES_ADDED)
    for match in matches:
        table = storage.table_in(ledger, match)
        table.state.deadline += 60 * minutes
        storage.save(match, table)


def pause_tables(ledger: Ledger, matches: Iterable[UUID], paused: bool) -> None:
    """The caller holds them. One that is so already, or is over, records nothing."""
    for match in matches:
        ledger.append(match, events.TablePaused() if paused else events.TableResumed())


def replace_link(
    ledger: Ledger, club: UUID, valid_for: UUID, person: UUID, reason: str
) -> SeatLink:
    """Every device of the person loses its seat, and a hand that they are playing is void.

    The caller has checked who asks, and holds `valid_for`.
    """
    matches = storage.unconfirmed_matches()
    for match in matches.filter(tournament=valid_for) | matches.filter(stream=valid_for):
        if person in match.people:
            note = keep_reason(reason, required=True)
            ledger.include([match.stream])
            _void_running_hand(ledger, match, note)
            ledger.append(match.stream, events.SeatLinkReplaced(match.people.index(person), note))
    links_of(valid_for).filter(person=person).update(revoked=True)
    return SeatLink.objects.create(club=club, valid_for=valid_for, person=person)


def _void_running_hand(ledger: Ledger, match: Match, note: UUID | None) -> None:
    if hand := storage.table_in(ledger, match).state.hand:
        ledger.append(match.stream, events.HandVoided(hand, note))
