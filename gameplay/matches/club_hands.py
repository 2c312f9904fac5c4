"""Hands of a club, found by their ids alone. Whoever asks has checked who is reading."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.http import Http404
from django.utils.translation import gettext as _

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches.fold import RecordedHand
from gameplay.matches.headings import Headings
from gameplay.matches.queries import recorded_hands
from gameplay.models import Hand, Match


class ClubHand(NamedTuple):
    match: Match
    # In its match, from 1.
    number: int
    row: Hand
    recorded: RecordedHand

    @property
    def id(self) -> UUID:
        return self.row.id

    @property
    def has_ended(self) -> bool:
        return not self.recorded.in_progress and self.row.outcome != "unfinished"

    def title(self, headings: Headings) -> str:
        own = _("Totals") if self.match.by_totals else _("Hand %(number)s") % self._asdict()
        return f"{headings.title_of(self.match)} · {own}"


def standing_hands(club: UUID, ids: Collection[UUID]) -> dict[UUID, ClubHand]:
    rows = list(Hand.objects.filter(id__in=ids))
    matches = Match.objects.filter(club=club).in_bulk({row.stream for row in rows})
    recorded = {
        stream: {hand.id: hand for hand in recorded_hands(match)}
        for stream, match in matches.items()
    }
    return {
        row.id: ClubHand(matches[row.stream], list(hands).index(row.id) + 1, row, hands[row.id])
        for row in rows
        if row.id in (hands := recorded.get(row.stream, {}))
    }


def ended_hands(club: UUID, ids: Collection[UUID]) -> dict[UUID, ClubHand]:
    return {each.id: each for each in standing_hands(club, ids).values() if each.has_ended}


def standing_hand(club: UUID, hand_id: UUID, match_id: UUID | None = None) -> ClubHand:
    found = standing_hands(club, [hand_id]).get(hand_id)
    if found and match_id in (None, found.match.stream):
        return found
    raise Http404


def ended_hand(club: UUID, hand_id: UUID, match_id: UUID | None = None) -> ClubHand:
    """For a command."""
    if (found := standing_hand(club, hand_id, match_id)).has_ended:
        return found
    cause = phrase("This hand is in progress, or is being corrected. Wait until it has ended.")
    raise Refused("hand_in_progress", cause)
