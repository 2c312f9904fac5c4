"""What a scorer can do. Each command holds only on the position that its tap was made on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from frame.phrases import phrase
from frame.previews import PreviewRequired
from frame.refusals import Refused
from gameplay.links.queries import link_id
from gameplay.matches.commands import (
    add_move,
    on_open_match,
    on_viewed_match,
    require_hands,
    state_in,
    take_back,
    while_open,
)
from gameplay.matches.fold import RecordedHand
from gameplay.models import Match
from gameplay.rules.concealment import names_concealed
from gameplay.rules.entry import score_winning_hand, summary_keys, with_inheritance
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.protocol import Hand as PlayedHand
from gameplay.rules.shown import require_all
from gameplay.scorer.forms import SUMMARY, WINNING_HAND
from gameplay.scorer.pad import CLOSED, Pad, pad_of, position_of
from gameplay.signatures import commands
from ledger.store import Answer, CommandContext, Conflict, Ledger

_Act = Callable[[Ledger, Match, RecordedHand | None], None]


def record(ctx: CommandContext, pad: Pad, position: str, move: Event) -> Answer:
    """`move` is a record event, or a winning hand or a summary with that as its type."""

    def act(ledger: Ledger, match: Match, hand: RecordedHand | None) -> None:
        rules = match.rules
        _require_unsigned(pad, match, hand)
        if move["type"] in ("result", SUMMARY, WINNING_HAND):
            hand = _before_its_end(ledger, pad, hand)
        played = hand.played(rules).hand if hand else None
        if move["type"] in (SUMMARY, WINNING_HAND):
            is_summary = move["type"] == SUMMARY
            event = score_winning_hand(rules, hand.moves if hand else [], move, is_summary)
        else:
            require_all(move, rules.game.events[move["type"]].keys)
            event = read_event(rules, move)
            if hand and event["type"] == "deal":
                event = with_inheritance(rules, hand.moves, event)
        if not pad.viewer.is_referee:
            _check_for_table(rules, played, event)
        add_move(ledger, match, event, pad.earlier)

    return _tap(ctx, pad, position, move, act)


def record_points(ctx: CommandContext, pad: Pad, result: Event) -> Answer:
    """From the page for points, whose form has a version in place of a position."""

    def decide(ledger: Ledger, match: Match) -> None:
        _before_its_end(ledger, pad, _hand(ledger, pad))
        add_move(ledger, match, read_event(match.rules, result), None)

    return on_open_match(ctx, pad.match.stream, ("points", result), decide)


def record_summary(ctx: CommandContext, match_id: UUID, summary: Mapping[str, Any]) -> Answer:
    """For a program, which has `expected` in place of a position."""
    pad, told = pad_of(ctx.actor, match_id), {k: v for k, v in summary.items() if v is not None}

    def decide(ledger: Ledger, match: Match) -> Answer:
        if not summary_keys(match.rules):
            cause = phrase("%(game)s has no quick scoring.", game=match.rules.game.name)
            raise Refused("no_summary", cause)
        last = _before_its_end(ledger, pad, _hand(ledger, pad))
        event = score_winning_hand(match.rules, last.moves if last else [], told, is_summary=True)
        hand = add_move(ledger, match, event, None)
        return {"hand": hand.id, "move": len(hand.moves), "verdict": hand.verdict}

    return on_open_match(ctx, match_id, ("summary", told), decide)


def undo(ctx: CommandContext, pad: Pad, position: str) -> Answer:
    def act(ledger: Ledger, match: Match, hand: RecordedHand | None) -> None:
        if hand and pad.earlier and len(hand.moves) == 1:
            raise Refused("only_the_deal", phrase("Only the deal is left. Void the hand instead."))
        _require_unsigned(pad, match, hand)
        if not pad.viewer.is_referee:
            require_hands(match)
        _take_back(ledger, pad, hand)

    return _tap(ctx, pad, position, "undo", act)


def sign(ctx: CommandContext, pad: Pad, position: str, seat: int, totals: Sequence[int]) -> Answer:
    def act(ledger: Ledger, match: Match, hand: RecordedHand | None) -> None:
        commands.sign(ledger, match, seat, totals)

    return _tap(ctx, pad, position, ("sign", seat, totals), act)


def _tap(ctx: CommandContext, pad: Pad, position: str, request: object, act: _Act) -> Answer:
    def decide(ledger: Ledger, match: Match) -> Answer:
        hand = _hand(ledger, pad)
        if hand and not pad.viewer.redact(hand):
            raise Refused("closed", CLOSED)
        if position != position_of(match, hand):
            cause = phrase(
                "Another phone, or a referee, has changed this hand. "
                "Compare your steps with what is saved."
            )
            raise Conflict("stale", cause, ledger.length(match.stream))
        act(ledger, match, hand)
        return {"position": position_of(match, _hand(ledger, pad))}

    # The position is no part of the request: a tap that is sent again is the same tap.
    tap = ("tap", pad.earlier, request)
    ctx = replace(ctx, author=pad.author)
    try:
        return on_viewed_match(ctx, pad.viewer, tap, while_open(decide))
    except PreviewRequired as found:
        # A tap can't wait for consent. A referee reopened the match, and confirms it again.
        accepting = replace(ctx, accepts=found.token)
        return on_viewed_match(accepting, pad.viewer, tap, while_open(decide))


def _hand(ledger: Ledger, pad: Pad) -> RecordedHand | None:
    return state_in(ledger, pad.match).hand(pad.earlier)


def _require_unsigned(pad: Pad, match: Match, hand: RecordedHand | None) -> None:
    """Until the last player has signed, the table may still mend what one of them notices."""
    has_ended = hand and not hand.in_progress and not pad.viewer.is_referee
    if has_ended and len(commands.signed_seats(match)) == len(match.seats):
        raise commands.signed_sheet()


def _check_for_table(rules: Rules, played: PlayedHand | None, event: Event) -> None:
    if event["type"] == "penalty":
        raise Refused("forbidden", phrase("You may not do this."))
    if names_concealed(rules, played, event):
        cause = phrase("Cards that lie face down are named only once the hand is over.")
        raise Refused("concealed", cause)


def _before_its_end(ledger: Ledger, pad: Pad, hand: RecordedHand | None) -> RecordedHand | None:
    """Points that are entered while a hand waits for a reveal are that hand's."""
    waiting = hand and hand.id
    while hand and hand.id == waiting and hand.verdict and hand.verdict.outcome == "pending":
        _take_back(ledger, pad, hand)
        hand = _hand(ledger, pad)
    return hand


def _take_back(ledger: Ledger, pad: Pad, hand: RecordedHand | None) -> None:
    if hand and not pad.viewer.is_referee and _is_a_referees(pad, hand):
        cause = phrase("A referee recorded the last step, so only a referee can take it back.")
        raise Refused("referees_move", cause)
    take_back(ledger, pad.match, hand)


def _is_a_referees(pad: Pad, hand: RecordedHand) -> bool:
    author = hand.authors[-1]
    return author != (pad.author or pad.viewer.actor) and link_id(author) is None
