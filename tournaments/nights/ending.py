"""Ending a table or the whole night, and taking a draw or the end back."""

from collections.abc import Callable
from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.club_tables.commands import cancel_table
from gameplay.events import MatchCancelled, MatchConfirmed, MatchReopened
from gameplay.matches.commands import confirm_match
from gameplay.matches.viewer import viewer_of
from ledger.store import Answer, CommandContext, Ledger, execute, stale
from tournaments.nights.commands import require_running
from tournaments.nights.models import Night, NightTable
from tournaments.nights.queries import Evening, Table, night_for, open_night, read_evening


def end_table(ctx: CommandContext, match_id: UUID) -> Answer:
    """Its players are free again. It counts as it stands, or is removed if it has no hand."""
    has_hands = viewer_of(ctx.actor, match_id).match.hands
    return (confirm_match if has_hands else cancel_table)(ctx, match_id)


def take_draw_back(ctx: CommandContext, night_id: UUID) -> Answer:
    def decide(ledger: Ledger, evening: Evening) -> None:
        require_running(evening)
        if not evening.may_take_draw_back:
            cause = phrase("Only a draw whose tables have no hands yet can be taken back.")
            raise Refused("has_hands", cause)
        for table in evening.last_drawn:
            ledger.append(table.match.stream, MatchCancelled())

    return _on_all_tables(ctx, night_id, "take_draw_back", decide)


def end_night(ctx: CommandContext, night_id: UUID) -> Answer:
    """It confirms every table, and asks first about those that are short of their hands."""

    def decide(ledger: Ledger, evening: Evening) -> None:
        require_running(evening)
        if stuck := [t.number for t in evening.playing if t.match.hands > t.match.scored_hands]:
            cause = phrase(
                "A hand at table %(tables)s has no result yet. Finish it or void it first.",
                tables=stuck,
            )
            raise Refused("open_hands", cause)
        ledger.preview.ask(*map(_cut_short, evening.playing))
        if evening.playing:
            ledger.preview.ask(phrase("First see that each scorer's phone says “All saved”."))
        still_open = [table.match for table in evening.tables if not table.match.confirmed]
        for match in still_open:
            ledger.append(match.stream, MatchConfirmed() if match.hands else MatchCancelled())
        confirmed = [match.stream for match in still_open if match.hands]
        NightTable.objects.filter(match__in=confirmed).update(confirmed_by_ending=True)
        if evening.people:
            Night.objects.filter(id=night_id).update(ended=True)
        else:
            # It was begun by mistake.
            evening.night.delete()

    return _on_all_tables(ctx, night_id, "end_night", decide)


def reopen_night(ctx: CommandContext, night_id: UUID) -> Answer:
    def decide(ledger: Ledger, evening: Evening) -> None:
        if not evening.night.ended:
            raise Refused("not_ended", phrase("This club night has not ended."))
        if open_night(evening.night.club):
            raise Refused("night_open", phrase("Another club night is under way. End it first."))
        marked = NightTable.objects.filter(night=night_id, confirmed_by_ending=True)
        matches = set(marked.values_list("match", flat=True))
        for table in evening.tables:
            if table.match.stream in matches and table.match.confirmed:
                ledger.append(table.match.stream, MatchReopened(None))
        marked.update(confirmed_by_ending=False)
        Night.objects.filter(id=night_id).update(ended=False)

    return _on_all_tables(ctx, night_id, "reopen_night", decide)


def _on_all_tables(
    ctx: CommandContext, night_id: UUID, name: str, decide: Callable[[Ledger, Evening], None]
) -> Answer:
    club = night_for(ctx.actor, night_id, May.REFEREE).club
    matches = set(NightTable.objects.filter(night=night_id).values_list("match", flat=True))

    def under_lock(ledger: Ledger) -> None:
        evening = read_evening(night_id)
        if not matches.issuperset(table.match.stream for table in evening.tables):
            raise stale(ledger.length(club))
        decide(ledger, evening)

    return execute(ctx, club, (name, night_id), under_lock, also=matches)


def _cut_short(table: Table) -> Phrase:
    values = {"table": table.number, "names": [each.name for each in table.players]}
    if not table.match.hands:
        return phrase("Table %(table)s (%(names)s) has no hand, and is removed.", **values)
    return phrase(
        "Table %(table)s (%(names)s) has played %(done)s of %(planned)s hands, and counts as it "
        "stands.",
        done=table.match.scored_hands,
        planned=table.match.planned_hands,
        **values,
    )
