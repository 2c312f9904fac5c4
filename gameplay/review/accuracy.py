"""A player's accuracy: of their decisions in reviewed hands, the share that were no mistake."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from frame.phrases import Phrase
from gameplay import events
from gameplay.matches import state
from gameplay.models import Hand, Match
from gameplay.review.judging import HandReview
from gameplay.review.models import ReviewedHand
from gameplay.review.plays import Play, ended_play
from gameplay.review.tallies import SeatTally, tallies_of
from gameplay.rules.corrected import exchanged
from gameplay.rules.protocol import Game
from ledger.models import StoredEvent

EXAMPLES = 3


class Example(NamedTuple):
    match: UUID
    hand: int
    move: int
    # In the play, from 0.
    seat: int
    loss: float


class Weakness(NamedTuple):
    kind: str
    name: Phrase
    times: int
    loss: float
    # The costliest, each from another hand.
    examples: list[Example]


class Accuracy(NamedTuple):
    hands: int
    decisions: int
    sound: int
    # The most frequent first.
    weaknesses: list[Weakness]

    @property
    def percent(self) -> int:
        return round(100 * self.sound / self.decisions)


def count_for_players(match: Match, hand_id: UUID, play: Play, review: HandReview) -> None:
    """Unless the hand is no longer that play."""
    now = state.load(match.stream)
    hand = now.hands.get(hand_id)
    if not hand or hand.in_progress or ended_play(match.rules, hand.moves) != play:
        return
    # Where two players had changed places in this hand, each has the other seat's decisions.
    sat_at = list(range(match.rules.seats))
    for move in hand.moves:
        sat_at = [sat_at[exchanged(seat, move.get("swapped", ()))] for seat in range(len(sat_at))]
    by_seat = tallies_of(play, review)
    tallies = msgspec.json.decode(msgspec.json.encode([(n, by_seat[n]) for n in sat_at]))
    standing = _standing(ReviewedHand.objects.filter(hand=str(hand_id))).first()
    if not standing or standing.tallies != tallies:
        row = {"match": match.stream, "club": match.club, "seq": now.end.length, "tallies": tallies}
        ReviewedHand.objects.update_or_create(hand=str(hand_id), defaults=row)


def accuracy_of(game: Game, matches: QuerySet[Any], seats: Mapping[UUID, int]) -> Accuracy | None:
    """`matches` selects the streams that count, and `seats` has the player's in each."""
    if game.coach is None:
        return None
    hands = decisions = sound = 0
    made: defaultdict[str, list[Example]] = defaultdict(list)
    for match, number, row in _reviewed_hands(matches):
        if match not in seats:
            continue
        seat, tally = msgspec.convert(row.tallies[seats[match]], tuple[int, SeatTally])
        hands += tally.decisions > 0
        decisions, sound = decisions + tally.decisions, sound + tally.sound
        for each in tally.mistakes:
            made[each.kind].append(Example(match, number, each.move, seat, each.loss))
    weaknesses = [
        _weakness(kind, name, made[kind])
        for kind, name in game.coach.mistakes.items()
        if kind in made
    ]
    weaknesses.sort(key=lambda each: (-each.times, -each.loss))
    return Accuracy(hands, decisions, sound, weaknesses) if decisions else None


def _weakness(kind: str, name: Phrase, cases: list[Example]) -> Weakness:
    by_hand: dict[tuple[UUID, int], Example] = {}
    for each in sorted(cases, key=lambda each: -each.loss):
        by_hand.setdefault((each.match, each.hand), each)
    loss = round(sum(each.loss for each in cases), 2)
    return Weakness(kind, name, len(cases), loss, [*by_hand.values()][:EXAMPLES])


def _reviewed_hands(matches: QuerySet[Any]) -> Iterator[tuple[UUID, int, ReviewedHand]]:
    """Each with its match and its number there. A hand that was voided has none."""
    reviewed = ReviewedHand.objects.filter(match__in=matches)
    rows = {row.hand: row for row in _standing(reviewed)}
    hands = Hand.objects.filter(stream__in=reviewed.values("match")).order_by("stream", "first_seq")
    for match, of_match in groupby(hands.values_list("stream", "id"), lambda hand: hand[0]):
        for number, (_, hand) in enumerate(of_match, 1):
            if row := rows.get(str(hand)):
                yield match, number, row


def _standing(rows: QuerySet[ReviewedHand]) -> QuerySet[ReviewedHand]:
    """Without those whose moves or players have changed since. Corrected points change neither."""
    changes = StoredEvent.objects.filter(
        Q(type__in=[events.MoveUndone.type, events.HandReplaced.type])
        | Q(payload__contains='"swapped"'),
        stream=OuterRef("match"),
        seq__gt=OuterRef("seq"),
        payload__contains=OuterRef("hand"),
    )
    return rows.exclude(Exists(changes))
