"""Deciding which facts a move, an undo or an uploaded record adds to a match."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from uuid import UUID

from msgspec.structs import replace

from frame.phrases import Who, phrase, quoted
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.fold import RecordedHand
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.record import Record
from gameplay.rules.replay import replay_events
from ledger.events import Fact

# Two real hands hardly ever begin with the same deal and the same first few moves.
_TELLING_MOVES = 8


class Recorder:
    """Goes on from one hand, so a move costs the same however long the match already is."""

    def __init__(self, rules: Rules, hand: RecordedHand | None, new_id: Callable[[], UUID]) -> None:
        self.rules = rules
        self.hand = hand
        self.facts: list[Fact] = []
        self.hands_begun = 0
        self.replay = replay_events(rules, hand.moves if hand else ())
        self._new_id = new_id

    def play(self, move: Event, reason: UUID | None = None) -> RecordedHand:
        if self.hand is None or self.replay.begins_hand(move):
            played = self.replay.play(move, 1)
            self.hand = RecordedHand(self._new_id(), [played.opening()])
            self.facts.append(events.HandBegun(self.hand.id, played.opening()))
            self.hands_begun += 1
        else:
            played = self.replay.play(move, len(self.hand.moves) + 1)
            self.hand.moves.append(move)
            self.facts.append(events.MoveMade(self.hand.id, move, reason))
        self._judge(self.hand, played)
        return self.hand

    def undo(self, hand: RecordedHand, reason: UUID | None) -> None:
        if len(hand.moves) == 1:
            self.facts.append(events.HandVoided(hand.id, reason))
            return
        hand.moves.pop()
        self.facts.append(events.MoveUndone(hand.id, reason))
        self.replay = replay_events(self.rules, hand.moves)
        self._judge(hand, self.replay.hands[-1])

    def _judge(self, hand: RecordedHand, played: Hand) -> None:
        verdict = verdict_on(self.rules, hand, played)
        if hand.verdict is None or differs(hand.verdict, verdict):
            hand.verdict = verdict
            self.facts.append(verdict)


def verdict_on(rules: Rules, hand: RecordedHand, played: Hand) -> events.HandJudged:
    verdict = played.verdict()
    called = [(move["seat"], move["foul"]) for move in hand.moves if move["type"] == "penalty"]

    def is_charged(seat: int, code: str) -> bool:
        # A later penalty replaces the one before it.
        return (seat, code) == called[-1] if called else not rules.game.fouls[code].needs_referee

    fouls = [events.FoundFoul(*foul, is_charged(foul.seat, foul.code)) for foul in verdict.fouls]
    return events.HandJudged(
        hand=hand.id,
        outcome=verdict.outcome,
        winner=verdict.winner,
        deltas=list(verdict.deltas),
        fouls=fouls,
        score=verdict.stored_score(),
        revision=rules.game.revision,
    )


def differs(recorded: events.HandJudged, today: events.HandJudged) -> bool:
    return replace(recorded, revision=today.revision) != today


def check_fit(record: Record, rules: Rules, names: Sequence[str]) -> None:
    """Refuse a record of another game, under other options, or with the players in other seats."""
    theirs = record.rules
    if theirs.game is not rules.game or theirs.seats != rules.seats:
        cause = phrase(
            "The record is %(theirs)s for %(their_seats)s, "
            "but this match is %(ours)s for %(our_seats)s.",
            theirs=theirs.game.name,
            their_seats=theirs.seats,
            ours=rules.game.name,
            our_seats=rules.seats,
        )
        raise Refused("other_game", cause, record.header_line)
    for option in rules.game.options:
        if theirs.options[option.key] != rules.options[option.key]:
            cause = phrase(
                "The record was played with “%(option)s” (%(key)s) set to %(theirs)s, "
                "but in this match it is %(ours)s.",
                option=option.label,
                key=option.key,
                theirs=option.describe(theirs.options[option.key]),
                ours=option.describe(rules.options[option.key]),
            )
            raise Refused("other_options", cause, record.header_line)
    for seat, name in enumerate(record.players):
        if name != names[seat] and name in names:
            cause = phrase(
                "The record seats %(name)s where this match seats %(seat)s, "
                "so the points would go to the wrong players.",
                name=quoted(name),
                seat=Who(seat),
            )
            raise Refused("other_seats", cause, record.header_line)


def new_moves(record: Record, hands: Sequence[RecordedHand]) -> list[Event]:
    """What the record adds. One that begins with the match as it stands goes on from there."""
    moves = list(record.events.values())
    if not moves:
        raise Refused("empty", phrase("The record has a header but no events."))
    known = [_bare(move) for hand in hands for move in hand.moves]
    offered = [_bare(move) for move in moves]
    starts = accumulate((len(hand.moves) for hand in hands), initial=0)
    if any(known[start : start + len(offered)] == offered for start in starts):
        raise Refused("nothing_new", phrase("The match already holds all of this record."))
    if known and known == offered[: len(known)]:
        return moves[len(known) :]
    if hands and known[: len(hands[0].moves)] == offered[: len(hands[0].moves)]:
        place = next(
            n for n, pair in enumerate(zip(known, offered, strict=False)) if pair[0] != pair[1]
        )
        cause = phrase(
            "The record begins as this match does, and differs here. Correct the hand on the sheet."
        )
        raise Refused("other_version", cause, list(record.events)[place])
    _refuse_repeats(record, hands)
    if hands and hands[-1].in_progress:
        cause = phrase("A hand is in progress. Finish or void it before adding other hands.")
        raise Refused("hand_in_progress", cause)
    # The file stands alone, so its first dealer is whoever it names.
    return [_standing_alone(moves[0]), *moves[1:]]


def _standing_alone(move: Event) -> Event:
    return {**move, "carry": move.get("carry", {})} if move["type"] == "deal" else move


def _bare(move: Event) -> Event:
    return {key: value for key, value in move.items() if key != "carry"}


def _refuse_repeats(record: Record, hands: Sequence[RecordedHand]) -> None:
    openings = {
        repr([_bare(move) for move in hand.moves[:_TELLING_MOVES]]): number
        for number, hand in enumerate(hands, 1)
        if len(hand.moves) >= _TELLING_MOVES
    }
    moves = [_bare(move) for move in record.events.values()]
    for place, line in enumerate(record.events):
        if moves[place]["type"] != "deal":
            continue
        if number := openings.get(repr(moves[place : place + _TELLING_MOVES])):
            cause = phrase("This hand is already in the match, as hand %(number)s.", number=number)
            raise Refused("repeated_hand", cause, line)
