"""What an uploaded record adds to a match. No hand is ever added twice."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from uuid import UUID

from frame.phrases import Who, phrase, quoted
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.fold import RecordedHand, fold_hands
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.record import Record
from ledger.events import Recorded

# Two real matches hardly ever share this many moves in a row.
_TELLING_MOVES = 8
_RULINGS = ("correction", "penalty")


class _Opening(NamedTuple):
    """How a hand began, by which it is known again whatever was ruled on it since."""

    moves: str
    # How unlikely it is to come twice by chance, in moves.
    weight: int


class Addition(NamedTuple):
    # The moves to record, by their line.
    new: dict[int, Event]
    # By its line, where the match has a move already: the hand, and the move's number in it.
    held: dict[int, tuple[UUID, int]]


def addition_from(
    record: Record, stream: Sequence[Recorded], hands: Sequence[RecordedHand]
) -> Addition:
    """A record that begins with the match as it stands goes on from there."""
    lines, moves = list(record.events), list(record.events.values())
    if not moves:
        raise Refused("empty", phrase("The record has a header but no events."))
    known = [_bare(move) for hand in hands for move in hand.moves]
    offered = [_bare(move) for move in moves]
    starts = accumulate((len(hand.moves) for hand in hands), initial=0)
    places = [(hand.id, number) for hand in hands for number in range(1, len(hand.moves) + 1)]

    def held_from(start: int) -> dict[int, tuple[UUID, int]]:
        agreed = _shared(known[start:], offered)[1]
        return {line: places[start + at] for line, at in zip(lines, agreed, strict=False)}

    if whole := [held for held in map(held_from, starts) if len(held) == len(offered)]:
        # Where it could be either of two equal hands, nobody can tell which its comments are on.
        return Addition({}, whole[0] if len(whole) == 1 else {})
    held, agreed = _shared(known, offered)
    taken = len(agreed)
    if known and held == len(known):
        return Addition({line: record.events[line] for line in lines[taken:]}, held_from(0))
    if hands and held >= len(hands[0].moves):
        cause = phrase(
            "The record begins as this match does, and differs here. Correct the hand on the sheet."
        )
        raise Refused("other_version", cause, lines[taken])
    _refuse_repeats(record, stream, hands)
    if hands and hands[-1].in_progress:
        cause = phrase("A hand is in progress. Finish or void it before adding other hands.")
        raise Refused("hand_in_progress", cause)
    # The file stands alone, so its first dealer is whoever it names.
    if moves[0]["type"] == "deal":
        moves[0] = {**moves[0], "carry": moves[0].get("carry", {})}
    return Addition(dict(zip(lines, moves, strict=True)), {})


def _shared(known: Sequence[Event], offered: Sequence[Event]) -> tuple[int, list[int]]:
    """How far the match agrees with the file, and where it has each of the file's moves so far.

    The match may have rulings that the file lacks.
    """
    agreed: list[int] = []
    for held, move in enumerate(known):
        if offered[len(agreed) : len(agreed) + 1] == [move]:
            agreed.append(held)
        elif not agreed or move["type"] not in _RULINGS:
            return held, agreed
    return len(known), agreed


def _refuse_repeats(
    record: Record, stream: Sequence[Recorded], hands: Sequence[RecordedHand]
) -> None:
    numbers = {hand.id: number for number, hand in enumerate(hands, 1)}
    offered = [(line, _opening(moves)) for line, moves in _hands_in(record)]
    # As each hand was first recorded, and as it stands.
    first = fold_hands(e for e in stream if isinstance(e.fact, events.HandBegun | events.MoveMade))
    for version in (first.values(), hands):
        held = [(numbers.get(hand.id), _opening(hand.moves)) for hand in version]
        for shift in range(1 - len(offered), len(held)):
            run: list[tuple[int, int | None]] = []
            weight = 0
            for place in range(max(-shift, 0), min(len(offered), len(held) - shift)):
                (line, theirs), (number, ours) = offered[place], held[place + shift]
                if theirs != ours:
                    run, weight = [], 0
                    continue
                run, weight = [*run, (line, number)], weight + ours.weight
                standing = [each for each in run if each[1]]
                if standing and (weight >= _TELLING_MOVES or len(run) == len(offered)):
                    line, number = standing[0]
                    cause = phrase(
                        "This hand is already in the match, as hand %(number)s.", number=number
                    )
                    raise Refused("repeated_hand", cause, line)


def _hands_in(record: Record) -> Iterator[tuple[int, list[Event]]]:
    """Each hand's first line, and its moves."""
    starts = record.replay.first_lines
    for number, lines in groupby(record.events, lambda line: bisect_right(starts, line)):
        yield starts[number - 1], [record.events[line] for line in lines]


def _opening(moves: Sequence[Event]) -> _Opening:
    played = [_bare(move) for move in moves if move["type"] not in _RULINGS][:_TELLING_MOVES]
    if all(played[0].get("hands", [None])) or "stock" in played[0]:
        return _Opening(repr(played), _TELLING_MOVES)
    return _Opening(repr(played), len(played) + 1)


def _bare(move: Event) -> Event:
    return {key: value for key, value in move.items() if key != "carry"}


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
