"""A round's tables as the grid shows them: points and names, and never a card."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.queries import names_at_tables
from frame.phrases import Phrase, phrase
from gameplay.matches.event_queries import played_or_corrected
from gameplay.models import Hand, Match

Lines = Sequence[Sequence[int]]

_RECORDED_AT_THE_TABLE = phrase("Recorded at the table or ruled on. A referee can change it.")
_PLAYED_ONLINE = phrase("It is played online, so there is no sheet to enter.")


class Row(NamedTuple):
    match: Match
    names: list[str]
    # A line for each hand, or one of totals.
    lines: Lines
    # Why nothing may be typed here.
    locked: Phrase | None

    @property
    def by_hand(self) -> bool:
        return bool(self.lines) and not (self.match.by_totals or self.locked)

    @property
    def version(self) -> str:
        return version_of(self.match.people, self.lines, self.by_hand)


def version_of(people: Sequence[UUID], lines: Lines, by_hand: bool) -> str:
    """What a typist saw. Unlike the stream's length, a call or a signature leaves it as it is."""
    seen = (list(people), [list(line) for line in lines], by_hand and bool(lines))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def rows_of(matches: Sequence[Match]) -> list[Row]:
    hands = defaultdict(list)
    standing = Hand.objects.filter(stream__in=[match.stream for match in matches])
    for hand in standing.only("stream", "outcome", "deltas").order_by("first_seq"):
        hands[hand.stream].append(hand)
    # The others are locked whatever their events say, and may have thousands.
    by_points = [
        match.stream
        for match in matches
        if not (match.ever_confirmed or match.online)
        and all(h.outcome == "entered" for h in hands[match.stream])
    ]
    beyond_paper = played_or_corrected(by_points)
    on_paper = {each for each in by_points if beyond_paper.isdisjoint(h.id for h in hands[each])}
    names = names_at_tables([match.people for match in matches])
    return [
        _row(match, seated, hands[match.stream], match.stream in on_paper)
        for match, seated in zip(matches, names, strict=True)
    ]


def _row(match: Match, names: list[str], hands: Sequence[Hand], on_paper: bool) -> Row:
    if on_paper:
        return Row(match, names, [hand.deltas for hand in hands], None)
    locked = _PLAYED_ONLINE if match.online else _RECORDED_AT_THE_TABLE
    locked = phrase("Confirmed") if match.confirmed else locked
    return Row(match, names, [match.totals] if match.scored_hands else [], locked)
