"""Entering a table's paper sheet, and entering it again until the match is confirmed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from uuid import UUID, uuid4

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.commands import check_hands, on_open_match
from gameplay.matches.fold import RecordedHand
from gameplay.matches.queries import recorded_hands
from gameplay.matches.recording import verdict_on
from gameplay.matches.viewer import Action, Viewer
from gameplay.models import Match
from gameplay.rules.entered import EnteredHand
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event, Rules
from gameplay.signatures.commands import signed_seats, signed_sheet
from ledger.events import Fact
from ledger.store import Answer, CommandContext, Conflict, Ledger
from tournaments.result_entry.rows import Lines, rows_of, version_of


def enter_sheet(
    ctx: CommandContext, match_id: UUID, lines: Lines, by_hand: bool, seen: str
) -> Answer:
    """`lines` take the place of the row whose version was `seen`. No lines clear the table."""

    def decide(ledger: Ledger, match: Match) -> Answer:
        [row] = rows_of([match])
        if row.locked:
            raise Refused("not_on_paper", row.locked)
        standing = recorded_hands(match)
        results = _hands(match, lines) if by_hand else _totals(match, lines)
        version = version_of(match.people, lines, by_hand)
        if version == row.version:
            return {"version": version}
        if seen != row.version:
            cause = phrase("Somebody else changed this table in the meantime. Check it first.")
            raise Conflict("stale", cause, ledger.length(match_id))
        if signed := sorted(signed_seats(match)):
            _overrule_signatures(
                ledger, ctx.actor, match, [row.names[seat] for seat in signed], lines
            )
        if by_hand and match.by_totals:
            # Totals are no hand, so they are not corrected into one.
            ledger.append(match_id, *_changes(match.rules, standing, []))
            standing = []
        ledger.append(match_id, *_changes(match.rules, standing, results))
        if results and not by_hand:
            ledger.append(match_id, events.TotalsEntered())
        return {"version": version}

    return on_open_match(ctx, match_id, ("sheet", lines, by_hand, seen), decide, Action.ENTER_SHEET)


def _overrule_signatures(
    ledger: Ledger, actor: str, match: Match, names: Sequence[str], lines: Lines
) -> None:
    if not Viewer(actor, match).is_referee:
        raise signed_sheet()
    totals = [sum(line[seat] for line in lines) for seat in range(len(match.seats))]
    if totals != match.totals:
        ended = phrase(
            "The totals change from %(old)s to %(new)s, which ends the signatures of %(names)s.",
            old=match.totals,
            new=totals,
            names=names,
        )
        ledger.preview.ask(ended)


def _hands(match: Match, lines: Lines) -> list[Event]:
    check_hands(len(lines))
    rules, results = match.rules, []
    for number, line in enumerate(lines, 1):
        try:
            results.append(read_event(rules, {"type": "result", "deltas": list(line)}))
        except Refused as refusal:
            cause = phrase("Hand %(number)s. %(what)s", number=number, what=refusal.cause)
            raise Refused(refusal.code, cause) from None
    return results


def _totals(match: Match, lines: Lines) -> list[Event]:
    if len(lines) > 1:
        raise Refused("not_totals", phrase("Totals are one line. Tick “Hand by hand” for more."))
    rules = match.rules
    return [
        read_event(rules, {"type": "result", "deltas": list(line), "covers": _covers(match, line)})
        for line in lines
    ]


def _covers(match: Match, totals: Sequence[int]) -> int | None:
    """How many hands the totals add up, in a game where that decides their sum."""
    game, options, _ = match.rules
    if not (each := game.hand_sum(options)):
        return None
    return match.planned_hands or max(round(sum(totals) / each), 1)


def _changes(
    rules: Rules, standing: Sequence[RecordedHand], results: Sequence[Event]
) -> Iterator[Fact]:
    """A line that is as it was stays untouched, so that the history shows what was corrected."""
    for hand, result in zip_longest(standing, results):
        if result is None:
            yield events.HandVoided(hand.id, None)
        elif hand is None or hand.moves[0]["deltas"] != result["deltas"]:
            new = RecordedHand(hand.id if hand else uuid4(), [result])
            yield (
                events.HandReplaced(new.id, result, None)
                if hand
                else events.HandBegun(new.id, result)
            )
            yield verdict_on(rules, new, EnteredHand(rules, result))
